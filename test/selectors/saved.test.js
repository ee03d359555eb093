import { readdirSync, readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { FeatsiftError, Selection, UnivariateFeatureSelector } from '../../src/index.js';
import { readTable } from '../../src/node/index.js';
import { methods } from '../support/conformance.js';

// These were saved from examples/loans.csv in format version 1. They are never written again.
const FOLDER = 'test/fixtures/selections/v1';
const names = readdirSync(FOLDER).map((file) => file.replace('.json', ''));
const saved = (name) => JSON.parse(readFileSync(`${FOLDER}/${name}.json`, 'utf8'));
const loans = await readTable('examples/loans.csv');

test('every selector has a file', () => {
  const selectors = methods.filter(({ kind }) => kind === 'selector').map(({ name }) => name);
  expect(names.toSorted()).toEqual([...selectors, 'Pipeline'].sort());
});

describe.each(names)('a version 1 file of %s', (name) => {
  test('opens whole, and selects its columns', () => {
    const selection = Selection.fromJSON(saved(name));
    expect(JSON.parse(JSON.stringify(selection))).toEqual(saved(name));
    expect(selection.transform(loans).names).toEqual(saved(name).selected);
  });

  test('with any field damaged either opens or is refused with a message', async () => {
    const fields = fc.constantFrom(...Object.keys(saved(name)));
    const damage = (field, value) => {
      try {
        Selection.fromJSON({ ...saved(name), [field]: value });
      } catch (error) {
        expect(error).toBeInstanceOf(FeatsiftError);
      }
    };
    await fc.assert(fc.property(fields, fc.jsonValue({ maxDepth: 2 }), damage), { seed: 1, numRuns: 60 });
  });
});

test('a saved logit predicts by its coefficients', () => {
  const { order, coefficients, intercept, inputs } = saved('AUCStepwiseLogit');
  const [row] = loans.toRecords();
  const slot = (cell, { levels, cuts }) => levels?.indexOf(cell) ?? cuts.filter((cut) => cut <= cell).length;
  const value = (name, input) => (input.weights ? input.weights[slot(row[name], input)] : row[name]);
  const odds = order.reduce((sum, name, j) => sum + coefficients[j] * value(name, inputs[j]), intercept);
  expect(Selection.fromJSON(saved('AUCStepwiseLogit')).predict([row])[0]).toBeCloseTo(1 / (1 + Math.exp(-odds)), 12);
});

test.each([
  ['a newer version', { version: 2 }, /version 2.*Upgrade/],
  ['another format', { format: 'model' }, /not a saved featsift selection/],
  ['a missing field', { columns: undefined }, /damaged: columns is missing/],
  ['a list that was edited', { selected: ['age'] }, /damaged: selected does not agree/],
])('%s is refused', (_, change, message) => {
  expect(() => Selection.fromJSON({ ...saved('VifSelector'), ...change })).toThrow(message);
});

test('an infinite score comes back as a number, and a column called Infinity as text', async () => {
  const y = [0, 0, 0, 1, 1, 1];
  const selector = new UnivariateFeatureSelector({ featureType: 'continuous' });
  const { decisions } = Selection.fromJSON(JSON.parse(JSON.stringify(await selector.fit({ Infinity: y }, y))));
  expect(decisions[0]).toMatchObject({ feature: 'Infinity', score: Infinity });
});
