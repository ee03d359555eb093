import { logBetaKernel, logGammaKernel } from './gamma.js';

const TINY = 1e-300;
const MAX_TERMS = 1e6;

/** 1 / (b₀ + a₁ / (b₁ + a₂ / (b₂ + …))) by Lentz's method. */
function continuedFraction(a: (i: number) => number, b: (i: number) => number): number {
  let value = b(0) || TINY;
  let c = value;
  let d = 0;
  for (let i = 1; i < MAX_TERMS; i++) {
    const numerator = a(i);
    const denominator = b(i);
    d = 1 / (denominator + numerator * d || TINY);
    c = denominator + numerator / c || TINY;
    value *= c * d;
    if (Math.abs(c * d - 1) < 1e-15) break;
  }
  return 1 / value;
}

const logComplement = (logP: number): number => Math.log1p(-Math.min(1, Math.exp(logP)));

/** ln of the regularized incomplete beta function Iₓ(a, b), where y = 1 − x (DLMF 8.17.22). */
export function logIncompleteBeta(a: number, b: number, x: number, y: number): number {
  const direct = (p: number, q: number, z: number, w: number): number => {
    const term = (i: number): number => {
      const m = i >> 1;
      return ((i % 2 ? -(p + m) * (p + q + m) : m * (q - m)) * z) / ((p + i - 1) * (p + i));
    };
    return logBetaKernel(p, q, z, w) + Math.log(continuedFraction(term, () => 1) / p);
  };
  return x < (a + 1) / (a + b + 2) ? direct(a, b, x, y) : logComplement(direct(b, a, y, x));
}

/** ln P(F > f), which stays informative far past where the probability itself underflows. */
export function logFTail(f: number, df1: number, df2: number): number {
  if (!(f > 0)) return 0;
  const total = df2 + df1 * f;
  if (total === Infinity) return -Infinity;
  return logIncompleteBeta(df2 / 2, df1 / 2, df2 / total, (df1 * f) / total);
}

/** ln P(χ² > statistic): the lower series near the centre, the upper continued fraction beyond (DLMF 8.7, 8.9). */
export function logChiSquaredTail(statistic: number, df: number): number {
  if (!(statistic > 0)) return 0;
  if (statistic === Infinity) return -Infinity;
  const [a, x] = [df / 2, statistic / 2];
  if (x >= a + 1) {
    const fraction = continuedFraction(
      (i) => -i * (i - a),
      (i) => x + 2 * i + 1 - a,
    );
    return logGammaKernel(a, x) + Math.log(fraction);
  }
  let series = 1 / a;
  for (let i = 1, term = series; term > series * 1e-17; i++) {
    term *= x / (a + i);
    series += term;
  }
  return logComplement(logGammaKernel(a, x) + Math.log(series));
}
