import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { chi2, chi2Counts, correlation, fClassif, fRegression, gini, singleRuleScore } from '../../src/index.js';
import { awkwardColumns, holds, named } from '../support/arbitraries.js';
import { closeTo } from '../support/conformance.js';
import * as oracle from '../support/oracles.js';
import { fill, publicTable } from '../support/tables.js';

const { species, ...iris } = publicTable('iris');
const kinds = [...new Set(species)];
const coded = species.map((name) => kinds.indexOf(name));
const classesOf = (n, k) => fill(n, (i) => (i * i + (i >> 2)) % k);

test.each([
  [chi2, 1, [134.4, 78.0, 244.0, 241.7]],
  [fClassif, 0, [119, 47, 1179, 959]],
  [fRegression, 0, [234, 32, 1342, 1590]],
  [correlation, 2, [0.78, 0.42, 0.95, 0.96]],
  [singleRuleScore, 2, [0.73, 0.59, 0.91, 0.9]],
])("%o gives the figures in tuiml's documentation on iris", async (scorer, digits, published) => {
  expect((await scorer(iris, coded)).scores).toEqual(published.map((value) => expect.closeTo(value, digits)));
});

test("chi2Counts gives scikit-learn's chi2 on iris", async () => {
  const { scores, pValues } = await chi2Counts(iris, species);
  expect(scores).toEqual(closeTo([10.8178208785, 3.59449901768, 116.169847464, 67.2448275862]));
  expect(pValues[0]).toBeCloseTo(0.00447651499023, 10);
});

describe('against the definitions, on awkward columns', () => {
  const tables = awkwardColumns({ rows: [8, 9000], columns: [1, 3] });

  test('fClassif is the one-way ANOVA', () =>
    holds(40, tables, fc.constantFrom(2, 3, 7), async (columns, k) => {
      const y = classesOf(columns[0].length, k);
      expect((await fClassif(named(columns), y)).scores).toEqual(closeTo(columns.map((x) => oracle.anovaF(x, y))));
    }));

  test("correlation is Pearson's r on the shared rows", () =>
    holds(60, awkwardColumns({ rows: [8, 9000], columns: [2, 4] }), async ([y, ...columns]) => {
      fc.pre(new Set(y).size > 1);
      const expected = columns.map((x) => Math.abs(oracle.pearson(...oracle.shared(x, y))));
      expect((await correlation(named(columns), y)).scores).toEqual(closeTo(expected));
    }));

  test('chi2 counts the bins that the order statistics give', () =>
    holds(50, tables, fc.constantFrom(2, 4, 10, 30), async (columns, nBins) => {
      const y = classesOf(columns[0].length, 3);
      const expected = columns.map((x) => oracle.chiSquared(oracle.bins(x, nBins), y));
      expect((await chi2(named(columns), y, { nBins })).scores).toEqual(closeTo(expected));
    }));

  test('gini counts the ordered pairs', () =>
    holds(50, awkwardColumns({ rows: [8, 1500], columns: [1, 2] }), async (columns) => {
      const y = classesOf(columns[0].length, 2);
      const expected = columns.map((column) => {
        const [x, labels] = oracle.shared(column, y);
        const [low, high] = [0, 1].map((label) => x.filter((_, i) => labels[i] === label));
        const balance = oracle.sum(high.map((a) => oracle.sum(low.map((b) => Math.sign(a - b)))));
        return ((Math.abs(balance) / (low.length * high.length)) * x.length) / y.length || 0;
      });
      expect((await gini(named(columns), y)).scores).toEqual(closeTo(expected));
    }));
});

describe('at the edges', () => {
  const y = [0, 0, 0, 1, 1, 1];
  const x = [1, 2, 3, 5, 6, 7];

  test.each([fClassif, fRegression])('%o is unchanged by offset and by any scale', async (scorer) => {
    const X = named([x.map((v) => v + 9e14), x.map((v) => v * 1e200), x.map((v) => v * 1e-200)]);
    expect((await scorer(X, y)).scores).toEqual(closeTo([24, 24, 24]));
  });

  test.each([fClassif, fRegression])('%o gives a constant 0 and a perfect separator infinity', async (scorer) => {
    const result = await scorer({ flat: y.map(() => 0.1), split: y.map((label) => 0.1 + label / 10) }, y);
    expect(result).toMatchObject({ scores: [0, Infinity], pValues: [1, 0], logPValues: [0, -Infinity] });
  });

  test('text and identifiers are skipped with a reason', async () => {
    const X = { id: fill(60, String), city: fill(60, (i) => 'ab'[i % 2]) };
    expect((await chi2(X, classesOf(60, 2))).skipped).toEqual([
      { feature: 'id', reason: expect.stringContaining('identifier') },
    ]);
    expect((await fClassif(X, classesOf(60, 2))).features).toEqual([]);
  });

  test.each([
    ['a one-class target', () => fClassif({ x, churn: y.map(() => 1) }, 'churn'), /"churn" has only one value/],
    ['a text target', () => fRegression({ x }, y.map(String)), /is text/],
    ['a continuous target as classes', () => chi2(iris, fill(150, Math.sqrt)), /too many for chi2/],
    ['negative counts', () => chi2Counts({ debt: x.with(4, -1) }, y), /"debt" holds -1/],
    ['a short target', () => fClassif({ x }, [0, 1]), /2 values, but the table has 6 rows/],
    ['negative weights', () => fClassif({ x }, y, { weights: x.with(0, -1) }), /negative or missing in 1 row/],
    ['weights that are shares', () => fClassif({ x }, y, { weights: y.map(() => 1 / 6) }), /add up to only 1.00/],
    ['groups', () => fClassif({ x }, y, { groups: x }), /cannot honour `groups`/],
    ['one bin', () => chi2({ x }, y, { nBins: 1 }), /`nBins` must be a whole number from 2/],
  ])('%s is refused by name', async (_, call, message) => {
    await expect(call()).rejects.toMatchObject({ name: 'FeatsiftError', message: expect.stringMatching(message) });
  });
});
