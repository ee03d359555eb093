import { expect, test } from 'vitest';
import { AUCStepwiseLogit, crossValidate, LogisticRegression, Selection, Table } from '../../src/index.js';
import { draws, fill, mapColumns, publicTable } from '../support/tables.js';

const cancer = publicTable('breast-cancer');
const fit = (options, ...args) => new AUCStepwiseLogit(options).fit(...args);
const near = (values, digits = 4) => values.map((value) => expect.closeTo(value, digits));

/** The target rises with a and b and falls with c. `twin` is nearly a. */
function applicants(rows, seed) {
  const { normal } = draws(seed);
  const [a, b, c, noise] = fill(4, () => fill(rows, normal));
  const y = a.map((value, i) => Number(2 * value + 1.5 * b[i] - c[i] + 1.5 * normal() > 0));
  return { noise, a, twin: a.map((value) => value + 0.3 * normal()), b, c, y };
}
const table = applicants(800, 1);

function naiveAuc(y, scores) {
  const [negatives, positives] = [0, 1].map((label) => scores.filter((_, i) => y[i] === label));
  const wins = positives.flatMap((high) => negatives.map((low) => (Math.sign(high - low) + 1) / 2));
  return wins.reduce((a, b) => a + b) / wins.length;
}

test("finds datasci-toolkit's model, with its solver run to convergence", async () => {
  const { order, coefficients, intercept } = await fit({}, cancer, 'target');
  expect(order).toEqual(['worst perimeter', 'worst smoothness']);
  expect([...coefficients, intercept]).toEqual(near([-0.195036272539816, -67.878370019872, 30.5329220669659]));
});

test.each(['l2', 'l1'])('agrees with LogisticRegression under a strong %s penalty', async (penalty) => {
  const { order, coefficients } = await fit({ penalty, C: 0.02 }, table, 'y');
  const model = await new LogisticRegression({ penalty, C: 0.02 }).fit(Table.from(table).select(order), table.y);
  expect(coefficients).toEqual(near(model.coefficients[0]));
});

test.each(['stepwise', 'forward', 'backward'])(
  '%s finds the real columns, and meets every constraint',
  async (selectionMethod) => {
    const selected = async (options) => (await fit({ selectionMethod, ...options }, table, 'y')).selected;
    expect(await selected({})).toEqual(['a', 'b', 'c']);
    expect(await selected({ enforceCoefSign: true })).toEqual(['a', 'b']);
    expect(await selected({ maxPredictors: 2 })).toEqual(['a', 'b']);
    expect(await selected({ maxCorrelation: 0.5, keep: ['twin'] })).toEqual(['twin', 'b', 'c']);
  },
);

test('removes an initial predictor that is of no use, and logs every candidate', async () => {
  const { selected, steps, scorePath } = await fit({ initialPredictors: ['noise'] }, table, 'y');
  expect(selected).toEqual(['a', 'b', 'c']);
  const tried = steps.filter(({ round, action }) => round === 1 && action === 'add');
  expect(tried.map(({ feature }) => feature)).toEqual(['a', 'twin', 'b', 'c']);
  expect(scorePath[0]).toBeCloseTo(naiveAuc(table.y, table.a), 12);
});

test('judges on validation rows, matched by name, or across folds', async () => {
  const { y, c, b, a, ...rest } = applicants(300, 2);
  const selection = await fit({}, table, 'y', { validation: { X: { c, b, a, ...rest }, y } });
  expect(selection.scorePath.at(-1)).toBeCloseTo(naiveAuc(y, selection.predict({ c, b, a, ...rest })), 9);
  const folded = await fit({ useCv: true }, table, 'y');
  const { score } = await crossValidate(new LogisticRegression({ C: 1000 }), folded.transform(table), table.y);
  expect(folded.scorePath.at(-1)).toBeCloseTo(score, 4);
});

test('takes a whole weight as repeated rows', async () => {
  const weights = table.y.map((_, i) => i % 3);
  const repeated = await fit(
    {},
    mapColumns(table, (column) => column.flatMap((value, i) => fill(weights[i], () => value))),
    'y',
  );
  const weighted = await fit({}, table, 'y', { weights });
  expect([...weighted.coefficients, ...weighted.scorePath]).toEqual(
    near([...repeated.coefficients, ...repeated.scorePath], 6),
  );
});

test('converges on separable rows, on timestamps and past a huge outlier', async () => {
  const y = fill(200, (i) => Number(i >= 100));
  const when = fill(200, (i) => 1.7e12 + 86_400_000 * i);
  expect((await fit({}, { when }, y)).predict({ when })).toEqual(near(y, 6));
  const [plain] = (await fit({ C: 1e12 }, { a: table.a }, table.y)).coefficients;
  const stamped = await fit({}, { a: table.a.map((value) => 1.7e12 + 1e9 * value) }, table.y);
  expect(1e9 * stamped.coefficients[0]).toBeCloseTo(plain, 6);
  const spiked = await fit({ C: 1e12 }, { a: [...table.a, 1e9] }, [...table.y, 1]);
  expect(spiked.coefficients[0]).toBeCloseTo(plain, 4);
});

test('a random text column of 200 levels does not beat the real ones', async () => {
  const { uniform } = draws(3);
  const random = table.y.map(() => `level ${Math.floor(200 * uniform())}`);
  expect((await fit({}, { random, ...table }, 'y')).selected).toEqual(['a', 'b', 'c']);
});

test('predicts from text and gaps after a trip through JSON, and refuses a damaged model', async () => {
  const mixed = { grade: table.a.map((value) => (value > 0 ? 'high' : 'low')), b: table.b.with(0, null), c: table.c };
  const selection = await fit({}, mixed, table.y);
  const json = JSON.parse(JSON.stringify(selection));
  const saved = Selection.fromJSON(json);
  expect(saved.selected).toEqual(['grade', 'b', 'c']);
  expect(saved.predict(mixed)).toEqual(selection.predict(mixed));
  expect(saved.score(mixed, table.y)).toBeCloseTo(naiveAuc(table.y, saved.predict(mixed)), 12);
  const [high, unseen, low] = saved.predict({ grade: ['high', 'new', 'low'], b: [0, 0, 0], c: [null, null, null] });
  expect(high > unseen && unseen > low).toBe(true);
  expect(() => Selection.fromJSON({ ...json, inputs: [] })).toThrow('damaged');
});
