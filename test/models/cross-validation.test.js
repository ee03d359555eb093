// The fold scores are those of scikit-learn's cross_val_score.
import { expect, test } from 'vitest';
import { crossValidate, LinearRegression, LogisticRegression } from '../../src/index.js';
import { fill, mapColumns, publicTable } from '../support/tables.js';

const near = (values, digits = 6) => values.map((value) => expect.closeTo(value, digits));
const diabetes = publicTable('diabetes');
const foldScores = async (...args) => (await crossValidate(...args)).foldScores;

/** The positions of the rows on each side of each fold, as a user's model sees them. */
async function sidesOf(columns, y, options) {
  const folds = [];
  const spy = {
    fit: (training) => ({
      predict(rows) {
        folds.push({ train: training.values('row'), test: rows.values('row') });
        return fill(rows.numRows, () => y[0]);
      },
    }),
  };
  await crossValidate(spy, { ...columns, row: fill(y.length, (i) => i) }, y, { scoring: () => 0, ...options });
  return folds;
}

test('unshuffled folds are KFold, GroupKFold and TimeSeriesSplit', async () => {
  const run = (table, options) =>
    foldScores(new LinearRegression(), table, 'target', { cv: 3, shuffle: false, ...options });
  expect(await run(diabetes)).toEqual(near([0.46930418, 0.48725261, 0.50954961]));
  expect(await run(diabetes, { groups: fill(442, (i) => i ** 2 % 23) })).toEqual(
    near([0.51097591, 0.40213792, 0.43822101]),
  );
  const reversed = mapColumns({ ...diabetes, day: fill(442, (i) => i) }, (column) => column.toReversed());
  expect(await run(reversed, { time: 'day', scoring: 'neg_mean_squared_error' })).toEqual(
    near([-3509.3042, -3119.6324, -2732.3884], 3),
  );
});

test.each([
  ['roc_auc', [0.86060236, 0.89318274, 0.8688709, 0.96181961]],
  ['accuracy', [0.75757576, 0.81818182, 0.71875, 0.875]],
  ['balanced_accuracy', [0.78205128, 0.84401709, 0.74297924, 0.88888889]],
])("%s over unshuffled stratified folds is scikit-learn's", async (scoring, expected) => {
  const { sepal_length, sepal_width, species } = mapColumns(publicTable('iris'), (column) => column.slice(20));
  const options = { cv: 4, shuffle: false, scoring };
  expect(await foldScores(new LogisticRegression(), { sepal_length, sepal_width }, species, options)).toEqual(
    near(expected),
  );
});

test('shuffled folds of a sorted file test each row once, and share out a rare class', async () => {
  const y = fill(100, (i) => Number(i >= 90));
  const folds = await sidesOf({}, y);
  expect(folds.flatMap(({ test }) => test).sort((a, b) => a - b)).toEqual(fill(100, (i) => i));
  expect(folds.map(({ test }) => test.filter((row) => y[row]).length)).toEqual([2, 2, 2, 2, 2]);
});

test('no customer and no later day is on both sides', async () => {
  const columns = { customer: fill(240, (i) => `c${(i * 7) % 30}`), day: fill(240, (i) => (i * 11) % 17) };
  const y = fill(240, (i) => i % 2);
  for (const time of [undefined, 'day']) {
    const folds = await sidesOf(columns, y, { groups: 'customer', time });
    expect(folds).toHaveLength(5);
    for (const { train, test } of folds) {
      const of = (name, rows) => rows.map((row) => columns[name][row]);
      expect(of('customer', test).filter((customer) => of('customer', train).includes(customer))).toEqual([]);
      if (time) expect(Math.max(...of('day', train))).toBeLessThan(Math.min(...of('day', test)));
    }
  }
});

test('given folds count the rows of the whole table, and may not overlap', async () => {
  const y = [0.5, null, 1.5, 2.5, 3.5, 4.5];
  expect(await sidesOf({}, y, { cv: [{ train: [0, 1, 2], test: [4, 5] }] })).toEqual([{ train: [0, 2], test: [4, 5] }]);
  await expect(sidesOf({}, y, { cv: [{ train: [0, 2], test: [2] }] })).rejects.toThrow('both train and test');
  await expect(sidesOf({}, y, { cv: 6 })).rejects.toThrow('6 folds cannot be made from 5 rows');
});

test("a user's model is judged by its probabilities, in the order of its own classes", async () => {
  const x = fill(40, (i) => i / 40);
  const model = {
    classes: ['yes', 'no'],
    predict: () => [],
    predictProba: (X) => X.values('x').map((p) => [p, 1 - p]),
  };
  const y = x.map((value) => (value > 0.5 ? 'yes' : 'no'));
  expect((await crossValidate({ fit: () => model }, { x }, y)).score).toBe(1);
  await expect(crossValidate({ fit: () => ({ predict: () => [] }) }, { x }, y)).rejects.toThrow('one for each row');
});
