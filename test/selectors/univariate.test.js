import { expect, test } from 'vitest';
import { correlation, UnivariateFeatureSelector } from '../../src/index.js';
import { named } from '../support/arbitraries.js';
import { draws, fill } from '../support/tables.js';

const fit = (options, X, y) => new UnivariateFeatureSelector(options).fit(X, y);
const y = [0, 0, 0, 1, 1, 1];
const ladder = (count) => named(fill(count, (j) => [-50, 0, 50, j - 49, j + 1, j + 51]));

test.each([
  ['numTopFeatures', 2, ['c1', 'c3']],
  ['percentile', 0.7, ['c0', 'c1', 'c3']],
  ['fpr', 0.05, ['c0', 'c1', 'c3', 'c4']],
  ['fdr', 0.05, ['c0', 'c1', 'c3']],
  ['fwe', 0.05, ['c1']],
])('%s at %d keeps %o', async (selectionMode, selectionThreshold, selected) => {
  // The second p-value misses its own limit of 0.02, but the third meets 0.03.
  const pValues = [0.029, 0.001, 0.051, 0.025, 0.045];
  const scorer = (X) => ({ features: X.names.slice(0, 5), scores: pValues.map((p) => -p), pValues });
  expect((await fit({ selectionMode, selectionThreshold, scorer }, ladder(5), y)).selected).toEqual(selected);
});

test('29% of 100 columns is 29, and any share keeps at least one', async () => {
  expect((await fit({ selectionMode: 'percentile', selectionThreshold: 0.29 }, ladder(100), y)).selected).toHaveLength(
    29,
  );
  expect((await fit({ selectionMode: 'percentile' }, ladder(9), y)).selected).toEqual(['c8']);
});

test('columns whose p-values underflow are still ranked', async () => {
  const { normal } = draws(1);
  const labels = fill(1000, (i) => i % 2);
  const X = {
    good: labels.map((label) => label + normal() / 100),
    better: labels.map((label) => label + normal() / 200),
  };
  const { selected, decisions } = await fit({ selectionThreshold: 1 }, X, labels);
  expect(decisions.map(({ pValue }) => pValue)).toEqual([0, 0]);
  expect(selected).toEqual(['better']);
});

test('each pair of types gets its test', async () => {
  const X = { amount: fill(60, Math.sqrt), flag: fill(60, (i) => i % 2), rare: fill(60, (i) => (i < 2 ? 'a' : 'b')) };
  const tests = async (target) => (await fit({}, X, target)).decisions.map((decision) => decision.test);
  expect(await tests(fill(60, (i) => i % 3))).toEqual(['ANOVA', 'chi-squared', 'G-test']);
  expect(await tests(fill(60, Math.sin))).toEqual(['F-regression', 'ANOVA', 'ANOVA']);
});

test('fwe holds its level on rare 0/1 columns against a rare class', async () => {
  const { uniform } = draws(2);
  const X = named(fill(500, () => Float64Array.from(fill(1000, () => Number(uniform() < 0.01)))));
  let alarms = 0;
  for (let run = 0; run < 60; run++) {
    const { selected } = await fit(
      { selectionMode: 'fwe' },
      X,
      fill(1000, () => Number(uniform() < 0.02)),
    );
    alarms += Math.sign(selected.length);
  }
  expect(alarms).toBeLessThanOrEqual(6);
});

test('when nothing is dropped, a note names the option to change', async () => {
  expect((await fit({}, ladder(3), y)).notes[0]).toMatch(/top 50.*`selectionThreshold`/);
});

test('a scorer without p-values is refused for the modes that need them', async () => {
  await expect(fit({ selectionMode: 'fdr', scorer: correlation }, ladder(3), y)).rejects.toThrow('needs p-values');
});

test('a threshold that does not suit the mode is refused at once', () => {
  expect(() => new UnivariateFeatureSelector({ selectionThreshold: 0.5 })).toThrow('whole number');
  expect(() => new UnivariateFeatureSelector({ selectionMode: 'fpr', selectionThreshold: 5 })).toThrow('from 0 to 1');
});
