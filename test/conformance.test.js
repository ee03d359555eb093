import { tableFromArrays } from 'apache-arrow';
import { describe, expect, test } from 'vitest';
import { Table } from '../src/index.js';
import { describeConformance, expectSame, methods, mixedTable } from './support/conformance.js';
import { mapColumns } from './support/tables.js';

describeConformance('in memory');

describe.each(methods)('$name', ({ kind, method, accepts, call }) => {
  const table = mixedTable();
  const { y, ...X } = table;

  test('gives the same for every kind of container', async () => {
    const expected = await call(table, 'y');
    expectSame(await call(X, y), expected);
    expectSame(await call(Table.from(table), 'y'), expected);
    expectSame(await call(Table.from(table).toRecords(), 'y'), expected);
    expectSame(await call(tableFromArrays(table), 'y'), expected);
  });

  test('gives the same for a sparse matrix as for its dense rows', async () => {
    const rows = y.map((_, i) => [X.steps[i], Number(X.flag[i]), X.strong[i] > 12 ? X.strong[i] : 0, 0]);
    const stored = rows.map((row) => [...row.entries()].filter(([, value]) => value !== 0));
    const indptr = stored.reduce((ends, row) => ends.concat(ends.at(-1) + row.length), [0]);
    const [indices, data] = [0, 1].map((part) => stored.flat().map((entry) => entry[part]));
    expectSame(await call({ format: 'csr', shape: [rows.length, 4], data, indices, indptr }, y), await call(rows, y));
  });

  test.skipIf(accepts.target === 'none')('leaves out the rows without a target', async () => {
    const longer = mapColumns(table, (column, name) => [...column, name === 'y' ? null : column[0]]);
    expectSame(await call(longer, 'y'), await call(table, 'y'));
  });

  test('refuses a table without rows', async () => {
    await expect(call({ a: [], y: [] }, 'y')).rejects.toThrow('no rows');
  });

  test('stops when it is aborted on the way', async () => {
    const controller = new AbortController();
    const work = call(table, 'y', { signal: controller.signal, onProgress: () => controller.abort() });
    await expect(work).rejects.toMatchObject({ name: 'AbortError' });
  });

  test('suggests the nearest option for an unknown one', async () => {
    const misspelt = async () =>
      kind === 'scorer' ? method(X, y, { random_state: 1 }) : new method({ random_state: 1 });
    await expect(misspelt()).rejects.toThrow('`randomState`');
  });

  test.runIf(kind === 'selector')('honours variables, keep and exclude', async () => {
    const options = { variables: ['strong', 'twin', 'noise', 'steps'], keep: ['twin', 'noise'], exclude: ['steps'] };
    const { decisions, selected } = await new method(options).fit(table, 'y');
    expect(decisions.find(({ feature }) => feature === 'id').outcome).toBe('passed');
    expect(selected).toEqual(expect.arrayContaining(['twin', 'noise', 'gappy']));
    expect(selected).not.toContain('steps');
  });
});
