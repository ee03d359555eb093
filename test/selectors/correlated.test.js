import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { LinearRegression, SmartCorrelatedSelection } from '../../src/index.js';
import { awkwardColumns, holds, named } from '../support/arbitraries.js';
import { closeTo } from '../support/conformance.js';
import * as oracle from '../support/oracles.js';
import { draws, factorTable, fill, publicTable } from '../support/tables.js';

const fit = (options, X, y, context) => new SmartCorrelatedSelection(options).fit(X, y, context);

/** The rule as it is stated: most present rows first, and each that stays drops the later ones. */
function greedy(table, measure, threshold) {
  const present = (name) => table[name].filter(oracle.isPresent).length;
  const minOverlap = Math.max(3, Math.min(30, Math.floor(Object.values(table)[0].length / 2)));
  const keepers = new Map();
  for (const name of Object.keys(table).sort((a, b) => present(b) - present(a))) {
    const correlates = (other) => {
      const pair = oracle.shared(table[other], table[name]);
      return (
        !keepers.get(other) && pair[0].length >= minOverlap && Math.abs(measure(...pair)) > threshold * (1 + 1e-12)
      );
    };
    keepers.set(name, [...keepers.keys()].find(correlates));
  }
  return Object.keys(table).map((name) => keepers.get(name));
}

describe.each([
  ['pearson', oracle.pearson, 3000, 150],
  ['spearman', oracle.spearman, 300, 60],
  ['kendall', oracle.kendall, 300, 25],
])('%s', (method, measure, mostRows, runs) => {
  test('follows the rule on awkward columns', () =>
    holds(
      runs,
      awkwardColumns({ rows: [5, mostRows], columns: [2, 14] }),
      fc.constantFrom(0.2, 0.5, 0.8, 0.95),
      async (columns, threshold) => {
        const table = named(columns);
        const { decisions } = await fit({ method, threshold }, table);
        expect(decisions.map(({ keeper }) => keeper)).toEqual(greedy(table, measure, threshold));
      },
    ));

  test('tells a pair 1e-9 above the threshold from one 1e-9 below', () =>
    holds(runs, awkwardColumns({ rows: [70, mostRows], columns: [3, 3], gaps: [0, 0.1] }), async ([a, , b]) => {
      const r = Math.abs(measure(...oracle.shared(a, b)));
      fc.pre(r > 1e-6 && r < 1 - 1e-6);
      expect((await fit({ method, threshold: r - 1e-9 }, { a, b })).dropped).toEqual(['b']);
      expect((await fit({ method, threshold: r + 1e-9 }, { a, b })).dropped).toEqual([]);
    }));

  test.each([0, 0.1])('gives the same on workers as on one thread, with %d of the cells missing', async (gaps) => {
    const table = factorTable(2000, method === 'kendall' ? 100 : 900, 3, gaps);
    // Below a third, no pair is screened out for Kendall.
    const options = { method, threshold: method === 'kendall' ? 0.3 : 0.8 };
    expect(await fit(options, table, null, { threads: 3 })).toEqual(await fit(options, table, null, { threads: 1 }));
  });
});

test.each([
  ['pearson', oracle.pearson],
  ['spearman', oracle.spearman],
])("%s finds a pair whose gaps hide each other's extremes", (method, measure) =>
  holds(60, fc.nat(), fc.constantFrom(0.005, 0.03, 0.12), fc.constantFrom(1.5, 3, 6), async (seed, share, far) => {
    const { uniform, normal } = draws(seed);
    const rows = fill(600, () => {
      const [x, draw] = [normal(), uniform()];
      if (draw < 2 * share) return draw < share ? [far, null] : [null, far];
      return [x, x + normal() / 2];
    });
    const [a, b] = [0, 1].map((j) => rows.map((row) => row[j]));
    const r = measure(...oracle.shared(a, b));
    expect((await fit({ method, threshold: r - 1e-9 }, { a, b })).dropped).toHaveLength(1);
  }),
);

test("a weighted pair is found beside a column with gaps, where the weights follow the pair's values", async () => {
  const { normal } = draws(3);
  const a = fill(400, (i) => (i % 20 ? 0 : 3) + normal() / 10);
  const X = { a, b: a.map((x) => x + normal()), gappy: a.map((_, i) => (i % 9 ? normal() : null)) };
  const weights = a.map((_, i) => (i % 20 ? 1 : 400));
  const [first, second] = [X.a, X.b].map((column) => column.flatMap((value, i) => fill(weights[i], () => value)));
  const threshold = oracle.pearson(first, second) - 1e-9;
  expect((await fit({ threshold, selectionMethod: 'variance' }, X, null, { weights })).dropped).toEqual(['a']);
});

test('whole weights that follow a column give the groups of repeated rows', () =>
  holds(
    60,
    awkwardColumns({ rows: [70, 400], columns: [3, 9] }),
    fc.constantFrom(0.5, 0.8),
    async (columns, threshold) => {
      const weights = columns[0].map((value) => (value > 0.5 ? 30 : 1));
      const repeated = columns.map((column) => column.flatMap((value, i) => fill(weights[i], () => value)));
      const options = { threshold, minOverlap: 20 };
      const keepers = async (...data) => (await fit(options, ...data)).decisions.map(({ keeper }) => keeper);
      expect(await keepers(named(columns), null, { weights })).toEqual(await keepers(named(repeated)));
    },
  ));

test('a function gets the shared rows of each pair', async () => {
  const table = factorTable(80, 12, 1, 0.2);
  expect((await fit({ method: oracle.pearson }, table)).groups).toEqual((await fit({}, table)).groups);
});

describe('which column stays', () => {
  const { normal } = draws(5);
  const base = fill(200, normal);
  const y = base.map((value) => value + normal() / 10);
  const table = {
    whole: base.map((value) => Math.round(2 * value) / 2),
    wide: base.map((value, i) => (i < 5 ? null : 10 * Math.round(2 * value))),
    fine: base.map((value, i) => (i < 1 ? null : value + normal() / 4)),
    close: y.map((value, i) => (i < 9 ? null : value)),
  };

  test.each([
    ['missing_values', 'whole'],
    ['variance', 'wide'],
    ['cardinality', 'fine'],
    ['corr_with_target', 'close'],
  ])('by %s it is %s', async (selectionMethod, kept) => {
    expect((await fit({ selectionMethod }, table, y)).selected).toEqual([kept]);
  });

  test('columns in keep all stay, and drop the others', async () => {
    expect((await fit({ keep: ['wide', 'fine'] }, table)).selected).toEqual(['wide', 'fine']);
  });

  test("by a linear model on diabetes it is feature-engine 1.9.4's choice", async () => {
    const options = { selectionMethod: 'model_performance', estimator: new LinearRegression(), shuffle: false };
    expect((await fit(options, publicTable('diabetes'), 'target')).groups).toEqual([{ kept: 's1', dropped: ['s2'] }]);
  });

  test('a model ranks a column that correlates only with a dropped one', async () => {
    const [u, v] = [fill(400, normal), fill(400, normal)];
    const chain = { first: u, middle: u.map((value, i) => value + v[i]), last: v };
    const options = { selectionMethod: 'model_performance', estimator: new LinearRegression(), threshold: 0.5 };
    expect((await fit(options, chain, v)).groups).toEqual([{ kept: 'last', dropped: ['middle'] }]);
  });

  test('gaps are refused on request, by column', async () => {
    await expect(fit({ missingValues: 'raise' }, table)).rejects.toThrow('"wide" has 5 gaps');
  });
});

describe('association', () => {
  const group = fill(60, (i) => 'abc'[i % 3]);
  const blurred = group.map((level, i) => (i % 7 === 0 ? 'a' : level));
  const size = group.map((level, i) => 'abc'.indexOf(level) + (i % 5) / 4);
  const association = async (X) => (await fit({ method: 'association', threshold: 0 }, X)).decisions[1].r;

  test("between categories is Cramér's V with Bergsma's correction", async () => {
    const corrected = (oracle.chiSquared(group, blurred) / 60 - 4 / 59) / (2 - 4 / 59);
    expect(await association({ group, blurred })).toEqual(closeTo(Math.sqrt(corrected)));
  });

  test('between a category and a number is the correlation ratio, whichever comes first', async () => {
    const ratio = (oracle.anovaF(size, group) * 2) / 57;
    expect([await association({ group, size }), await association({ size, group })]).toEqual(
      closeTo(fill(2, () => Math.sqrt(ratio / (1 + ratio)))),
    );
  });
});
