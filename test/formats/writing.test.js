import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { copyBytes, writeBytes } from '../../src/formats/index.js';
import { Table } from '../../src/index.js';
import { columnNames, copyColumns, readTable, writeTable } from '../../src/node/index.js';
import { contents, read } from './reading.js';

let folder;
let path;
beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'featsift-test-'));
  path = join(folder, 'table.csv');
});
afterEach(() => rmSync(folder, { recursive: true }));

const label = fc.string({ unit: fc.constantFrom(...'ab,;"\n\t é€') }).map((text) => `<${text}>`);
const CELLS = [
  fc.double({ noNaN: true, noDefaultInfinity: true }).map((x) => x + 0),
  label,
  fc.boolean(),
  fc.date({ min: new Date('1900'), max: new Date('2200'), noInvalidDate: true }),
];
const tables = fc.integer({ min: 0, max: 6 }).chain((length) => {
  const column = (cell) => fc.tuple(cell, fc.array(fc.option(cell), { minLength: length, maxLength: length }));
  const columns = fc.array(fc.oneof(...CELLS.map(column)), { minLength: 2, maxLength: 5 });
  return columns.map((all) =>
    Table.from(Object.fromEntries(all.map(([first, rest], j) => [`c "${j}`, [first, ...rest]]))),
  );
});

test.each(['csv', 'tsv', 'parquet', 'arrow', 'jsonl'])(
  'a table written as %s reads back the same',
  async (format) => {
    const property = fc.property(tables, async (table) => {
      expect(await read(await writeBytes(table, { format }), { format })).toEqual(contents(table));
    });
    await fc.assert(property, { seed: 4, numRuns: 60 });
  },
  30_000,
);

test.each(['csv', 'jsonl'])(
  'workers write the same %s, with its empty rows',
  async (format) => {
    const cells = (cell) => Array.from({ length: 200_000 }, (_, i) => (i % 70_001 === 9 ? null : cell(i)));
    const table = Table.from({ a: cells(Math.sqrt), b: cells((i) => -i), c: cells((i) => `null,${i % 7}`) });
    const file = await writeBytes(table, { format, threads: 3 });
    expect((await file.text()) === (await (await writeBytes(table, { format, threads: 1 })).text())).toBe(true);
    expect(JSON.stringify(await read(file, { format })) === JSON.stringify(contents(table))).toBe(true);
  },
  30_000,
);

test('text that a spreadsheet would run is written as text, and reads back', async () => {
  const file = await writeBytes({ x: ['=SUM(A1)', '-5 (low)'] });
  expect(await file.text()).toBe("x\n'=SUM(A1)\n-5 (low)\n");
  expect(await read(file)).toEqual({ x: ['category', '=SUM(A1)', '-5 (low)'] });
});

test.each(['\n', '\r\n', '\n\n'])('a copy from CSV to CSV passes cells through, with %j between rows', async (end) => {
  const file = new Blob([['zip,drop,n,y', '00501,a,1.10,"u, v"', 'NA,b,9007199254740993,', ''].join(end)]);
  expect(await (await copyBytes(file, ['y', 'zip', 'n'])).text()).toBe(
    'y,zip,n\n"u, v",00501,1.10\n,NA,9007199254740993\n',
  );
});

test('a file can be copied onto itself, and keeps its mode', async () => {
  writeFileSync(path, 'a,b\n01,2\n', { mode: 0o640 });
  expect(await copyColumns(path, path, ['a'])).toEqual({ rows: 1 });
  expect([readFileSync(path, 'utf8'), statSync(path).mode & 0o777]).toEqual(['a\n01\n', 0o640]);
});

test('a failure leaves the old file whole, and nothing beside it', async () => {
  const old = 'a,b\n1,2\n3,4\n5\n';
  writeFileSync(path, old);
  await expect(copyColumns(path, path, ['a'])).rejects.toThrow(/row 3/);
  await expect(writeTable(path, { a: [1] }, { signal: AbortSignal.abort() })).rejects.toThrow(/abort/);
  expect([readdirSync(folder), readFileSync(path, 'utf8')]).toEqual([['table.csv'], old]);
});

test('a path that ends in .gz is compressed', async () => {
  await writeTable(`${path}.gz`, { a: [1, 2] });
  expect(readFileSync(`${path}.gz`)[0]).toBe(0x1f);
  expect(await columnNames(`${path}.gz`)).toEqual(['a']);
});

test('a missing file and a folder are named', async () => {
  await expect(readTable(path)).rejects.toThrow(/table\.csv": there is no such file/);
  await expect(readTable(folder)).rejects.toThrow(/it is a folder/);
});

const script = (code) => ['--input-type=module', '-e', `import * as io from './dist/node.js'; ${code}`, path];

test('standard input can be read for fitting and again for copying', () => {
  const code = "await io.readTable('-'); await io.copyColumns('-', '-', ['b']);";
  expect(String(spawnSync(process.execPath, script(code), { input: 'a,b\n1,2.50\n' }).stdout)).toBe('b\n2.50\n');
}, 30_000);

test('Ctrl-C leaves the old file whole, and nothing beside it', async () => {
  const old = `a,b\n${'1,2\n'.repeat(1000)}`;
  writeFileSync(path, old);
  const interrupt = "onProgress: () => process.kill(process.pid, 'SIGINT')";
  const child = spawn(
    process.execPath,
    script(`await io.copyColumns(process.argv[1], process.argv[1], ['a'], { ${interrupt} });`),
  );
  expect(await once(child, 'exit')).toEqual([null, 'SIGINT']);
  expect([readdirSync(folder), readFileSync(path, 'utf8')]).toEqual([['table.csv'], old]);
}, 30_000);
