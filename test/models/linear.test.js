// The figures are scikit-learn's, with its solvers run to a tolerance of 1e-12.
import { describe, expect, test } from 'vitest';
import { LinearRegression, LogisticRegression, Table } from '../../src/index.js';
import { named } from '../support/arbitraries.js';
import { dot } from '../support/oracles.js';
import { draws, fill, mapColumns, publicTable } from '../support/tables.js';

const near = (values, digits = 4) => values.map((value) => expect.closeTo(value, digits));
const only = (table, names) => Object.fromEntries(names.map((name) => [name, table[name]]));
const [diabetes, iris, cancer] = ['diabetes', 'iris', 'breast-cancer'].map(publicTable);

describe('LinearRegression', () => {
  test("has scikit-learn's coefficients, with and without an intercept", async () => {
    const model = await new LinearRegression().fit(diabetes, 'target');
    expect(model.coefficients.slice(0, 5)).toEqual(
      near([-0.036361224, -22.859648, 5.6029621, 1.116808, -1.0899963], 5),
    );
    expect(model.intercept).toBeCloseTo(-334.5671385, 5);
    expect(model.score(diabetes, 'target')).toBeCloseTo(0.5177484222, 9);
    const through = await new LinearRegression({ fitIntercept: false }).fit(
      only(diabetes, ['age', 'sex', 'bmi']),
      diabetes.target,
    );
    expect(through.coefficients).toEqual(near([0.012588227, -14.740492, 6.6690564], 5));
  });

  test('shares a coefficient between copies, and fits exactly with more columns than rows', async () => {
    const x = [1, 2, 4, 8];
    const copies = await new LinearRegression().fit({ a: x, b: x }, [3, 5, 9, 17]);
    expect(copies.coefficients).toEqual(near([1, 1], 9));
    const { normal } = draws(1);
    const [X, y] = [fill(10, () => fill(40, normal)), fill(10, normal)];
    expect((await new LinearRegression().fit(X, y)).predict(X)).toEqual(near(y, 8));
  });

  test('gives each level and the gap their own effect, and finds a slope on timestamps', async () => {
    const effects = { a: 0, b: 5, c: -2 };
    const kind = fill(60, (i) => 'abc'[i % 3]);
    const when = fill(60, (i) => (i % 7 === 0 ? null : 1.7e12 + 1000 * i));
    const y = fill(60, (i) => effects[kind[i]] + (when[i] === null ? 100 : i));
    const model = await new LinearRegression().fit({ kind, when }, y);
    expect(model.terms).toEqual(['when', 'kind = a', 'kind = b', 'kind = c', 'when is missing']);
    expect(model.predict({ when: [1.7e12 + 1e5, null], kind: ['c', 'b'] })).toEqual(near([98, 105], 5));
  });

  test('does not rate noise of many levels above a weak real column', async () => {
    const { uniform, normal } = draws(2);
    const X = { noise: fill(600, () => `level ${Math.floor(200 * uniform())}`), real: fill(600, normal) };
    const y = X.real.map((value) => 0.3 * value + normal());
    const [noise, real] = await (await new LinearRegression().fit(X, y)).featureImportances();
    expect(real).toBeGreaterThan(2 * noise);
  });
});

describe('LogisticRegression', () => {
  test("has scikit-learn's multinomial coefficients and probabilities", async () => {
    const model = await new LogisticRegression().fit(iris, 'species');
    expect(model.classes).toEqual(['setosa', 'versicolor', 'virginica']);
    expect(model.coefficients[0]).toEqual(near([-0.42365732, 0.96157763, -2.5193456, -1.0864024], 3));
    expect(model.predictProba(iris)[70]).toEqual(near([0.002278059, 0.44043448, 0.55728746]));
    expect(model.predict(iris)[70]).toBe('virginica');
  });

  test('converges on unscaled, correlated columns', async () => {
    const model = await new LogisticRegression().fit(cancer, 'target');
    expect(model.converged).toBe(true);
    expect(model.coefficients[0].slice(0, 4)).toEqual(near([1.0145621, 0.18138243, -0.27569712, 0.022650714], 3));
  });

  test("has scikit-learn's coefficients with balanced classes and under l1", async () => {
    const X = only(cancer, ['mean radius', 'mean texture']);
    const balanced = await new LogisticRegression({ classWeight: 'balanced', C: 10 }).fit(X, cancer.target);
    expect(balanced.coefficients[0]).toEqual(near([-1.0287704, -0.22267809]));
    const more = { ...X, ...only(cancer, ['mean smoothness', 'mean compactness']) };
    const [sparse] = (await new LogisticRegression({ penalty: 'l1', C: 0.5 }).fit(more, cancer.target)).coefficients;
    expect(sparse).toEqual(near([-0.97078226, -0.21204792, 0, -6.9723817], 3));
    expect(sparse[2]).toBe(0);
  });

  test.each([2, 5])('reaches a flat point on heavy tails and near copies, with %i classes', async (k) => {
    const { uniform, normal } = draws(k);
    const base = fill(1500, normal);
    const X = fill(9, (j) => base.map((value) => (j % 3 ? value + 0.01 * normal() : Math.sinh(3 * normal()))));
    const y = base.map((value) => Math.min(k - 1, Math.floor(k / (1 + Math.exp(uniform() - 2 * value)))));
    const model = await new LogisticRegression({ maxIter: 150 }).fit(named(X), y);
    expect(model.converged).toBe(true);
    const misses = model.predictProba(named(X)).map((shares, i) => Number(y[i] === k - 1) - shares[k - 1]);
    const slopes = X.map((x, j) => (dot(x, misses) - model.coefficients.at(-1)[j]) / Math.sqrt(dot(x, x)));
    expect(slopes).toEqual(near(fill(9, () => 0)));
  });

  test('names what is wrong with new rows', async () => {
    const model = await new LogisticRegression().fit(iris, 'species');
    expect(() => model.predict({ ...iris, petal_width: iris.species })).toThrow('"petal_width" holds text');
    expect(() => model.predict(only(iris, ['sepal_length']))).toThrow('no column "sepal_width"');
    expect(() => model.score(iris, iris.species.with(0, 'rose'))).toThrow('"rose"');
    expect(() => model.score(iris, 'species', { scoring: 'r2' })).toThrow('predicts classes');
  });
});

test.each([
  [LinearRegression, diabetes, 'target', 'predict'],
  [LogisticRegression, iris, 'species', 'predictProba'],
])('$0.name takes a whole weight as repeated rows', async (Model, table, y, method) => {
  const weights = table[y].map((_, i) => i % 3);
  const repeated = mapColumns(table, (column) => column.flatMap((value, i) => fill(weights[i], () => value)));
  const rows = Table.from(table).take([0, 60, 120]);
  const expected = (await new Model().fit(repeated, y))[method](rows).flat();
  expect((await new Model().fit(table, y, { weights }))[method](rows).flat()).toEqual(near(expected));
});
