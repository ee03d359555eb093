import type { Workspace } from '../../compute/kernel.js';
import type { Exports } from '../../generated/linear.kernel.js';
import { choleskySolver } from '../../math/cholesky.js';
import type { Curvature, Loss, Metric } from '../../math/quasi-newton.js';
import type { Examples } from '../examples.js';
import type { Design } from './design.js';
import { putPadded } from './layout.js';

/** With more columns, a Hessian takes too much memory, and holds the thread for too long. */
const MAX_HESSIAN = 1000;
/** Keeps the Hessian invertible where columns depend on each other or every row is certain, as a share of its diagonal. */
const RIDGE = 1e-9;

/**
 * The log loss in `sets` sets of parameters: one for two classes, and else one for each class. `strengths` are those of
 * an `l2` penalty, for the metric.
 */
export function logLoss(
  space: Workspace<Exports>,
  design: Design,
  examples: Examples,
  sets: number,
  strengths: Float64Array,
): { lossAt: Loss; better: Curvature['better'] } {
  const { kernel } = space;
  const [n, width] = [examples.y.length, design.terms.length];
  const address = design.load(space, examples.features);
  const [y, weights] = [putPadded(space, examples.y), putPadded(space, examples.weights)];
  const d = 1 + examples.features.columns.filter(({ type }) => type !== 'category').length;

  const lossAt: Loss = (parameters) =>
    space.scoped(() => {
      const [theta, gradient] = [space.put(parameters), space.zeros(Float64Array, sets * width)];
      const loss =
        sets === 1
          ? kernel.logLoss(address, y, weights, theta, gradient, 0, width)
          : kernel.softmaxLoss(address, y, weights, sets, width, theta, gradient);
      return { loss, gradient: space.view(Float64Array, gradient, sets * width).slice() };
    });

  /** From the Hessian of two classes in the intercept and the numbers, times `factor`. Indicators keep the plain metric. */
  const metricAt = (theta: Float64Array, factor: number, plain: Metric): Metric =>
    space.scoped(() => {
      const [gradient, sums] = [space.zeros(Float64Array, width), space.zeros(Float64Array, d * d)];
      kernel.logLoss(address, y, weights, space.put(theta), gradient, sums, 0);
      const hessian = space.view(Float64Array, sums, d * d).map((value) => value * factor);
      for (let j = 0; j < d; j++) hessian[j * d + j] += RIDGE * hessian[j * d + j] + strengths[j];
      const solve = choleskySolver(hessian);
      return (vector) => {
        const result = plain(vector);
        for (let from = 0; from < vector.length; from += width)
          result.set(solve(vector.subarray(from, from + d)), from);
        return result;
      };
    });

  // More classes share the Hessian that each has at 0.
  let shared: Metric | undefined;
  function near(theta: Float64Array, plain: Metric): Metric | undefined {
    if (sets === 1) return metricAt(theta, 1, plain);
    if (shared) return undefined;
    shared = metricAt(new Float64Array(width), 4 / sets, plain);
    return shared;
  }
  const cost = (d / 8 + (d * d) / n) / sets;
  return { lossAt, better: d <= Math.min(MAX_HESSIAN, n / 4) ? { cost, near } : undefined };
}
