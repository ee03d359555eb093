import { expect, test } from 'vitest';
import { VifSelector } from '../../src/index.js';
import { closeTo } from '../support/conformance.js';
import { draws, factorTable, fill, publicTable } from '../support/tables.js';

const steps = ({ decisions }) =>
  decisions
    .filter(({ step }) => step)
    .sort((a, b) => a.step - b.step)
    .map(({ feature, vif }) => [feature, vif]);
const { normal } = draws(1);
const [a, b, c] = fill(3, () => fill(100, normal));

test("it drops what a loop over statsmodels' variance_inflation_factor does on breast-cancer", async () => {
  expect(steps(await new VifSelector().fit(publicTable('breast-cancer'), 'target'))).toEqual(
    closeTo([
      ['mean radius', 3806.115296],
      ['worst radius', 616.3508615],
      ['mean perimeter', 325.641312],
      ['worst perimeter', 123.2578109],
      ['mean concavity', 64.65479585],
      ['radius error', 35.61751844],
      ['worst compactness', 33.96063881],
      ['worst concave points', 30.59665536],
      ['mean area', 25.3878297],
      ['mean compactness', 18.84320849],
      ['worst texture', 17.23237619],
      ['area error', 16.33380648],
      ['worst concavity', 15.51066147],
    ]),
  );
});

test('of an exact dependency the last column goes, unless it is to be kept', async () => {
  const X = { a, b, total: a.map((value, i) => 1e9 + value + b[i]), c };
  expect(steps(await new VifSelector().fit(X))).toEqual([['total', Infinity]]);
  expect((await new VifSelector({ keep: ['total'] }).fit(X)).dropped).toEqual(['b']);
});

test('a nearly exact copy leaves the other factors exact', async () => {
  const vifs = async (X) => (await new VifSelector({ keep: ['c'] }).fit(X)).decisions.slice(0, 3).map(({ vif }) => vif);
  expect(await vifs({ a, b, c, copy: c.map((value) => value + 2e-6 * normal()) })).toEqual(
    (await vifs({ a, b, c })).map((vif) => expect.closeTo(vif, 5)),
  );
});

test('with more columns than rows, what stays is under the threshold', async () => {
  const table = factorTable(30, 200, 4);
  const selection = await new VifSelector().fit(table);
  expect(selection.selected.length).toBeGreaterThan(5);
  expect((await new VifSelector().fit(selection.transform(table))).dropped).toEqual([]);
});
