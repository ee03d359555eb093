// A kernel that imports this file is built twice: with relaxed SIMD, and without it for the engines that lack it.

/** a × b + c, in one instruction where the processor has it. The last bit can therefore differ between machines. */
export function multiplyAdd(a: v128, b: v128, c: v128): v128 {
  if (ASC_FEATURE_RELAXED_SIMD) return f64x2.relaxed_madd(a, b, c);
  return f64x2.add(f64x2.mul(a, b), c);
}
