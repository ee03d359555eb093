import type { Moments } from '../../../math/moments.js';

/** What `kernels/lib/standardize.ts` needs to centre a column and take its sum of squares to 1. */
export function scalingOf({ origin, offset, squares, unit = 1 }: Moments): Float64Array {
  return Float64Array.of(1 / unit, origin, offset, squares > 0 ? 1 / Math.sqrt(squares) : 0);
}
