import { logBetaKernel, logGammaKernel } from './gamma.js';

const TINY = 1e-300;
const MAX_TERMS = 1e6;

/** b₀ + a₁ / (b₁ + a₂ / (b₂ + …)) by Lentz's method. */
class Fraction {
  value = TINY;
  #c = TINY;
  #d = TINY;

  constructor(first: number) {
    this.value = this.#c = first || TINY;
    this.#d = 0;
  }

  /** Takes the next a and b, and tells whether they left the value as it was. */
  settles(a: number, b: number): boolean {
    this.#d = 1 / (b + a * this.#d || TINY);
    this.#c = b + a / this.#c || TINY;
    this.value *= this.#c * this.#d;
    return Math.abs(this.#c * this.#d - 1) < 1e-15;
  }
}

const logComplement = (logP: number): number => Math.log1p(-Math.min(1, Math.exp(logP)));

function logLowerBeta(a: number, b: number, x: number, y: number): number {
  const fraction = new Fraction(1);
  for (let i = 1; i < MAX_TERMS; i++) {
    const m = i >> 1;
    if (fraction.settles(((i & 1 ? -(a + m) * (a + b + m) : m * (b - m)) * x) / ((a + i - 1) * (a + i)), 1)) break;
  }
  return logBetaKernel(a, b, x, y) - Math.log(fraction.value * a);
}

/** ln of the regularized incomplete beta function Iₓ(a, b), where y = 1 − x (DLMF 8.17.22). */
export function logIncompleteBeta(a: number, b: number, x: number, y: number): number {
  return x < (a + 1) / (a + b + 2) ? logLowerBeta(a, b, x, y) : logComplement(logLowerBeta(b, a, y, x));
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
    const fraction = new Fraction(x + 1 - a);
    for (let i = 1; i < MAX_TERMS; i++) if (fraction.settles(-i * (i - a), x + 2 * i + 1 - a)) break;
    return logGammaKernel(a, x) - Math.log(fraction.value);
  }
  let series = 1 / a;
  for (let i = 1, term = series; term > series * 1e-17; i++) {
    term *= x / (a + i);
    series += term;
  }
  return logComplement(logGammaKernel(a, x) + Math.log(series));
}
