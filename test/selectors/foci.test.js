import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { FOCISelector } from '../../src/index.js';
import { awkwardTable, awkwardTables, expectNumbers } from '../support/awkward.js';
import { naiveT } from '../support/naive-foci.js';
import { draws, fill, mapColumns, publicTable } from '../support/tables.js';

function friedman(rows, columns) {
  const { uniform, normal } = draws(1);
  const X = Object.fromEntries(fill(columns, (j) => [`x${j}`, fill(rows, uniform)]));
  const { x0, x1, x2, x3, x4 } = X;
  const y = fill(
    rows,
    (i) => 10 * Math.sin(Math.PI * x0[i] * x1[i]) + 20 * (x2[i] - 0.5) ** 2 + 10 * x3[i] + 5 * x4[i] + normal(),
  );
  return { X, y };
}

/** Checks the score of every step, and that of every candidate of the last. */
async function expectBruteForce(X, y, options) {
  const { order, scorePath, decisions } = await new FOCISelector({ ...options, minDelta: null }).fit(X, y);
  const T = (names) =>
    naiveT(
      y,
      names.map((name) => X[name]),
      options.standardize,
    );
  expectNumbers(
    scorePath,
    order.map((_, step) => T(order.slice(0, step + 1))),
  );
  const tried = decisions.filter(({ outcome, gain }) => outcome === 'dropped' && gain !== undefined);
  const scores = tried.map(({ gain }) => gain + (scorePath.at(-2) ?? 0));
  expectNumbers(
    scores,
    tried.map(({ feature }) => T([...order.slice(0, -1), feature])),
  );
  for (const score of scores) expect(score).toBeLessThan(scorePath.at(-1) + 1e-11);
}

test('scores every candidate as a brute-force search does, on mixed tables with ties, gaps and outliers', async () => {
  const tables = awkwardTables({ maxRows: 120, maxColumns: 19 });
  const options = fc.record({ maxFeatures: fc.integer({ min: 1, max: 4 }), standardize: fc.boolean() });
  const targets = fc.constantFrom('normal', 'levels', 'text');
  const property = fc.property(tables, targets, options, async ({ X, rows, seed }, kind, settings) => {
    const y = awkwardTable(rows, 1, [kind], seed + 1).c0;
    fc.pre(new Set(y).size > 1);
    await expectBruteForce(X, y, settings);
  });
  await fc.assert(property, { seed: 1, numRuns: 80 });
});

test('stays exact where a shared walk gives way to a tree for each candidate', async () => {
  const X = awkwardTable(700, 5, ['binary', 'heavyTails', 'gaps', 'tenths', 'text'], 2);
  await expectBruteForce(
    X,
    X.c0.map((value, row) => 5 * value + Math.sin(row)),
    { maxFeatures: 2 },
  );
});

test("finds the five columns of Friedman's first function among twenty of noise, and stops", async () => {
  const { X, y } = friedman(2000, 25);
  const selection = await new FOCISelector().fit(X, y);
  expect(selection.selected).toEqual(['x0', 'x1', 'x2', 'x3', 'x4']);
  expect(selection.decisions[9].reason).toMatch(/^adding it would change T by -0\.\d+, which is not above 0$/);
});

test('minDelta and maxFeatures end the same path earlier or later', async () => {
  const fit = (options) => new FOCISelector(options).fit(publicTable('wine'), 'target');
  const path = ['flavanoids', 'color_intensity', 'proline', 'hue'];
  expect((await fit({})).order).toEqual(path);
  expect((await fit({ minDelta: 0.03 })).order).toEqual(path.slice(0, 3));
  expect((await fit({ maxFeatures: 2 })).order).toEqual(path.slice(0, 2));
  expect((await fit({ minDelta: null })).order).toHaveLength(13);
});

test('columns in keep start the set, so that a copy of one adds nothing', async () => {
  const { X, y } = friedman(400, 5);
  const { order, scorePath } = await new FOCISelector({ keep: ['copy'] }).fit({ ...X, copy: X.x3 }, y);
  expect(order[0]).toBe('copy');
  expect(order).not.toContain('x3');
  expect(scorePath[0]).toBeCloseTo(naiveT(y, [X.x3]), 10);
});

test('a tie goes to the first column, a perfect one scores 1, and a constant is never chosen', async () => {
  const y = fill(40, (row) => row % 2);
  const X = { flat: y.map(() => 3), empty: y.map(() => null), first: y, second: y.map((label) => 5 - label) };
  const { order, scorePath, decisions } = await new FOCISelector({ minDelta: null }).fit(X, y);
  expect([order, scorePath, decisions[0].reason]).toEqual([['first', 'second'], [1, 1], 'constant']);
});

test('gives the very same scores for any order of the rows and any number of threads', async () => {
  const X = awkwardTable(3000, 20, ['levels', 'text', 'binary'], 3);
  const y = X.c0.map((value, row) => value + X.c2[row] + Math.sin(row));
  const selector = new FOCISelector({ maxFeatures: 3, minDelta: null });
  const reversed = await selector.fit(
    mapColumns(X, (column) => column.toReversed()),
    y.toReversed(),
    { threads: 1 },
  );
  expect(reversed.decisions).toEqual((await selector.fit(X, y, { threads: 3 })).decisions);
});

test('says what to do when no column helps on its own', async () => {
  const { selected, notes } = await new FOCISelector().fit({ a: [0, 0, 1, 1], b: [0, 1, 0, 1] }, [0, 1, 1, 0]);
  expect(selected).toEqual([]);
  expect(notes[0]).toContain('`minDelta`');
});
