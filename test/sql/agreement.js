// Every summary that an engine gives is held against the one from memory, whose kernels have oracles of their own.

import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import * as featsift from '../../src/index.js';
import { margins, pearsonChiSquared } from '../../src/math/contingency.js';
import { anova } from '../../src/math/f-tests.js';
import { deviationOf, meanOf, pearson } from '../../src/math/moments.js';
import { pairwiseOf } from '../../src/sources/pairwise.js';
import { sourceOf } from '../../src/sources/roles.js';
import { ALL_KINDS, awkwardTable, isText } from '../support/awkward.js';
import { draws, factorTable, fill, mapColumns } from '../support/tables.js';

const ROWS = 300;

function hardTable() {
  const { uniform, normal } = draws(5);
  const y = fill(ROWS, (row) => (row % 37 === 5 ? null : Number(uniform() < 0.4)));
  const signal = y.map((label) => label + normal());
  return {
    ...awkwardTable(ROWS, ALL_KINDS.length, ALL_KINDS, 1),
    signal,
    copy: [...signal],
    account: signal.map((value) => 9e14 + Math.round(10 * value)),
    tiny: signal.map((value) => 1e-200 * value),
    huge: signal.map((value) => 1e307 * value),
    separator: y.map((label) => (label ? 0.3 : 0.1)),
    late: signal.map((value, row) => (row < 200 ? null : 1e9 + value)),
    lateNull: signal.with(250, null),
    lateNaN: signal.with(250, Number.NaN),
    lateInfinity: signal.with(250, Infinity).with(251, -Infinity),
    sorted: fill(ROWS, (row) => 1.02 ** row),
    nonFinite: signal.map((value, row) => [value, value, Number.NaN, Infinity, -Infinity, null][row % 6]),
    zeros: fill(ROWS, (row) => (row % 2 ? 0 : -0)),
    empty: fill(ROWS, () => null),
    first: fill(ROWS, (row) => Number(row === 7)),
    second: fill(ROWS, (row) => Number(row === 8)),
    y,
    amount: signal.map((value) => 1e6 + value + normal()),
    weight: fill(ROWS, (row) => (row === 7 || row === 8 ? 1 : Math.floor(8 * uniform()) / 2)),
  };
}

/** Equal, with numbers to eight digits. */
export function expectClose(actual, expected, path = 'result') {
  if (typeof expected === 'number' && typeof actual === 'number' && Number.isFinite(expected)) {
    expect(Math.abs(actual - expected), `${path} is ${actual}, not ${expected}`).toBeLessThanOrEqual(
      1e-11 + 1e-8 * Math.abs(expected),
    );
  } else if (typeof expected === 'object' && expected !== null) {
    expect(Object.keys(actual), path).toEqual(Object.keys(expected));
    for (const key of Object.keys(expected)) expectClose(actual[key], expected[key], `${path}.${key}`);
  } else expect(actual, path).toBe(expected);
}

const byName = (names, results) => Object.fromEntries(names.map((name, i) => [name, results[i]]));
const logarithm = (value) => Math.log(Math.abs(value));

async function pairsOf(summaries, names, method, threshold) {
  const correlations = await pairwiseOf(summaries).correlations(names, method, 30);
  const all = names.map((_, i) => i);
  const pairs = await correlations.above(all, all, threshold);
  await correlations.close();
  const above = pairs.filter(({ r }) => Math.abs(r) > threshold);
  return Object.fromEntries(above.map(({ left, right, r }) => [`${names[left]} ${names[right]}`, r]).sort());
}

/** `open` makes an engine's source of a record of columns. */
export function testAgreement(open) {
  const table = hardTable();
  const names = Object.keys(table).slice(0, -3);
  const numeric = names.filter((name) => !isText(table[name]));
  const few = ['c2', 'c4', 'c10', 'c11', 'c12', 'c13', 'separator', 'zeros', 'empty'];
  const paired = [
    'c0',
    'c3',
    'c6',
    'c9',
    'c10',
    'c13',
    'signal',
    'account',
    'tiny',
    'huge',
    'late',
    'nonFinite',
    'empty',
  ];
  const questions = {
    size: (summaries) => summaries.size(),
    levels: (summaries) => Promise.all(['c10', 'c12', 'zeros', 'c0', 'late'].map((name) => summaries.levels(name, 20))),
    'distinct values': async (summaries) => (await summaries.distinct(names, 5)).map((count) => Math.min(count, 6)),
    profiles: async (summaries) => byName(numeric, await summaries.profiles(numeric)),
    minima: (summaries) => summaries.minima(numeric),
    copies: (summaries) => summaries.originals(names),
    moments: async (summaries) =>
      byName(
        numeric,
        (await summaries.moments(numeric)).map((own) => [own.count, meanOf(own), logarithm(deviationOf(own))]),
      ),
    'moments by class': async (summaries, classes) =>
      byName(numeric, (await summaries.momentsByClass(numeric, classes)).map(anova)),
    'moments by level': async (summaries) => byName(few, (await summaries.momentsByLevel(few, 'amount')).map(anova)),
    comoments: async (summaries) =>
      byName(
        numeric,
        (await summaries.comoments(numeric, 'amount')).map((pair) => [pair.count, pearson(pair)]),
      ),
    'tables of bins': async (summaries, classes) =>
      byName(
        names,
        (await summaries.contingency(names, classes, 7))
          .map(margins)
          .map((own) => [own.levels.sort(), pearsonChiSquared(own)]),
      ),
    concordance: async (summaries, classes) => byName(numeric, await summaries.concordance(numeric, classes)),
    'a correlation matrix': async (summaries) => [...(await pairwiseOf(summaries).correlationMatrix(paired, 30))],
    "all of Pearson's pairs": (summaries) => pairsOf(summaries, paired, 'pearson', -1),
    'rows and their places': async (summaries) => {
      const { table: rows, positions } = await summaries.rows(['nonFinite', 'c12']);
      return [rows.toRecords(), [...positions]];
    },
  };

  describe.each([
    ['without weights', { target: 'y' }],
    ['with weights', { target: 'y', weights: 'weight' }],
  ])('on hard columns %s, the engine agrees with memory', (_, scope) => {
    let source;
    beforeAll(async () => {
      source = await open(table);
    });
    afterAll(() => source.close());

    const classes = sourceOf(table).summarize(scope, {}).levels('y', 2);
    test.each(Object.entries(questions))('on %s', async (_name, ask) => {
      const answer = async (data) => ask(sourceOf(data).summarize(scope, {}), await classes);
      expectClose(await answer(source), await answer(table));
    });

    test('that a constant scores exactly 0 and a perfect separator Infinity', async () => {
      const { weights } = scope;
      const part = source.select(['c13', 'zeros', 'separator', 'y', ...(weights ? [weights] : [])]);
      expect((await featsift.fClassif(part, 'y', { weights })).scores).toEqual([0, 0, Infinity]);
      expect((await featsift.gini(part, 'y', { weights })).scores).toEqual([0, 0, 1]);
    });
  });

  test.each([
    ['hard columns', Object.fromEntries(paired.map((name) => [name, table[name]])), 0.1],
    ['columns whose gaps change the ranks', factorTable(ROWS, 12, 3, 0.15), 0.6],
  ])("finds Spearman's pairs among %s, with a weight as repeated rows", async (_, X, threshold) => {
    const w = fill(ROWS, (row) => row % 3);
    const repeated = mapColumns(X, (column) => column.flatMap((value, row) => fill(w[row], () => value)));
    const source = await open({ ...X, w });
    const pairs = (data, scope = {}) =>
      pairsOf(sourceOf(data).summarize(scope, {}), Object.keys(X), 'spearman', threshold);
    expect(Object.keys(await pairs(X)).length).toBeGreaterThan(3);
    expectClose(await pairs(source), await pairs(X));
    expectClose(await pairs(source, { weights: 'w' }), await pairs(repeated));
    await source.close();
  });

  test('bins are exact where many values share a bucket', async () => {
    const { normal, uniform } = draws(8);
    // The first rows put the centre far from the rest, which then all fall in one bucket.
    const X = {
      far: fill(5000, (row) => (row < 64 ? 0 : 1e9 + normal())),
      near: fill(5000, normal),
      y: fill(5000, () => Number(uniform() < 0.5)),
    };
    const source = await open(X);
    expectClose(
      await featsift.chi2(source, 'y', { nBins: 40 }).finally(source.close),
      await featsift.chi2(X, 'y', { nBins: 40 }),
    );
  });

  test('a sample depends on the seed but not on the order of the rows, and draws equal rows one by one', async () => {
    const X = { flag: fill(2000, (row) => row % 2), id: fill(2000, (row) => row) };
    const sources = [await open(X), await open({ flag: X.flag.toReversed(), id: X.id.toReversed() })];
    const draw = async (source, name, seed) =>
      (await source.summarize({}, {}).rows([name], { count: 400, seed })).table.values(name);
    const ids = await draw(sources[0], 'id', 1);
    expect(new Set(ids).size).toBe(400);
    expect(await draw(sources[1], 'id', 1)).toEqual(ids);
    // Both counts are hypergeometric, with means of 80 and 200 and standard deviations below 9.
    expect(Math.abs((await draw(sources[0], 'id', 2)).filter((id) => ids.includes(id)).length - 80)).toBeLessThan(35);
    expect(Math.abs((await draw(sources[0], 'flag', 1)).filter(Boolean).length - 200)).toBeLessThan(35);
    await Promise.all(sources.map((source) => source.close()));
  });
}
