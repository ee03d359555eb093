import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { DecisionTreeClassifier, DecisionTreeRegressor } from '../../src/index.js';
import { naiveTree } from '../support/naive-tree.js';
import { draws, fill, mapColumns, publicTable } from '../support/tables.js';

const cases = fc.record({
  seed: fc.nat(),
  n: fc.integer({ min: 12, max: 160 }),
  grain: fc.constantFrom(2, 7, 64, 2 ** 20),
  gaps: fc.constantFrom(0, 0.2),
  k: fc.constantFrom(0, 2, 3, 6),
  weighted: fc.boolean(),
  criterion: fc.constantFrom('gini', 'entropy'),
  limits: fc.constantFrom({}, { maxDepth: 3 }, { minSamplesLeaf: 4 }, { minSamplesSplit: 9 }),
});

test('a tree predicts as CART by its definition does, with ties, gaps, weights and limits', async () => {
  const property = fc.property(cases, async ({ seed, n, grain, gaps, k, weighted, criterion, limits }) => {
    const { uniform, normal } = draws(seed);
    const point = (missing) => fill(3, () => (uniform() < missing ? Number.NaN : Math.floor(uniform() * grain)));
    const rows = fill(n, (i) => {
      const x = point(gaps);
      const signal = (x[0] || 0) / grain + 0.3 * normal();
      const label = i < k ? i : Math.abs(Math.floor(signal * k)) % k;
      return { x, y: k ? label : signal, w: weighted ? 1 + Math.floor(3 * uniform()) : 1 };
    });
    const tree = k ? new DecisionTreeClassifier({ ...limits, criterion }) : new DecisionTreeRegressor(limits);
    const [X, y, weights] = ['x', 'y', 'w'].map((field) => rows.map((row) => row[field]));
    const model = await tree.fit(X, y, { weights });
    const probes = [...X, ...fill(60, () => point(0.1))];
    const expected = probes.flatMap(naiveTree(rows, { ...limits, criterion, classes: model.classes }));
    const actual = k ? model.predictProba(probes).flat() : model.predict(probes);
    expect(Math.max(...actual.map((value, i) => Math.abs(value - expected[i])))).toBeLessThan(1e-12);
  });
  await fc.assert(property, { seed: 1, numRuns: 80 });
});

test("shallow trees have the training scores of scikit-learn 1.9's", async () => {
  const [wine, cancer, diabetes] = ['wine', 'breast-cancer', 'diabetes'].map(publicTable);
  const score = async (tree, table) => (await tree.fit(table, 'target')).score(table, 'target');
  expect(await score(new DecisionTreeClassifier({ maxDepth: 2 }), wine)).toBeCloseTo(0.9213483146067416, 12);
  expect(await score(new DecisionTreeClassifier({ maxDepth: 2, criterion: 'entropy' }), wine)).toBeCloseTo(
    0.9662921348314607,
    12,
  );
  expect(await score(new DecisionTreeClassifier({ minImpurityDecrease: 0.01 }), cancer)).toBeCloseTo(
    0.9753954305799648,
    12,
  );
  expect(await score(new DecisionTreeClassifier({ maxDepth: 2, classWeight: 'balanced' }), cancer)).toBeCloseTo(
    0.9209138840070299,
    12,
  );
  expect(await score(new DecisionTreeRegressor({ minSamplesLeaf: 20 }), diabetes)).toBeCloseTo(0.5481635413282987, 12);
  expect(await score(new DecisionTreeRegressor({ minImpurityDecrease: 50 }), diabetes)).toBeCloseTo(
    0.6253124442587272,
    12,
  );
});

test('a full tree gives back its targets on more rows than 16 bits can count', async () => {
  const { normal } = draws(2);
  const X = { a: Float64Array.from(fill(70_000, normal)) };
  const y = Array.from(X.a, (value) => value + normal());
  const predicted = (await new DecisionTreeRegressor().fit(X, y)).predict(X);
  expect(predicted.filter((value, i) => value !== y[i])).toEqual([]);
});

test('a threshold separates neighbouring doubles, huge values and timestamps', async () => {
  const x = [-1.7e308, -1.6e308, 5e-324, 1e-323, 1 + 2 ** -52, 1 + 2 ** -51, 1.7e12, 1.7e12 + 1, 1.6e308, 1.7e308];
  const y = x.map((_, i) => 1.7e12 + (i % 2));
  expect((await new DecisionTreeRegressor().fit({ x }, y)).predict({ x })).toEqual(y);
});

test('one split finds the best subset of levels, and a new level follows the larger side', async () => {
  const level = fill(120, (i) => [...'abcde', null][i % 6]);
  const y = level.map((value) => (value === 'b' || value === 'e' ? 'yes' : 'no'));
  const model = await new DecisionTreeClassifier({ maxDepth: 1 }).fit({ level }, y);
  expect(model.predict({ level: ['e', 'd', 'new', null, 'b'] })).toEqual(['yes', 'no', 'no', 'no', 'yes']);
});

test('a category separates many classes', async () => {
  const level = fill(400, (i) => `level ${i % 20}`);
  const y = fill(400, (i) => ((i % 20) * 3) % 7);
  expect((await new DecisionTreeClassifier().fit({ level }, y)).predict({ level })).toEqual(y);
});

test('random text of 200 levels does not take the first split from a weak real column', async () => {
  const { uniform } = draws(3);
  const X = { noise: fill(1000, () => `n${Math.floor(200 * uniform())}`), real: fill(1000, (i) => i % 2) };
  const y = X.real.map((value) => Number(uniform() < 0.4 + 0.2 * value));
  expect((await new DecisionTreeClassifier({ maxDepth: 1 }).fit(X, y)).predict(X)).toEqual(X.real);
});

test('the order of the rows does not change a tree, and a whole weight repeats its row', async () => {
  const { uniform } = draws(4);
  const table = { ...publicTable('wine'), site: fill(178, () => `s${Math.floor(9 * uniform())}`) };
  const probes = mapColumns(table, (column) => column.map(() => column[Math.floor(178 * uniform())]));
  const weights = fill(178, (i) => 1 + (i % 3));
  const repeated = mapColumns(table, (column) => column.flatMap((value, i) => fill(weights[i], () => value)).reverse());
  const tree = new DecisionTreeClassifier({ minSamplesLeaf: 3 });
  const [first, second] = [await tree.fit(table, 'target', { weights }), await tree.fit(repeated, 'target')];
  expect(first.predictProba(probes)).toEqual(second.predictProba(probes));
});

test('without a column that varies, a tree predicts the mean', async () => {
  const X = { flat: [1, 1, 1, 1], empty: [null, null, null, null] };
  const model = await new DecisionTreeRegressor().fit(X, [1, 2, 3, 6]);
  expect(model.predict(X)).toEqual([3, 3, 3, 3]);
  expect(await model.featureImportances()).toEqual([0, 0]);
});
