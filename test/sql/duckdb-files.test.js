import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, onTestFinished, test } from 'vitest';
import { DropConstantFeatures, fClassif, gini } from '../../src/index.js';
import { readTable, writeTable } from '../../src/node/index.js';
import { duckdb, openEngine } from '../../src/sql/index.js';
import { fill } from '../support/tables.js';
import { valuesOf } from './engine-suite.js';
import { newPath, parquetOf, parquetOfQuery, runSql, textFile } from './files.js';

async function open(files, options) {
  const source = await duckdb(files, options);
  onTestFinished(source.close);
  return source;
}

const lines = (...rows) => `${rows.join('\n')}\n`;
const column = (...cells) => lines('x,y', ...cells.map((cell, i) => `${cell},${i % 2}`));
const late = (cell) => column(...fill(50_000, (i) => i % 100), cell);
const kinds = (fields) => fields.map(({ name, type }) => [name, type]);

test('a text file of 2,500 columns fits the default memory', async () => {
  const path = textFile(
    'wide.csv',
    lines(...fill(7, (i) => fill(2500, (j) => (i === 0 ? `x${j}` : (i * i + j) % (j + 2))))),
  );
  const expected = (await fClassif(await readTable(path), 'x0')).scores;
  expect((await fClassif(await open(path), 'x0')).scores).toEqual(expected.map((score) => expect.closeTo(score, 9)));
});

describe('DuckDB reads text as the reader of files does', () => {
  test.each([
    ['a late fraction', late('2.6')],
    ['the spellings of a gap', column(1, '', 'NA', 'n/a', '#N/A', 'NaN', 'NULL', '?', '-', 'inf', 2.5)],
    ['gaps among labels', column('a', '', 'NA', 'none', ' b ', '?', 'a')],
    ['NA among country codes', column('DE', 'NA', 'FR', '')],
    ['numbers of every plain form', column('+3', '.5', '5.', '1e3', '-0', ' 7 ', '1e-320', '0.1000000000000000055')],
    ['codes', column('00501', '10001')],
    ['integers past 53 bits', column('9007199254740993', '1')],
    ['labels that begin with digits', column('1_000', '0x1F', '1', '2', 'a', 'b')],
    ['booleans', column('true', 'FALSE', '', 'True')],
    ['times with and without zones', column('2024-03-31', '2024-03-31T02:30:00.5', '2024-06-01 12:00:00+02:00', 'NA')],
    ['an empty column', column('', '')],
    ['decimal commas', lines('x;y', '1,5;0', '2;1', '-0,25;0')],
    ['a title, an index and blank rows', lines('Sales', '', ',x,y,z', '0,1,a,2', ',,,', '', '1,2,b,3')],
    ['quotes and line ends', '\ufeff"a\r\nb",y\r\n"p,""q""\r\nr",0\r\ns,1\r\n'],
    ['names that differ only in case', lines('a,A,a_1', '1,2,3', '4,5,6')],
    ['one column', lines('x', '1', '2')],
    ['gzip and tabs', gzipSync(lines('x\ty', '1\ta', '2\tb'))],
    [
      'given types and gaps',
      column('007', '-999', 'unknown', '3'),
      { types: ['x=number', 'y=category'], na: ['-999.0'] },
    ],
    ['no header', lines('1,2', '3,4'), { header: false }],
  ])('with %s', async (_, content, options) => {
    const path = textFile('table.csv', content);
    const [source, table] = [await open(path, options), await readTable(path, options)];
    expect(kinds(source.fields)).toEqual(kinds(table.columns));
    expect(await valuesOf(source)).toEqual(table.toRecords());
  });

  test.each([
    ['a late word among numbers', late('unknown'), /"x".*"unknown".*`na`/],
    ['numbers with currency signs', column('$1', '$2'), /"x".*only plain numbers/],
    ['dates in another spelling', column('3 May 2024', '4 May 2024'), /"x".*ISO dates/],
    ['labels that differ only in case', column('Yes', 'yes', 'no'), /"x".*`labelCase`/],
    ['a row with too many cells', late('1,2'), /Line: 50002/],
    ['a row of totals', lines('shop,sales', 'a,1', 'b,2', 'c,3', 'Total,6'), /"Total"/],
  ])('or refuses %s', async (_, content, message) => {
    await expect(duckdb(textFile('table.csv', content))).rejects.toMatchObject({
      name: 'FeatsiftError',
      message: expect.stringMatching(message),
    });
  });
});

describe('DuckDB', () => {
  test('joins files by name and widens their types, from a pattern, a list or a folder', async () => {
    const first = await parquetOfQuery('SELECT 1 AS x, 0 AS y');
    const folder = dirname(first);
    const second = await parquetOfQuery('SELECT 1 AS y, 2.6::DOUBLE AS x', join(folder, 'than.parquet'));
    writeFileSync(join(folder, '_SUCCESS'), '');
    for (const files of [join(folder, '*.parquet'), [first, second], folder]) {
      expect(await valuesOf(await open(files))).toEqual([
        { x: 1, y: 0 },
        { x: 2.6, y: 1 },
      ]);
    }
  });

  test('takes a path that exists as it is, though it looks like a pattern or a partition', async () => {
    const folder = newPath('year=2024');
    mkdirSync(folder);
    writeFileSync(join(folder, 'a1.csv'), lines('x,y', '1,a'));
    writeFileSync(join(folder, 'a[1].csv'), lines('x,y', '2,b'));
    expect(await valuesOf(await open(join(folder, 'a[1].csv')))).toEqual([{ x: 2, y: 'b' }]);
  });

  test('refuses files of text whose headers differ', async () => {
    const files = [textFile('a.csv', lines('x,y', '1,2')), textFile('b.csv', lines('y,x', '1,2'))];
    await expect(duckdb(files)).rejects.toThrow(/b\.csv.*header/);
  });

  test('types JSON Lines from all rows, and refuses a column of mixed kinds', async () => {
    const rows = (last) => lines(...fill(30_000, () => '{"x":1,"empty":null}'), `{"x":${last}}`);
    expect((await valuesOf(await open(textFile('a.jsonl', rows(2.6))))).at(-1)).toEqual({ x: 2.6, empty: null });
    await expect(duckdb(textFile('a.jsonl', rows('"two"')))).rejects.toThrow(/"x".*several kinds/);
  });

  test('names what it cannot find or take', async () => {
    await expect(duckdb(newPath('*.parquet'))).rejects.toMatchObject({
      code: 'FILE_ERROR',
      message: expect.stringMatching(/No file matches/),
    });
    await expect(duckdb(textFile('cut.parquet', 'PAR1\x15'))).rejects.toMatchObject({ code: 'ENGINE_ERROR' });
    await expect(duckdb('a.csv', { memoryLimit: 'plenty' })).rejects.toThrow('`memoryLimit`');
    await expect(fClassif(await open(await parquetOf({ x: [1, 2] })), [0, 1])).rejects.toThrow('the name of a column');
    await expect(openEngine('token=secret', 'a.csv')).rejects.toThrow(/^`engine` must be duckdb[^=]*$/);
  });

  test('tells apart names that differ only in case, in Parquet and in toSQL', async () => {
    const path = newPath('twins.parquet');
    await writeTable(path, { a: [1, 1], A: [2, 3] });
    const source = await open(path);
    const selection = await new DropConstantFeatures().fit(source);
    expect(await runSql(selection.toSQL(`'${path}'`, 'duckdb'))).toEqual({ names: ['A'], rows: [[2], [3]] });
    await expect(source.write(newPath('out.parquet'))).rejects.toThrow('"a" beside "A"');
  });

  test('stops a running statement on abort, and goes on working', async () => {
    const source = await open(await parquetOfQuery('SELECT random() AS x, i % 2 AS y FROM range(2000000) t(i)'));
    const [controller, reason] = [new AbortController(), new Error('enough')];
    const ranking = source.summarize({}, { signal: controller.signal });
    const classes = await ranking.levels('y', 2);
    await ranking.size();
    setTimeout(() => controller.abort(reason), 1);
    await expect(ranking.concordance(['x'], classes)).rejects.toBe(reason);
    expect((await gini(source, 'y', { sample: 1000 })).scores[0]).toBeLessThan(0.2);
  });
});

describe('DuckDB writes', () => {
  const content = lines('zip,a,A,id,note', '00501,1.10,NA,9007199254740993," p, ""q"""', '10001,2,3,1,');

  test('text with its cells and names unchanged, also over its own input', async () => {
    const path = textFile('table.csv', content);
    await (await open(path)).write(path);
    expect(readFileSync(path, 'utf8')).toBe(content);
  });

  test('text to Parquet with the types that it found', async () => {
    const out = newPath('kept.parquet');
    await (await open(textFile('table.csv', content))).select(['zip', 'a', 'id']).write(out);
    expect((await runSql(`FROM '${out}'`)).rows).toEqual([
      ['00501', 1.1, '9007199254740993'],
      ['10001', 2, '1'],
    ]);
  });

  test('nothing over the old file when it fails', async () => {
    const [path, out] = [textFile('table.csv', late(1)), textFile('kept.csv', 'old')];
    const source = await open(path);
    writeFileSync(path, late('1,2'));
    await expect(source.write(out)).rejects.toMatchObject({ code: 'ENGINE_ERROR' });
    expect([readFileSync(out, 'utf8'), readdirSync(dirname(out))]).toEqual(['old', ['kept.csv']]);
  });
});
