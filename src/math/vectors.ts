export function dot(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let total = 0;
  for (let i = 0; i < a.length; i++) total += a[i] * b[i];
  return total;
}

/** Adds `factor` times `values` to `target`, in place. */
export function addScaled(target: Float64Array, factor: number, values: ArrayLike<number>): Float64Array {
  for (let i = 0; i < target.length; i++) target[i] += factor * values[i];
  return target;
}

/** The mean, as its distance from the first value plus that value, which is exact for a constant. */
export function weightedMean(values: ArrayLike<number>, weights?: ArrayLike<number>): number {
  let total = 0;
  let weight = 0;
  for (let i = 0; i < values.length; i++) {
    const share = weights ? weights[i] : 1;
    total += share * (values[i] - values[0]);
    weight += share;
  }
  return values[0] + total / weight;
}

/** The mean squared deviation. */
export function weightedVariance(values: Float64Array, weights?: ArrayLike<number>): number {
  const centre = weightedMean(values, weights);
  return weightedMean(
    values.map((value) => (value - centre) ** 2),
    weights,
  );
}
