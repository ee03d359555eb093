import { expect, test } from 'vitest';
import { LinearRegression, RecursiveFeatureElimination } from '../../src/index.js';
import { FLAGS, flagsAmongNoise } from '../support/flags.js';
import { draws, fill, publicTable } from '../support/tables.js';

test.each(['classes', 'number'])('it finds three 0/1 columns among continuous noise, for %s', async (kind) => {
  const table = flagsAmongNoise(1, kind);
  expect((await new RecursiveFeatureElimination().fit(table, 'y')).selected).toEqual(FLAGS);
  expect((await new RecursiveFeatureElimination({ maxFeatures: 3 }).fit(table, 'y')).selected).toEqual(FLAGS);
});

// From scikit-learn 1.9's RFE and RFECV, with LinearRegression on standardized columns.
test("a linear model eliminates in scikit-learn's order", async () => {
  const selector = new RecursiveFeatureElimination({ estimator: new LinearRegression(), maxFeatures: 1 });
  const { decisions } = await selector.fit(publicTable('diabetes'), 'target');
  expect(decisions.map(({ rank }) => rank)).toEqual([10, 6, 1, 5, 3, 4, 8, 7, 2, 9]);
});

test("cross-validation gives scikit-learn's scores and choice", async () => {
  const selector = new RecursiveFeatureElimination({ estimator: new LinearRegression(), step: 2, shuffle: false });
  const { curve, selected } = await selector.fit(publicTable('diabetes'), 'target');
  expect(curve.map(({ featureCount }) => featureCount)).toEqual([1, 2, 4, 6, 8, 10]);
  expect(curve.map(({ score }) => score)).toEqual(
    [0.3244473, 0.4433058, 0.4604294, 0.4842654, 0.4880681, 0.4823164].map((score) => expect.closeTo(score, 6)),
  );
  expect(selected).toEqual(['sex', 'bmi', 'bp', 's1', 's2', 's3', 's4', 's5']);
});

/** A user's model that values later columns more, and records how many it was given. */
function recorder() {
  const counts = [];
  const fit = (X) => {
    counts.push(X.names.length);
    return { predict: (rows) => fill(rows.numRows, () => 0), featureImportances: () => X.names.map((_, j) => j) };
  };
  return { counts, fit };
}

const wide = fill(20, (row) => fill(30, (j) => row * j));
const target = fill(20, (row) => row / 3);

test.each([
  [{ step: 7, maxFeatures: 5 }, [30, 23, 16, 9, 5]],
  [{ step: 0.2, maxFeatures: 10 }, [30, 24, 18, 12, 10]],
  [{ maxFeatures: 17 }, [30, 27, 25, 23, 21, 19, 18, 17]],
  [{ maxFeatures: 99 }, [30]],
])('with %o the models have %j columns', async (options, counts) => {
  const estimator = recorder();
  const { selected } = await new RecursiveFeatureElimination({ ...options, estimator }).fit(wide, target);
  expect(estimator.counts).toEqual(counts);
  expect(selected).toHaveLength(counts.at(-1));
});

test('columns in keep count towards maxFeatures', async () => {
  const selector = new RecursiveFeatureElimination({ estimator: recorder(), maxFeatures: 2, keep: ['x0'] });
  expect((await selector.fit(wide, target)).selected).toEqual(['x0', 'x29']);
});

test('among equal scores it takes the fewest columns that minFeatures allows', async () => {
  const selector = new RecursiveFeatureElimination({ estimator: recorder(), minFeatures: 2 });
  expect((await selector.fit(wide, target)).order).toEqual(['x29', 'x28']);
});

test('the scores on a wide table of noise are those of guessing', async () => {
  const { uniform } = draws(2);
  const X = fill(100, () => fill(200, uniform));
  const { curve } = await new RecursiveFeatureElimination({ step: 0.1 }).fit(
    X,
    fill(100, (row) => row % 2),
  );
  expect(Math.max(...curve.map(({ score }) => score))).toBeLessThan(0.68);
});

test('a model without importances and a step between whole numbers are refused', async () => {
  const estimator = { fit: () => ({ predict: () => [] }) };
  await expect(new RecursiveFeatureElimination({ estimator }).fit(wide, target)).rejects.toThrow('featureImportances');
  expect(() => new RecursiveFeatureElimination({ step: 1.5 })).toThrow('`step`');
});
