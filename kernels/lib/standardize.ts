// How a column becomes a vector whose dot products are correlations.
//
// A scaling is f64[4]: 1 / unit, origin, offset and scale. A value x becomes ((x / unit − origin) − offset) × scale.
import { present } from './arrays';

/** Two values of a column, scaled, with 0 for a gap. */
export function standardized(x: v128, scaling: usize): v128 {
  const shifted = f64x2.sub(f64x2.mul(x, v128.load64_splat(scaling)), v128.load64_splat(scaling, 8));
  return v128.and(
    f64x2.mul(f64x2.sub(shifted, v128.load64_splat(scaling, 16)), v128.load64_splat(scaling, 24)),
    present(x),
  );
}
