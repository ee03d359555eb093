const HALF_LOG_TWO_PI = 0.5 * Math.log(2 * Math.PI);

/** The remainders at multiples of ½ that have been needed, since every test has such degrees of freedom. */
const atHalves: number[] = [];

/**
 * ln Γ(x) less Stirling's (x − ½) ln x − x + ½ ln 2π. Tail probabilities are written in terms of this remainder,
 * because differences of ln Γ itself lose their digits at millions of degrees of freedom.
 */
function stirlingRemainder(x: number): number {
  if (x < 15) {
    const remainder = atHalves[2 * x] ?? stirlingRemainder(x + 1) + (x + 0.5) * Math.log1p(1 / x) - 1;
    if (Number.isInteger(2 * x)) atHalves[2 * x] = remainder;
    return remainder;
  }
  const r = 1 / (x * x);
  return (1 / 12 - r * (1 / 360 - r * (1 / 1260 - r * (1 / 1680 - r / 1188)))) / x;
}

/** ln(xᵃ e⁻ˣ / Γ(a)). */
export function logGammaKernel(a: number, x: number): number {
  return a * logRatio(x, a) + (a - x) + 0.5 * Math.log(a) - HALF_LOG_TWO_PI - stirlingRemainder(a);
}

/** ln(xᵃ yᵇ / B(a, b)), where y = 1 − x. */
export function logBetaKernel(a: number, b: number, x: number, y: number): number {
  const n = a + b;
  return logGammaKernel(a, n * x) + logGammaKernel(b, n * y) - logGammaKernel(n, n);
}

function logRatio(x: number, a: number): number {
  return Math.abs(x - a) < a / 2 ? Math.log1p((x - a) / a) : Math.log(x) - Math.log(a);
}
