import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { codec } from '../../src/index.js';
import { sum } from '../../src/math/sum.js';
import { awkwardTable, awkwardTables } from '../support/awkward.js';
import { naiveT, naiveTerms } from '../support/naive-foci.js';
import { fill } from '../support/tables.js';

test('equals a brute-force search on mixed tables with ties, gaps and outliers', async () => {
  const tables = awkwardTables({ maxRows: 200, maxColumns: 5 });
  const targets = fc.constantFrom('normal', 'levels', 'text');
  const property = fc.property(tables, targets, fc.boolean(), async ({ X, rows, seed }, kind, standardize) => {
    const y = awkwardTable(rows, 1, [kind], seed + 1).c0;
    fc.pre(new Set(y).size > 1);
    expect(await codec(y, X, null, { standardize })).toBeCloseTo(naiveT(y, Object.values(X), standardize), 10);
  });
  await fc.assert(property, { seed: 1, numRuns: 150 });
});

test('given x, it is the conditional coefficient as Azadkia and Chatterjee define it', async () => {
  const { c0: x, c1: z, c2: noise } = awkwardTable(150, 3, ['tenths'], 2);
  const y = x.map((value, i) => value * z[i] + noise[i]);
  const [alone, both] = [naiveTerms(y, [x]), naiveTerms(y, [x, z])];
  const expected =
    sum(both.map(({ least }, i) => least - alone[i].least)) / sum(alone.map(({ R, least }) => R - least));
  expect(await codec(y, z, x)).toBeCloseTo(expected, 10);
  expect(await codec('y', { y, same: z }, { same: x })).toBeCloseTo(expected, 10);
  expect(
    await codec(
      y,
      z.map((value) => [value]),
      x.map((value) => [value]),
    ),
  ).toBeCloseTo(expected, 10);
});

test('is near 0 for a column that matters only with another, and near 1 given that one', async () => {
  const { c0: x, c1: z } = awkwardTable(5000, 2, ['normal'], 3);
  const y = x.map((value, i) => (value + z[i] + 100) % 0.5);
  expect(Math.abs(await codec(y, z))).toBeLessThan(0.05);
  expect(
    await codec(
      x.map((value, i) => value * z[i]),
      z,
      x,
    ),
  ).toBeGreaterThan(0.9);
});

test('is 0 where x already determines y', async () => {
  const x = fill(30, (row) => row % 3);
  expect(await codec(x, fill(30, Math.sin), x)).toBe(0);
});

test('averages over a hundred thousand tied rows', async () => {
  const n = 200_000;
  const y = fill(n, (row) => Number(row % 4 === 0));
  // For two classes T is (share − P)/(1 − P), where a share of the neighbours of a positive row are positive.
  const share = (n / 4 - 1) / (n / 2 - 1);
  expect(
    await codec(
      y,
      fill(n, (row) => row % 2),
    ),
  ).toBeCloseTo((4 * share - 1) / 3, 10);
});

test.each([
  [
    'z has 3 rows, but x has 2 rows',
    [
      [1, 2, 3],
      [1, 2, 3],
      [1, 2],
    ],
  ],
  ['"z" is an identifier', [fill(50, Math.sin), fill(50, (row) => `row ${row}`)]],
  [
    'has only one value',
    [
      [1, 1, 1],
      [1, 2, 3],
    ],
  ],
])('refuses input where %s', async (message, input) => {
  await expect(codec(...input)).rejects.toThrow(message);
});
