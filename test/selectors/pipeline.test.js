import { describe, expect, test } from 'vitest';
import {
  CorrVarClus,
  crossValidate,
  DropConstantFeatures,
  informationValue,
  LogisticRegression,
  Pipeline,
  Selection,
  UnivariateFeatureSelector,
  WoeEncoder,
} from '../../src/index.js';
import { draws, fill, publicTable } from '../support/tables.js';

describe('weight of evidence', () => {
  // Negatives and positives: red 3 and 1, blue 1 and 3, the gap 0 and 2. With the halves, 5.5 and 7.5 in all.
  const X = { colour: [...fill(4, () => 'red'), ...fill(4, () => 'blue'), null, null] };
  const y = [0, 0, 0, 1, 0, 1, 1, 1, 1, 1];
  const shares = [
    [3.5, 1.5],
    [1.5, 3.5],
    [0.5, 2.5],
  ].map(([negatives, positives]) => [negatives / 5.5, positives / 7.5]);
  const weights = shares.map(([negative, positive]) => Math.log(positive / negative));

  test('follows the formula, with 0 for a new level, in the container that came in', async () => {
    const saved = Selection.fromJSON(JSON.parse(JSON.stringify(await new WoeEncoder().fit(X, y))));
    const rows = ['red', 'blue', null, 'green'].map((colour) => ({ colour }));
    expect(saved.transform(rows)).toEqual([...weights, 0].map((weight) => ({ colour: expect.closeTo(weight, 12) })));
  });

  test('sums to the information value, which is 0 for a constant', async () => {
    const expected = shares.reduce((total, [negative, positive], i) => total + (positive - negative) * weights[i], 0);
    const { scores } = await informationValue({ ...X, flat: y.map(() => 7) }, y);
    expect(scores).toEqual([expect.closeTo(expected, 12), 0]);
  });

  test('puts numbers beyond the training range in the outer bins', async () => {
    const x = fill(100, (i) => i);
    const selection = await new WoeEncoder({ nBins: 4 }).fit(
      { x },
      x.map((value) => value >= 50),
    );
    expect(selection.transform({ x: [-5, 500] })).toEqual(selection.transform({ x: [0, 99] }));
  });

  test("keeps a training row's own target out of its encoding", async () => {
    const { uniform } = draws(1);
    const noise = { code: fill(600, () => `level ${Math.floor(200 * uniform())}`) };
    const target = fill(600, () => Number(uniform() < 0.5));
    const aucOf = async (encoded) => (await crossValidate(new LogisticRegression(), encoded, target)).score;
    expect(await aucOf((await new WoeEncoder().fit(noise, target)).transform(noise))).toBeGreaterThan(0.75);
    expect(await aucOf(await new WoeEncoder().fitTransform(noise, target))).toBeLessThan(0.6);
    expect(await aucOf(await new Pipeline([new WoeEncoder()]).fitTransform(noise, target))).toBeLessThan(0.6);
  });
});

describe('Pipeline', () => {
  const cancer = publicTable('breast-cancer');
  const top = (selectionThreshold) => new UnivariateFeatureSelector({ selectionThreshold });

  test('gives what its steps give one after another', async () => {
    const { target, ...X } = cancer;
    const narrow = await top(3).fitTransform(await new CorrVarClus().fitTransform(X, target), target);
    const expected = await new LogisticRegression().fit(narrow, target);
    const model = await new Pipeline([new Pipeline([new CorrVarClus(), top(3)]), new LogisticRegression()]).fit(
      cancer,
      'target',
    );
    expect(model.features).toEqual(Object.keys(narrow));
    expect(model.predictProba(X)).toEqual(expected.predictProba(narrow));
    expect(model.score(cancer, 'target')).toBe(expected.score(narrow, target));
  });

  test('without a model gives one selection, which says which step dropped a column', async () => {
    const selection = await new Pipeline([new DropConstantFeatures(), top(2)]).fit(
      { flat: fill(569, () => 1), ...cancer },
      'target',
    );
    expect(selection.selected).toHaveLength(2);
    expect(selection.decisions[0].reason).toBe('DropConstantFeatures: constant');
    expect(Selection.fromJSON(JSON.parse(JSON.stringify(selection)))).toStrictEqual(selection);
  });

  test('selects inside each fold, so that noise scores as noise', async () => {
    const { normal } = draws(4);
    const [X, y] = [fill(200, () => fill(1000, normal)), fill(200, (i) => i % 2)];
    const flattered = await crossValidate(new LogisticRegression(), await top(20).fitTransform(X, y), y);
    const honest = await crossValidate(new Pipeline([top(20), new LogisticRegression()]), X, y);
    expect(flattered.score).toBeGreaterThan(0.8);
    expect(honest.score).toBeLessThan(0.62);
  });

  test('refuses a model before the last step, and groups that no step takes', async () => {
    expect(() => new Pipeline([new LogisticRegression(), top(1)])).toThrow('Only the last step');
    await expect(new Pipeline([top(1)]).fit(cancer, 'target', { groups: 'mean area' })).rejects.toThrow('`groups`');
  });
});
