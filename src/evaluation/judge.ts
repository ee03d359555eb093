import type { Run } from '../compute/run.js';
import { sum } from '../math/sum.js';
import { weightedMean } from '../math/vectors.js';
import type { Examples } from '../models/examples.js';
import { classTotals, type Truth } from '../models/metrics.js';
import { RandomForestRegressor } from '../models/random-forest.js';
import { type TrainedForest, trainForest } from '../models/trees/forest.js';

/** A forest, and how it does on the rows that each of its trees left out. */
export interface Judged {
  readonly forest: TrainedForest;
  readonly leaf: number;
  /** Each row's squared error (the Brier score for classes), over the mean squared error of guessing. */
  readonly losses: Float64Array;
  /** Their mean: 1 − R². */
  readonly loss: number;
  /** Of the target on the predictions. It is below 1 where the forest follows noise, and above where it is too smooth. */
  readonly slope: number;
}

export const JUDGE_NAME = 'a random forest';

/** The factor between the leaf sizes that are tried. */
const LEAF_STEP = 3;
const SLOPE_SLACK = 0.1;

/** What to predict without features: the share of each class, or the mean. */
export function guess(truth: Truth): Float64Array {
  if (!truth.classes) return Float64Array.of(weightedMean(truth.y, truth.weights));
  const totals = classTotals(truth);
  const all = sum(totals);
  return totals.map((total) => total / all);
}

/** From this many rows on, each tree draws only half as many, which is faster and leaves more to judge it on. */
const LARGE = 500;

/** Small tables need more trees for steady importances, and can afford them. */
function effort(rows: number): { nEstimators: number; maxSamples: number } {
  const nEstimators = Math.round(Math.min(150, Math.max(40, 2000 / Math.sqrt(rows))));
  return { nEstimators, maxSamples: Math.max(0.5, Math.min(1, LARGE / 2 / rows)) };
}

async function grow(examples: Examples, leaf: number, randomState: number, run: Run): Promise<Judged> {
  const { y, classes, weights, features } = examples;
  const p = features.columns.length;
  const maxFeatures = Math.ceil(classes ? Math.sqrt(p) : Math.min(p / 2, 2 * Math.sqrt(p)));
  const settings = { ...effort(y.length), maxFeatures, minSamplesLeaf: leaf, randomState };
  const forest = await trainForest(examples, new RandomForestRegressor(settings).options, run);
  const [outputs, prior] = [forest.outOfBag(), guess(examples)];
  const k = prior.length;
  const errors = new Float64Array(y.length);
  let total = 0;
  let spread = 0;
  let product = 0;
  for (let row = 0; row < y.length; row++) {
    const weight = weights ? weights[row] : 1;
    for (let c = 0; c < k; c++) {
      const actual = (classes ? Number(y[row] === c) : y[row]) - prior[c];
      const predicted = outputs[row * k + c] - prior[c];
      errors[row] += (actual - predicted) ** 2;
      total += weight * actual * actual;
      spread += weight * predicted * predicted;
      product += weight * actual * predicted;
    }
  }
  const unit = total / (weights ? sum(weights) : y.length);
  const losses = errors.map((error) => (unit > 0 ? error / unit : 1));
  return { forest, leaf, losses, loss: weightedMean(losses, weights), slope: spread > 0 ? product / spread : 1 };
}

/**
 * A random forest whose leaf size suits the noise, found out of bag from `leaf` on. With a fixed size, a forest on one
 * noisy feature follows the noise, and then gains from useless columns merely because they blur it.
 */
export async function judge(examples: Examples, randomState: number, run: Run, leaf = LEAF_STEP): Promise<Judged> {
  let best = await grow(examples, leaf, randomState, run);
  const factor = best.slope < 1 ? LEAF_STEP : 1 / LEAF_STEP;
  while (Math.sign(factor - 1) * (1 - best.slope) > SLOPE_SLACK) {
    const size = Math.round(best.leaf * factor);
    if (size < 1 || size > examples.y.length / 10) break;
    const next = await grow(examples, size, randomState, run);
    if (next.loss >= best.loss) break;
    best = next;
  }
  return best;
}
