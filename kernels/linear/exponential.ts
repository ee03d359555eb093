// The exponential function on vectors.

// V8 rebuilds a vector constant at each use, but loads one from memory in a single instruction.
const CONSTANTS = memory.data<f64>([
  // The least exponent, 1/ln 2, a number that leaves the exponent's bits at the end of a sum, and ln 2 in two parts.
  -700,
  Math.LOG2E,
  6755399441056767,
  0.6931471803691238,
  1.9082149292705877e-10,
  // 1/0! to 1/12!
  1,
  1,
  0.5,
  0.16666666666666666,
  0.041666666666666664,
  0.008333333333333333,
  0.001388888888888889,
  1.984126984126984e-4,
  2.48015873015873e-5,
  2.7557319223985893e-6,
  2.755731922398589e-7,
  2.505210838544172e-8,
  2.08767569878681e-9,
]);

function constant(i: i32): v128 {
  return v128.load64_splat(CONSTANTS + (usize(i) << 3));
}

export function one(): v128 {
  return constant(5);
}

/** Terms i to i + 3 of the exponential series, over rⁱ. */
function cubic(i: i32, r: v128, square: v128): v128 {
  const low = f64x2.add(constant(5 + i), f64x2.mul(constant(6 + i), r));
  const high = f64x2.add(constant(7 + i), f64x2.mul(constant(8 + i), r));
  return f64x2.add(low, f64x2.mul(high, square));
}

/** Writes e^−|x| = 2ᵏ·eʳ, with |r| ≤ ½ ln 2, where the series is right to rounding after 13 terms. */
export function decay(values: usize, count: i32, out: usize): void {
  for (let i: usize = 0; i < usize(count) << 3; i += 16) {
    const x = f64x2.pmax(f64x2.neg(f64x2.abs(v128.load(values + i))), constant(0));
    const biased = f64x2.add(f64x2.mul(x, constant(1)), constant(2));
    const k = f64x2.sub(biased, constant(2));
    const r = f64x2.sub(f64x2.sub(x, f64x2.mul(k, constant(3))), f64x2.mul(k, constant(4)));
    const square = f64x2.mul(r, r);
    const fourth = f64x2.mul(square, square);
    let series = f64x2.add(inline.always(cubic(8, r, square)), f64x2.mul(constant(17), fourth));
    series = f64x2.add(inline.always(cubic(4, r, square)), f64x2.mul(series, fourth));
    series = f64x2.add(inline.always(cubic(0, r, square)), f64x2.mul(series, fourth));
    v128.store(out + i, f64x2.mul(series, i64x2.shl(biased, 52)));
  }
}
