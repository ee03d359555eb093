import * as fc from 'fast-check';
import { draws, fill } from './tables.js';

/** Ways in which real columns are awkward, each a function of a well-behaved value. */
const DISTORTIONS = {
  plain: (value) => value,
  tied: (value) => Math.round(value) + 0,
  binary: (value) => Number(value > 0.7),
  mostlyZero: (value) => Math.max(0, value - 0.8),
  heavy: (value) => Math.sinh(5 * value),
  stamp: (value) => 1.7e12 + Math.round(1000 * value),
  tiny: (value) => value * 1e-90,
  outlier: (value, i) => (i === 0 ? 1e9 : value),
  lateOutlier: (value, i, rows) => (i === rows - 2 ? -1e7 : value),
  drifting: (value, i, rows) => (i < rows / 2 ? value / 100 : value),
  constant: () => 0.1,
};

/** Lists of awkward columns on two hidden factors, in sizes that fill no tile. */
export const awkwardColumns = ({ rows, columns, gaps = [0, 0, 0.05, 0.5] }) =>
  fc
    .record({
      n: fc.integer({ min: rows[0], max: rows[1] }),
      seed: fc.nat(),
      share: fc.constantFrom(...gaps),
      kinds: fc.array(fc.constantFrom(...Object.keys(DISTORTIONS)), {
        minLength: columns[0],
        maxLength: columns[1],
        size: 'max',
      }),
    })
    .map(({ n, seed, share, kinds }) => {
      const { uniform, normal } = draws(seed);
      const factors = fill(2, () => fill(n, normal));
      return kinds.map((kind, j) => {
        const [noise, sign, missing] = [uniform(), uniform() < 0.5 ? -1 : 1, j % 3 ? share : 0];
        const gap = () => [Number.NaN, Infinity, -Infinity][Math.floor(3 * uniform())];
        return factors[j % 2].map((value, i) =>
          uniform() < missing ? gap() : DISTORTIONS[kind](sign * value + noise * normal(), i, n),
        );
      });
    });

export const named = (columns) => Object.fromEntries(columns.map((column, j) => [`c${j}`, column]));

/** Checks a property on the same inputs in every run. */
export const holds = (numRuns, ...parts) => fc.assert(fc.property(...parts), { seed: 1, numRuns, endOnFailure: true });
