import { expect, test } from 'vitest';
import { logChiSquaredTail, logFTail } from '../src/math/tails.js';

// The figures are SciPy's `logsf`.
test.each([
  [0.001, 1, -0.02555077935595062],
  [3.84, 1, -2.9948622271800254],
  [10, 30, -0.0002262792754010985],
  [250, 200, -4.669268092868932],
  [1200, 5, -590.6867894310418],
  [100500, 1e5, -2.0260538738385794],
  [99000, 1e5, -0.012556823600440983],
  [10010000, 1e7, -4.3666900307617205],
])('the χ² tail at %d with %d degrees of freedom', (statistic, df, expected) => {
  expect(logChiSquaredTail(statistic, df) / expected).toBeCloseTo(1, 10);
});

test.each([
  [0.01, 1, 4, -0.07779307896901491],
  [24, 1, 4, -4.822096467038878],
  [1.1, 999, 1e5, -4.193538204172489],
  [3, 2, 1e9, -2.999999991],
  [0.9, 50, 3.5, -0.4434817786300281],
])('the F tail at %d with %d and %d degrees of freedom', (f, df1, df2, expected) => {
  expect(logFTail(f, df1, df2) / expected).toBeCloseTo(1, 7);
});

test('with two degrees of freedom the tails have their closed forms, far past underflow', () => {
  expect(logChiSquaredTail(1e6, 2)).toBeCloseTo(-5e5, 6);
  expect(logFTail(1e5, 2, 1e4)).toBeCloseTo(-5e3 * Math.log(21), 6);
});
