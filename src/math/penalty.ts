/** Σ strength·θ²/2 for `l2`, and Σ strength·|θ| for `l1`. */
export interface Penalty {
  readonly kind: 'l2' | 'l1';
  readonly strengths: Float64Array;
}

/** The strength that puts scikit-learn's penalty on the raw coefficient of a column that was divided by `scale`. */
export const penaltyStrength = (kind: Penalty['kind'], C: number, scale: number): number =>
  Math.min(1e300, 1 / (C * (kind === 'l2' ? scale * scale : scale)));

export function penaltyAt({ kind, strengths }: Penalty, theta: Float64Array): number {
  let total = 0;
  for (let j = 0; j < theta.length; j++)
    total += strengths[j] * (kind === 'l2' ? theta[j] ** 2 / 2 : Math.abs(theta[j]));
  return total;
}

/** `value` moved towards 0 by `amount`, but not past it. */
export const softThreshold = (value: number, amount: number): number =>
  Math.sign(value) * Math.max(0, Math.abs(value) - amount);

/** The gradient of loss plus penalty. Where |θ| has a corner, it is the subgradient nearest to 0. */
export function penalizedGradient(
  { kind, strengths }: Penalty,
  theta: Float64Array,
  ofLoss: Float64Array,
): Float64Array {
  const gradient = new Float64Array(theta.length);
  for (let j = 0; j < theta.length; j++) {
    if (kind === 'l2') gradient[j] = ofLoss[j] + strengths[j] * theta[j];
    else if (theta[j] === 0) gradient[j] = softThreshold(ofLoss[j], strengths[j]);
    else gradient[j] = ofLoss[j] + strengths[j] * Math.sign(theta[j]);
  }
  return gradient;
}
