import { expect, test } from 'vitest';
import { DecisionTreeRegressor, RandomForestClassifier, RandomForestRegressor, Table } from '../../src/index.js';
import { train } from '../../src/models/estimator.js';
import { examplesOf } from '../../src/models/examples.js';
import { draws, fill, mapColumns, publicTable } from '../support/tables.js';

const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** The mean score over three folds, of which each tests every third row. */
async function heldOutScore(forest, table) {
  const scores = [];
  for (const fold of [0, 1, 2]) {
    const part = (tested) => mapColumns(table, (column) => column.filter((_, row) => (row % 3 === fold) === tested));
    scores.push((await forest.fit(part(false), 'target')).score(part(true), 'target'));
  }
  return mean(scores);
}

// The mean of scikit-learn 1.9's forests over 10 seeds on the same folds, and four of their standard deviations.
test.each([
  ['wine', RandomForestClassifier, 0.979, 0.019],
  ['breast-cancer', RandomForestClassifier, 0.961, 0.012],
  ['diabetes', RandomForestRegressor, 0.43, 0.023],
])("held-out scores on %s are within noise of scikit-learn's", async (name, Forest, expected, noise) => {
  expect(Math.abs((await heldOutScore(new Forest(), publicTable(name))) - expected)).toBeLessThan(noise);
});

test('threads change neither predictions nor importances, and the seed changes both', async () => {
  const { uniform, normal } = draws(1);
  const X = { a: fill(1000, normal), b: fill(1000, normal), site: fill(1000, () => `s${Math.floor(30 * uniform())}`) };
  const y = X.a.map((a, row) => Math.round(a + X.b[row] * normal()) % 3);
  const results = async (threads, randomState) => {
    const model = await new RandomForestClassifier({ randomState }).fit(X, y, { threads });
    return [model.predictProba(X).flat().join(), (await model.featureImportances({ threads })).join()];
  };
  const [alone, together, other] = [await results(1, 0), await results(3, 0), await results(1, 1)];
  expect(together.map((text, i) => text === alone[i])).toEqual([true, true]);
  expect(other.map((text, i) => text === alone[i])).toEqual([false, false]);
});

// Permuting x in y = βx + … raises the squared error by 2β² var(x) (Gregorutti, Michel and Saint-Pierre, 2017).
test.each([RandomForestRegressor, DecisionTreeRegressor])(
  'importances are the rise in squared error',
  async (Model) => {
    const { normal } = draws(2);
    const X = { strong: fill(4000, normal), weak: fill(4000, normal), noise: fill(4000, normal) };
    const y = X.strong.map((value, row) => 2 * value + X.weak[row]);
    const [strong, weak, noise] = await (await new Model().fit(X, y)).featureImportances();
    expect(strong / 8).toBeCloseTo(1, 1);
    expect(weak / 2).toBeCloseTo(1, 1);
    expect(noise).toBeCloseTo(0, 2);
  },
);

test('for classes, an importance is the rise in the error rate', async () => {
  const label = fill(2000, (row) => row % 4);
  const model = await new RandomForestClassifier().fit({ label }, label);
  expect((await model.featureImportances())[0]).toBeCloseTo(3 / 4, 2);
});

test('a weak 0/1 column is more important than noise of many values or levels', async () => {
  const { uniform } = draws(3);
  const X = {
    text: fill(1500, () => `t${Math.floor(200 * uniform())}`),
    number: fill(1500, uniform),
    flag: fill(1500, (row) => row % 2),
  };
  const y = X.flag.map((flag) => uniform() < 0.35 + 0.3 * flag);
  const [text, number, flag] = await (await new RandomForestClassifier().fit(X, y)).featureImportances();
  expect(flag).toBeGreaterThan(2 * Math.max(Math.abs(text), Math.abs(number)));
});

test('equal columns share the importance, whichever comes first', async () => {
  const x = fill(500, draws(4).normal);
  const [first, second] = await (await new RandomForestRegressor().fit({ x, copy: x }, x)).featureImportances();
  expect(first / second).toBeGreaterThan(0.5);
  expect(first / second).toBeLessThan(2);
});

test('leaves hold weighted means', async () => {
  const X = { x: fill(400, () => 1) };
  const y = fill(400, (row) => row % 2);
  const model = await new RandomForestRegressor().fit(X, y, { weights: y.map((value) => (value ? 0.009 : 0.001)) });
  expect(model.predict({ x: [1] })[0]).toBeCloseTo(0.9, 2);
});

test('out-of-bag predictions cannot learn a group by heart when groups are drawn whole', async () => {
  const { uniform } = draws(5);
  const [marks, labels] = [fill(200, uniform), fill(200, () => Number(uniform() < 0.5))];
  const group = fill(1000, (row) => row % 200);
  const table = Table.from({ mark: group.map((g) => marks[g]), y: group.map((g) => labels[g]), group });
  const accuracy = async (groups) => {
    const examples = examplesOf({ features: table.select(['mark']), target: table.column('y'), groups }, 'classes');
    const shares = (await train(new RandomForestClassifier(), examples, {})).outOfBag();
    return mean(examples.y.map((label, row) => Number(shares[2 * row + label] > 0.5)));
  };
  expect(await accuracy(undefined)).toBeGreaterThan(0.99);
  expect(await accuracy(table.column('group'))).toBeLessThan(0.62);
});

test('a forest stops when it is aborted', async () => {
  const controller = new AbortController();
  const context = { signal: controller.signal, onProgress: () => controller.abort(new Error('enough')) };
  const fitting = new RandomForestRegressor({ nEstimators: 100_000 }).fit(publicTable('diabetes'), 'target', context);
  await expect(fitting).rejects.toThrow('enough');
});
