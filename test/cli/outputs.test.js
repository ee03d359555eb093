import { once } from 'node:events';
import { existsSync, linkSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { csvOf, finished, workspace } from '../support/command.js';
import { factorTable, fill } from '../support/tables.js';

const TABLE = 'zip,same,y,price,w\n00501,1,a,1.10,1\n00544,1,,2.50,2\n01001,1,b,3.00,1\n01002,1,b,4.00,3\n';
const KEPT = 'zip,y,price,w\n00501,a,1.10,1\n00544,,2.50,2\n01001,b,3.00,1\n01002,b,4.00,3\n';

describe('--out and apply', () => {
  test('keep the cells, the rows without a target, and the target and weights in their places', async () => {
    const { run, read } = workspace({ 't.csv': TABLE });
    await run('select constant t.csv --target y --weights w --out kept.csv --save s.json');
    await run('apply s.json t.csv --out again.csv');
    expect([read('kept.csv'), read('again.csv')]).toEqual([KEPT, KEPT]);
  });

  test('apply needs neither the target nor the dropped columns, and names a missing one', async () => {
    const { run } = workspace({
      't.csv': TABLE,
      'new.csv': 'price,w,zip\n9.90,1,02134\n',
      'short.csv': 'zip,w\n02134,1\n',
    });
    await run('select constant t.csv --target y --save s.json');
    expect((await run('apply s.json new.csv')).stdout).toBe('zip,price,w\n02134,9.90,1\n');
    expect(await run('apply s.json short.csv')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('"price"'),
    });
  });

  test('work in a pipe', async () => {
    const child = workspace().start('select constant - --target y --out -');
    child.stdin.end(TABLE);
    expect(await finished(child)).toMatchObject({
      status: 0,
      stdout: KEPT,
      stderr: expect.stringContaining('Keep 3 of 4'),
    });
  });

  test('--out may name the input', async () => {
    const { run, read } = workspace({ 't.csv': TABLE });
    await run('select constant t.csv --target y --out t.csv');
    expect(read('t.csv')).toBe(KEPT);
  });

  test.each(['csv.gz', 'tsv', 'parquet', 'arrow', 'jsonl'])(
    'write .%s, which the command reads back',
    async (ending) => {
      const { json, run } = workspace();
      await run(`select duplicates loans.csv --out kept.${ending}`);
      const { columns } = await json('describe loans.csv');
      expect((await json(`describe kept.${ending}`)).columns).toEqual(
        columns.filter(({ name }) => name !== 'principal'),
      );
    },
  );

  test('DuckDB selects and writes the same', async () => {
    const { json, run, read } = workspace();
    const line = 'select univariate loans.csv --target default --selection-mode fdr';
    const [inMemory, onEngine] = [
      await json(`${line} --out a.csv`),
      await json(`${line} --engine duckdb --out b.csv --save s.json`),
    ];
    await run('apply s.json loans.csv --engine duckdb --out c.csv');
    expect(onEngine.selected).toEqual(inMemory.selected);
    expect([read('b.csv'), read('c.csv')]).toEqual([read('a.csv'), read('a.csv')]);
  });
});

describe('outputs are checked before the work', () => {
  test.each([
    ['--save t.csv', 2, 'the input'],
    ['--decisions ./soft.csv', 2, 'the input'],
    ['--report hard.csv', 2, 'the input'],
    ['--out a.csv --decisions ./a.csv', 2, 'also --out'],
    ['--validation loans.csv --out loans.csv', 2, 'an input'],
    ['--out - --json', 2, 'standard output'],
    ['--plot p.jpg', 2, '.svg or .png'],
    ['--out kept.xyz', 2, 'kept.xyz'],
    ['--save s.json --out nowhere/kept.csv', 1, 'no such folder'],
    ['--report .', 1, 'is a folder'],
  ])('%s', async (flags, status, message) => {
    const { run, read, path } = workspace({ 't.csv': TABLE });
    symlinkSync('t.csv', path('soft.csv'));
    linkSync(path('t.csv'), path('hard.csv'));
    const result = await run(`select constant t.csv ${flags}`);
    expect(result).toMatchObject({ status, stdout: '', stderr: expect.stringContaining(message) });
    expect(read('t.csv')).toBe(TABLE);
    expect(readdirSync(path('.')).sort()).toEqual(['hard.csv', 'loans.csv', 'soft.csv', 't.csv']);
  });

  test('apply does not overwrite its selection', async () => {
    const { run } = workspace({ 's.json': '{}' });
    expect(await run('apply s.json loans.csv --out s.json --out-format csv')).toMatchObject({ status: 2 });
  });
});

test('the command in a report reproduces the selection', async () => {
  const { json, read, path } = workspace();
  const line = 'select correlated loans.csv --threshold 0.95 --report r.html --plot p.png --decisions d.csv';
  const first = await json(line);
  const [, command] = read('r.html').match(/<pre>featsift (.*)<\/pre>/);
  expect(await json(command)).toEqual(first);
  expect(readFileSync(path('p.png')).subarray(1, 4).toString()).toBe('PNG');
  expect(read('d.csv')).toMatch(/^principal,dropped,/m);
});

test('Ctrl-C ends the work quietly, and leaves the old output', async () => {
  const { start, read, path } = workspace({ 'kept.csv': 'old' });
  const child = start('select foci - --target y --out kept.csv --save s.json');
  const result = finished(child);
  // The pipe holds only a little, so the command is running by the time that it has taken the table.
  child.stdin.end(csvOf({ ...factorTable(4000, 40, 1), y: fill(4000, (i) => i % 2) }));
  await once(child.stdin, 'finish');
  child.kill('SIGINT');
  expect(await result).toEqual({ status: 'SIGINT', stdout: '', stderr: '' });
  expect([read('kept.csv'), existsSync(path('s.json'))]).toEqual(['old', false]);
});
