import { describe, expect, test } from 'vitest';
import {
  compare,
  crossValidate,
  LogisticRegression,
  Pipeline,
  UnivariateFeatureSelector,
  WoeEncoder,
} from '../../src/index.js';
import { draws, fill, publicTable } from '../support/tables.js';

const top = (selectionThreshold) => new UnivariateFeatureSelector({ selectionThreshold });
const estimator = new LogisticRegression();

describe('compare', { timeout: 60_000 }, () => {
  test('scores a selector as a pipeline would, beside everything and guessing', async () => {
    const wine = publicTable('wine');
    const result = await compare(wine, 'target', { selectors: [top(2), top(4)], estimator });
    const [two, four] = result.selectors;
    expect([two.name, four.name]).toEqual(['UnivariateFeatureSelector 1', 'UnivariateFeatureSelector 2']);
    expect(two).toMatchObject(await crossValidate(new Pipeline([top(2), estimator]), wine, 'target'));
    expect(result.everything).toMatchObject({ ...(await crossValidate(estimator, wine, 'target')), featureCount: 13 });
    expect(result.guessing.score).toBe(0.5);
    expect(two.curve.map(({ featureCount }) => featureCount)).toEqual([1, 2, 4, 8]);
    expect(two.curve[2].score).toBe(four.score);
    expect(two.chosen[0]).toEqual({ feature: 'flavanoids', share: 1 });
    expect(JSON.parse(JSON.stringify(result))).toEqual(result);
  });

  test('finds nothing in noise', async () => {
    const { normal } = draws(1);
    let total = 0;
    for (let draw = 0; draw < 8; draw++) {
      const X = fill(100, () => fill(300, normal));
      total += (
        await compare(
          X,
          fill(100, (i) => i % 2),
          { selectors: [top(10)], estimator },
        )
      ).selectors[0].score;
    }
    expect(Math.abs(total / 8 - 0.5)).toBeLessThan(0.07);
  });

  test("shows a user's selector only earlier rows, and not the time", async () => {
    const seen = [];
    const spy = {
      fit(X) {
        seen.push([X.names, Math.max(...X.values('x'))]);
        return { selected: [] };
      },
    };
    const day = fill(40, (i) => i);
    const result = await compare(
      { day, x: day },
      day.map((i) => i % 2),
      { selectors: { spy }, time: 'day', cv: 3, estimator },
    );
    expect(seen).toEqual([9, 19, 29].map((last) => [['x'], last]));
    expect(result.selectors[0]).toMatchObject({ name: 'spy', score: 0.5, featureCount: 0, curve: [] });
  });

  test('judges an encoder on encoded rows', async () => {
    const { normal } = draws(2);
    const x = fill(400, normal);
    const result = await compare(
      { x },
      x.map((value) => Math.abs(value) > 0.7),
      { selectors: [new WoeEncoder()], estimator },
    );
    expect(result.everything.score).toBeLessThan(0.65);
    expect(result.selectors[0].score).toBeGreaterThan(0.9);
  });

  test('has selectors and a model of its own', async () => {
    const { selectors } = await compare(publicTable('iris'), 'species', { cv: 2 });
    expect(selectors.map(({ name }) => name)).toContain('auto');
    for (const { score } of selectors) expect(score).toBeGreaterThan(0.85);
  });
});
