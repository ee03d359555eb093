import { choleskySolver } from './cholesky.js';
import { type Penalty, penalizedGradient, penaltyAt, softThreshold } from './penalty.js';
import { addScaled } from './vectors.js';

/** A convex loss near a point. `hessian` goes row by row, and only its lower triangle counts. */
export interface Expansion {
  readonly theta: Float64Array;
  readonly loss: number;
  readonly gradient: Float64Array;
  readonly hessian: Float64Array;
}

/** Expands the loss at `theta`. The first `rows` rows of the Hessian are taken from `known`, not computed. */
export type Expand = (theta: Float64Array, known: Float64Array, rows: number) => Expansion;

const MAX_STEPS = 200;
const MAX_SWEEPS = 2000;
const MAX_HALVINGS = 50;
/** After a step that is shorter than this, and well shorter than the last, the old Hessian serves about as well. */
const SHORT_STEP = 0.05;

function ridgeStep({ theta, gradient, hessian }: Expansion, penalty: Penalty): Float64Array {
  const d = theta.length;
  const penalized = hessian.slice();
  for (let j = 0; j < d; j++) penalized[j * d + j] += penalty.strengths[j];
  return choleskySolver(penalized)(penalizedGradient(penalty, theta, gradient)).map((value) => -value);
}

/** Coordinate descent on the quadratic model plus the L1 penalty. */
function lassoStep({ theta, gradient, hessian }: Expansion, { strengths }: Penalty): Float64Array {
  const d = theta.length;
  const [moved, slopes] = [theta.slice(), gradient.slice()];
  for (let sweep = 0, first = 0, gain = Infinity; sweep < MAX_SWEEPS && gain > 1e-12 * first; sweep++) {
    gain = 0;
    for (let j = 0; j < d; j++) {
      const curvature = hessian[j * d + j];
      if (!(curvature > 0)) continue;
      const best = softThreshold(moved[j] * curvature - slopes[j], strengths[j]) / curvature;
      const change = best - moved[j];
      moved[j] = best;
      gain += curvature * change * change;
      for (let i = 0; i < d; i++) slopes[i] += change * hessian[Math.max(i, j) * d + Math.min(i, j)];
    }
    first ||= gain;
  }
  return addScaled(moved, -1, theta);
}

/** √(sᵀHs / H₀₀). With the intercept first, that is how far the step moves the log odds of a typical row. */
function stepLength(step: Float64Array, hessian: Float64Array): number {
  const d = step.length;
  let form = 0;
  for (let i = 0; i < d; i++) {
    for (let j = 0; j <= i; j++) form += (i === j ? 1 : 2) * step[i] * step[j] * hessian[i * d + j];
  }
  return Math.sqrt(Math.max(0, form) / hessian[0]);
}

/**
 * Minimizes loss plus penalty by Newton's method with step halving, until a step is shorter than `tolerance`. The
 * result's `theta` includes that last step, and the rest of it is from just before.
 */
export function newton(expand: Expand, start: Expansion, penalty: Penalty, tolerance: number): Expansion {
  const objective = ({ loss, theta }: Expansion): number => loss + penaltyAt(penalty, theta);
  let [here, previous] = [start, Infinity];
  for (let steps = 0; steps < MAX_STEPS; steps++) {
    const { theta, hessian } = here;
    const step = penalty.kind === 'l2' ? ridgeStep(here, penalty) : lassoStep(here, penalty);
    const length = stepLength(step, hessian);
    const along = (share: number): Float64Array => addScaled(theta.slice(), share, step);
    if (!(length > tolerance)) return { ...here, theta: along(1) };
    const rows = length < Math.min(SHORT_STEP, previous / 4) ? theta.length : 0;
    // Near the minimum, a true gain can be below the rounding of the sum.
    const ceiling = objective(here) * (1 + 1e-13) + 1e-11;
    let next = expand(along(1), hessian, rows);
    for (let halvings = 1; !(objective(next) <= ceiling); halvings++) {
      if (halvings > MAX_HALVINGS) return here;
      next = expand(along(2 ** -halvings), hessian, 0);
    }
    [here, previous] = [next, length];
  }
  return here;
}
