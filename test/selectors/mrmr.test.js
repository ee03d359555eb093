import { expect, test } from 'vitest';
import { chi2, correlation, fRegression, MRMR, mutualInfo } from '../../src/index.js';
import { mean } from '../../src/math/sum.js';
import { awkwardTable, expectNumbers, randomClasses } from '../support/awkward.js';
import { factorTable, fill, mapColumns, publicTable } from '../support/tables.js';

const VARIANTS = ['f', 'mutual_info'].flatMap((relevance) =>
  ['quotient', 'difference'].map((scheme) => ({ relevance, scheme })),
);

test.each([
  [
    'wine',
    'quotient',
    ['flavanoids', 'color_intensity', 'proline', 'od280/od315_of_diluted_wines'],
    [233.9258727, 699.9909481, 513.1978491, 372.7944634],
  ],
  [
    'wine',
    'difference',
    ['flavanoids', 'proline', 'od280/od315_of_diluted_wines', 'alcohol'],
    [233.9258727, 207.4261808, 189.4223431, 134.7599982],
  ],
  ['diabetes', 'quotient', ['bmi', 's5', 'bp', 's3'], [230.6537645, 464.5705614, 270.0503106, 258.1358905]],
  ['diabetes', 'difference', ['bmi', 's5', 'bp', 's4'], [230.6537645, 206.8250371, 106.1256854, 99.63949254]],
])("on %s, the %s agrees with scikit-learn's F and pandas' correlations", async (name, scheme, order, scores) => {
  const selection = await new MRMR({ maxFeatures: 4, scheme }).fit(publicTable(name), 'target');
  expect(selection.order).toEqual(order);
  expect(selection.scorePath).toEqual(scores.map((score) => expect.closeTo(score, 6)));
});

test.each([
  ['quotient', (relevance, redundancy) => relevance / Math.max(redundancy, 0.001)],
  ['difference', (relevance, redundancy) => relevance - redundancy],
])('on a wide table, the %s takes the path of a search that compares every column', async (scheme, combine) => {
  const X = mapColumns(factorTable(2000, 300, 5), (column) => Float64Array.from(column));
  const y = X.c0.map((value, i) => value + X.c1[i] + X.c2[i]);
  const { features, scores: relevance } = await fRegression(X, y);
  const [order, shared] = [[], []];
  while (order.length < 90) {
    const scores = features.map((name, j) => {
      if (order.includes(name)) return -Infinity;
      return order.length === 0 ? relevance[j] : combine(relevance[j], mean(shared.map((r) => r[j])));
    });
    order.push(features[scores.indexOf(Math.max(...scores))]);
    shared.push((await correlation(X, X[order.at(-1)])).scores);
  }
  expect((await new MRMR({ scheme, maxFeatures: 90 }).fit(X, y)).order).toEqual(order);
});

test('with mutual information, each step takes the best relevance less mean redundancy', async () => {
  const X = awkwardTable(150, 7, ['normal', 'text', 'tenths', 'binary'], 1);
  const y = X.c0.map((value, i) => value + X.c2[i] + X.c3[i] + Number(X.c1[i] === 'a'));
  const information = async (name, other) => (await mutualInfo({ x: X[name] }, other)).scores[0];
  const { order, scorePath } = await new MRMR({ relevance: 'mutual_info', scheme: 'difference', maxFeatures: 5 }).fit(
    X,
    y,
  );
  for (const [step, name] of order.entries()) {
    const before = order.slice(0, step);
    const score = async (feature) => {
      const shared = await Promise.all(before.map((other) => information(feature, X[other])));
      return (await information(feature, y)) - (step > 0 ? mean(shared) : 0);
    };
    const scores = await Promise.all(
      Object.keys(X)
        .filter((feature) => !before.includes(feature))
        .map(score),
    );
    expectNumbers([await score(name), Math.max(...scores)], [scorePath[step], scorePath[step]]);
  }
});

test.each(VARIANTS)('scores stay finite on noise, copies and a perfect predictor: %j', async (options) => {
  const y = randomClasses(120, 2, 2);
  const noise = awkwardTable(120, 6, ['normal', 'text', 'gaps'], 2);
  for (const X of [noise, { ...noise, again: noise.c0, leak: y, leakAgain: y, flat: y.map(() => 1) }]) {
    const { order, scorePath, decisions } = await new MRMR({ ...options, maxFeatures: 20 }).fit(X, y);
    expect(order.toSorted()).toEqual(
      Object.keys(X)
        .filter((name) => name !== 'flat')
        .sort(),
    );
    expect([...scorePath, ...decisions.map(({ relevance = 0 }) => relevance)].every(Number.isFinite)).toBe(true);
  }
});

test.each(VARIANTS)('a weaker column with news of its own comes before a copy: %j', async (options) => {
  const { c0: strong, c1: weak, c2: noise } = awkwardTable(600, 3, ['normal'], 3);
  const y = strong.map((value, i) => 3 * value + weak[i] + 0.3 * noise[i]);
  const X = { strong, copy: strong.map((value) => 5 - 2 * value), weak };
  expect((await new MRMR({ ...options, maxFeatures: 2 }).fit(X, y)).order).toEqual(['strong', 'weak']);
});

test("a category's relevance to classes is its chi-squared for each degree of freedom", async () => {
  const [X, y] = [{ colour: fill(90, (row) => 'rgb'[row % 3]) }, randomClasses(90, 3, 4)];
  const { decisions } = await new MRMR().fit(X, y);
  expect(decisions[0].relevance).toBeCloseTo((await chi2(X, y)).scores[0] / 4, 10);
});

test('columns in keep start the set, and by default a fifth of the columns are chosen', async () => {
  const { order, notes } = await new MRMR({ keep: ['ash'] }).fit(publicTable('wine'), 'target');
  expect(order).toEqual(['ash', expect.any(String)]);
  expect(notes[0]).toContain('`maxFeatures`');
});
