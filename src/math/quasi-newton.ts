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

/** Multiplies a vector by about the inverse of the Hessian of loss plus penalty, and gives a new one. */
export type Metric = (vector: Float64Array) => Float64Array;

/** What is known of the loss's Hessian. */
export interface Curvature {
  /** About its diagonal, at 0. */
  readonly diagonal: Float64Array;
  /** Finds a better metric near a point, which starts from the `plain` one. It takes as long as `cost` gradients. */
  readonly better?: { readonly cost: number; near(theta: Float64Array, plain: Metric): Metric | undefined };
}

const MEMORY = 20;
const SUFFICIENT_DECREASE = 1e-4;
const MAX_HALVINGS = 30;
/** While the slope falls by this factor in each step, no better metric is worth its cost. */
const BRISK = 2.5;

/** The inverse Hessian that the secants imply, times −gradient: Nocedal's two loops. */
function descent(gradient: Float64Array, secants: readonly Secant[], metric: Metric): Float64Array {
  const rest = addScaled(new Float64Array(gradient.length), -1, gradient);
  const shares = new Float64Array(secants.length);
  for (let i = secants.length - 1; i >= 0; i--) {
    shares[i] = dot(secants[i].step, rest) / secants[i].product;
    addScaled(rest, -shares[i], secants[i].change);
  }
  const last = secants.at(-1);
  const size = last ? last.product / dot(last.change, metric(last.change)) : 1;
  const direction = addScaled(new Float64Array(rest.length), size, metric(rest));
  for (const [i, { step, change, product }] of secants.entries()) {
    addScaled(direction, shares[i] - dot(change, direction) / product, step);
  }
  return direction;
}

function quotients(vector: Float64Array, divisors: Float64Array): Float64Array {
  const result = new Float64Array(vector.length);
  for (let j = 0; j < result.length; j++) result[j] = vector[j] / divisors[j];
  return result;
}

function steepest(gradient: Float64Array, diagonal: Float64Array): number {
  let most = 0;
  for (let j = 0; j < gradient.length; j++) most = Math.max(most, Math.abs(gradient[j]) / Math.sqrt(diagonal[j]));
  return most;
}

/**
 * Minimizes loss plus penalty by L-BFGS from 0, until the caller stops or rounding does. It takes a better metric
 * whenever slow steps have cost as much as that does. Under `l1` it takes none: a step stays in its orthant, and ends
 * at 0 in any parameter that would leave it (OWL-QN: Andrew and Gao, 2007).
 */
export function* quasiNewton(lossAt: Loss, penalty: Penalty, curvature: Curvature): Generator<Iterate> {
  const { kind, strengths } = penalty;
  const diagonal = addScaled(curvature.diagonal.slice(), Number(kind === 'l2'), strengths);
  const better = kind === 'l2' ? curvature.better : undefined;
  const plain: Metric = (vector) => quotients(vector, diagonal);
  const evaluate = (theta: Float64Array) => {
    const { loss, gradient: ofLoss } = lossAt(theta);
    const gradient = penalizedGradient(penalty, theta, ofLoss);
    return { theta, value: loss + penaltyAt(penalty, theta), gradient, smooth: kind === 'l2' ? gradient : ofLoss };
  };
  let secants: Secant[] = [];
  let here = evaluate(new Float64Array(diagonal.length));
  let metric = plain;
  for (let slowSteps = 0, before = Infinity; ;) {
    const { theta, value, gradient, smooth } = here;
    const slope = steepest(gradient, diagonal);
    yield { theta, slope };
    if (slope * BRISK > before) slowSteps++;
    before = slope;
    const found = better && slowSteps >= better.cost ? better.near(theta, plain) : undefined;
    if (found) [metric, secants, slowSteps] = [found, [], 0];
    const direction = descent(gradient, secants, metric);
    const inOrthant = (wanted: number, j: number): number =>
      strengths[j] === 0 || wanted * (theta[j] || -gradient[j]) > 0 ? wanted : 0;
    // The diagonal overlooks that columns correlate, and a first step that is too long can saturate every row.
    let share = metric === plain && secants.length === 0 ? Math.min(1, 1 / Math.sqrt(dot(direction, direction))) : 1;
    let step: Float64Array | undefined;
    for (let halvings = 0; !step && halvings < MAX_HALVINGS; halvings++, share /= 2) {
      const wanted = addScaled(theta.slice(), share, direction);
      here = evaluate(kind === 'l2' ? wanted : wanted.map(inOrthant));
      const tried = addScaled(here.theta.slice(), -1, theta);
      if (here.value < value + SUFFICIENT_DECREASE * Math.min(0, dot(gradient, tried))) step = tried;
    }
    if (!step) return;
    const change = addScaled(here.smooth.slice(), -1, smooth);
    // A parameter that is held at 0 says nothing about the curvature among the others.
    for (let j = 0; j < step.length; j++) if (step[j] === 0) change[j] = 0;
    const product = dot(step, change);
    if (product > 0) secants.push({ step, change, product });
    if (secants.length > MEMORY) secants.shift();
  }
}
