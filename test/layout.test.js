import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { expect, test } from 'vitest';

const LAYERS = [
  ['cli'],
  ['page'],
  ['report', 'node', 'sql'],
  ['catalog.ts'],
  ['index.ts'],
  ['formats'],
  ['evaluation'],
  ['selectors'],
  ['scorers', 'models'],
  ['sources'],
  ['compute'],
  ['table'],
  ['math', 'options'],
  ['error.ts'],
];
const top = (path) => path.split('/')[0].replace(/\.js$/, '.ts');
const depth = (path) => LAYERS.findIndex((layer) => layer.includes(top(path)));

const files = readdirSync('src', { recursive: true })
  .map((path) => path.replaceAll('\\', '/'))
  .filter((path) => path.endsWith('.ts') && top(path) !== 'generated');
const imports = files.flatMap((file) =>
  Array.from(readFileSync(`src/${file}`, 'utf8').matchAll(/(?:from |import\()'([^']+)'/g), ([, to]) => ({ file, to })),
);

test('every source file is in a layer', () => {
  expect(files.filter((file) => depth(file) < 0)).toEqual([]);
});

test('imports point down the layers', () => {
  const upward = imports.filter(({ file, to }) => {
    const target = posix.join(posix.dirname(file), to);
    return to.startsWith('.') && top(target) !== 'generated' && depth(target) < depth(file);
  });
  expect(upward).toEqual([]);
});

test('only the entries made for Node import from Node', () => {
  const allowed = ['cli', 'node', 'sql'];
  expect(imports.filter(({ file, to }) => to.startsWith('node:') && !allowed.includes(top(file)))).toEqual([]);
});
