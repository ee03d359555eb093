import { type Penalty, penalizedGradient, penaltyAt } from './penalty.js';
import { addScaled, dot } from './vectors.js';

/** A smooth convex loss and its gradient. */
export type Loss = (theta: Float64Array) => { loss: number; gradient: Float64Array };

export interface Iterate {
  readonly theta: Float64Array;
  /** The largest slope that is left, in units in which the loss has the curvature 1. */
  readonly slope: number;
}

/** One step, and the change of the gradient along it. */
interface Secant {
  readonly step: Float64Array;
  readonly change: Float64Array;
  readonly product: number;
}

const MEMORY = 20;
const SUFFICIENT_DECREASE = 1e-4;
const MAX_HALVINGS = 30;

/** The inverse Hessian that the secants imply, times −gradient: Nocedal's two loops. */
function descent(gradient: Float64Array, secants: readonly Secant[], curvatures: Float64Array): Float64Array {
  const direction = gradient.map((slope) => -slope);
  const shares = new Float64Array(secants.length);
  for (let i = secants.length - 1; i >= 0; i--) {
    shares[i] = dot(secants[i].step, direction) / secants[i].product;
    addScaled(direction, -shares[i], secants[i].change);
  }
  const last = secants.at(-1);
  const scaledChange = last?.change.map((change, j) => change / curvatures[j]);
  const size = last && scaledChange ? last.product / dot(last.change, scaledChange) : 1;
  for (let j = 0; j < direction.length; j++) direction[j] *= size / curvatures[j];
  for (const [i, { step, change, product }] of secants.entries()) {
    addScaled(direction, shares[i] - dot(change, direction) / product, step);
  }
  return direction;
}

/**
 * Minimizes loss plus penalty by L-BFGS from 0, until the caller stops or rounding does. `curvatures` is about the
 * diagonal of the loss's Hessian. Under `l1` a step stays in its orthant, and ends at 0 in any parameter that would
 * leave it (OWL-QN: Andrew and Gao, 2007).
 */
export function* quasiNewton(lossAt: Loss, penalty: Penalty, curvatures: Float64Array): Generator<Iterate> {
  const { kind, strengths } = penalty;
  const diagonal = curvatures.map((curvature, j) => curvature + (kind === 'l2' ? strengths[j] : 0));
  const evaluate = (theta: Float64Array) => {
    const { loss, gradient: ofLoss } = lossAt(theta);
    const gradient = penalizedGradient(penalty, theta, ofLoss);
    return { theta, value: loss + penaltyAt(penalty, theta), gradient, smooth: kind === 'l2' ? gradient : ofLoss };
  };
  const secants: Secant[] = [];
  let here = evaluate(new Float64Array(curvatures.length));
  for (;;) {
    const { theta, value, gradient, smooth } = here;
    yield {
      theta,
      slope: gradient.reduce((most, slope, j) => Math.max(most, Math.abs(slope) / Math.sqrt(diagonal[j])), 0),
    };
    const direction = descent(gradient, secants, diagonal);
    const inOrthant = (wanted: number, j: number): number =>
      kind === 'l2' || strengths[j] === 0 || wanted * (theta[j] || -gradient[j]) > 0 ? wanted : 0;
    let step: Float64Array | undefined;
    for (let halvings = 0; !step && halvings < MAX_HALVINGS; halvings++) {
      here = evaluate(theta.map((start, j) => inOrthant(start + direction[j] / 2 ** halvings, j)));
      const tried = addScaled(here.theta.slice(), -1, theta);
      if (here.value < value + SUFFICIENT_DECREASE * Math.min(0, dot(gradient, tried))) step = tried;
    }
    if (!step) return;
    // A parameter that is held at 0 says nothing about the curvature among the others.
    const change = here.smooth.map((slope, j) => (step[j] === 0 ? 0 : slope - smooth[j]));
    const product = dot(step, change);
    if (product > 0) secants.push({ step, change, product });
    if (secants.length > MEMORY) secants.shift();
  }
}
