import { expect, test } from 'vitest';
import { combinedP, inSequence, permutationP } from '../../src/evaluation/permutation-test.js';
import { draws, fill } from '../support/tables.js';

const DRAWS = 200;
const { uniform, normal } = draws(1);

/** 5% of 200 draws is 10, and more than 18 happens in fewer than 1 of 100 tries. */
const alarms = (draw) => fill(DRAWS, () => permutationP(...draw(), uniform)).filter((p) => p <= 0.05).length;
const numbers = (values) => Float64Array.from(values);

test('independent rows raise false alarms at the stated rate', () => {
  expect(alarms(() => [{ y: numbers(fill(20, normal)) }, numbers(fill(20, normal))])).toBeLessThanOrEqual(18);
}, 60_000);

test('rows that repeat within groups raise no more', () => {
  const group = fill(32, (i) => i % 8);
  const byGroup = () => {
    const levels = fill(8, normal);
    return numbers(group.map((g) => levels[g] + 0.1 * normal()));
  };
  const groups = { name: 'g', type: 'number', values: numbers(group) };
  expect(alarms(() => [{ y: byGroup(), groups }, byGroup()])).toBeLessThanOrEqual(18);
}, 60_000);

test('series that change slowly raise no more', () => {
  const series = () => {
    let level = normal();
    return numbers(
      fill(50, () => {
        level = 0.8 * level + 0.6 * normal();
        return level;
      }),
    );
  };
  expect(alarms(() => [{ y: series(), time: numbers(fill(50, (i) => i)) }, series()])).toBeLessThanOrEqual(18);
}, 60_000);

test('a perfect prediction gets the least p-value, and a constant one a half', () => {
  const y = numbers(fill(30, normal));
  expect(permutationP({ y }, y, uniform)).toBe(0.001);
  expect(
    permutationP(
      { y },
      y.map(() => 0.1),
      uniform,
    ),
  ).toBe(0.5);
});

test('in sequence, no fold trains on rows that a later one tests', () => {
  const folds = [0, 1, 2].map((i) => ({ train: [0, 1, 2].filter((row) => row !== i), test: [i] }));
  expect(inSequence(folds).map(({ train }) => train)).toEqual([[], [0], [0, 1]]);
});

test("two p-values with product q combine to Fisher's q(1 − ln q)", () => {
  expect(combinedP([0.1, 0.2])).toBeCloseTo(0.02 * (1 - Math.log(0.02)), 12);
});
