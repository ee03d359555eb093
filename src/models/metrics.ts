import { withKernel } from '../compute/kernel.js';
import { FeatsiftError } from '../error.js';
import ranksKernel from '../generated/ranks.kernel.js';
import { mean, sum } from '../math/sum.js';
import { callback, choice, either, type Values } from '../options/values.js';
import type { Cell } from '../table/column.js';
import { type Examples, type TargetKind, targetCells } from './examples.js';

/** What predictions are held against. */
export type Truth = Pick<Examples, 'y' | 'classes' | 'weights'>;

/** A user's measure of predictions. Higher is better. */
export type MetricFunction = (
  actual: Cell[],
  predicted: Cell[],
  more: { probabilities?: number[][]; classes?: readonly Cell[]; weights?: Float64Array },
) => number;

/** Each row's likeliest class, the first among equals, from `k` probabilities a row. */
function likeliest(outputs: Float64Array, k: number): Float64Array {
  const chosen = new Float64Array(outputs.length / k);
  for (let row = 0; row < chosen.length; row++) {
    for (let c = 1; c < k; c++) if (outputs[row * k + c] > outputs[row * k + chosen[row]]) chosen[row] = c;
  }
  return chosen;
}

export const predictedCells = (outputs: Float64Array, classes?: readonly Cell[]): Cell[] =>
  targetCells({ y: classes ? likeliest(outputs, classes.length) : outputs, classes });

export const probabilityRows = (outputs: Float64Array, k: number): number[][] =>
  Array.from({ length: outputs.length / k }, (_, row) => Array.from(outputs.subarray(row * k, (row + 1) * k)));

function weightedMean({ y, weights }: Truth, term: (row: number) => number): number {
  let total = 0;
  for (let row = 0; row < y.length; row++) total += (weights ? weights[row] : 1) * term(row);
  return total / (weights ? sum(weights) : y.length);
}

/** The weight of each class. */
export function classTotals({ y, classes = [], weights }: Truth): Float64Array {
  const totals = new Float64Array(classes.length);
  for (let row = 0; row < y.length; row++) totals[y[row]] += weights ? weights[row] : 1;
  return totals;
}

/** Weights under which each class weighs the same, with the same total. */
export function balancedWeights(truth: Truth): Float64Array {
  const totals = classTotals(truth);
  const even = mean(totals.filter((total) => total > 0));
  return truth.y.map((c, row) => ((truth.weights?.[row] ?? 1) * even) / totals[c]);
}

/** The chance that a row of class `positive` has a higher score than a row of another, with ties as halves. */
function areaUnderCurve({ y, weights }: Truth, scores: Float64Array, positive = 1): number {
  return withKernel(ranksKernel, (space) => {
    const [sides, out] = [space.allocate(Int32Array, y.length), space.allocate(Float64Array, 3)];
    const isPositive = space.view(Int32Array, sides, y.length);
    for (let row = 0; row < y.length; row++) isPositive[row] = Number(y[row] === positive);
    space.kernel.concordance(space.put(scores), sides, space.put(weights), y.length, out);
    const [negatives, positives, pairs] = space.view(Float64Array, out, 3);
    return pairs / (negatives * positives);
  });
}

/** With more than two classes, the mean over those that occur of each against the rest. */
function rocAuc(truth: Truth, outputs: Float64Array): number {
  const totals = classTotals(truth);
  const k = totals.length;
  const judged = k === 2 ? [1] : [...totals.keys()].filter((c) => totals[c] > 0);
  const probabilityOf = (c: number): Float64Array => truth.y.map((_, row) => outputs[row * k + c]);
  return mean(judged.map((c) => areaUnderCurve(truth, probabilityOf(c), c)));
}

function accuracy(truth: Truth, outputs: Float64Array): number {
  const chosen = likeliest(outputs, outputs.length / truth.y.length);
  return weightedMean(truth, (row) => Number(chosen[row] === truth.y[row]));
}

/** Accuracy with every class that occurs weighing the same. */
function balancedAccuracy(truth: Truth, outputs: Float64Array): number {
  const totals = classTotals(truth);
  const weights = truth.y.map((c, row) => (truth.weights?.[row] ?? 1) / totals[c]);
  return accuracy({ ...truth, weights }, outputs);
}

const squaredError = (truth: Truth, outputs: Float64Array): number =>
  weightedMean(truth, (row) => (truth.y[row] - outputs[row]) ** 2);

function r2(truth: Truth, outputs: Float64Array): number {
  const { y } = truth;
  const centre = y[0] + weightedMean(truth, (row) => y[row] - y[0]);
  const variance = weightedMean(truth, (row) => (y[row] - centre) ** 2);
  return variance > 0 ? 1 - squaredError(truth, outputs) / variance : Number.NaN;
}

const METRICS = {
  roc_auc: { kind: 'classes', measure: rocAuc },
  accuracy: { kind: 'classes', measure: accuracy },
  balanced_accuracy: { kind: 'classes', measure: balancedAccuracy },
  r2: { kind: 'number', measure: r2 },
  neg_mean_squared_error: {
    kind: 'number',
    measure: (truth: Truth, outputs: Float64Array): number => 0 - squaredError(truth, outputs),
  },
} as const;

export type MetricName = keyof typeof METRICS;
export type Scoring = MetricName | MetricFunction;

export const scoringValues = (): Values<Scoring> =>
  either(choice(...(Object.keys(METRICS) as MetricName[])), callback<MetricFunction>());

/** The kind of target that a metric is for, where that is known. */
export const scoringKind = (scoring?: Scoring): TargetKind | undefined =>
  typeof scoring === 'string' ? METRICS[scoring].kind : undefined;

export const defaultScoring = ({ classes }: Pick<Truth, 'classes'>): MetricName => (classes ? 'roc_auc' : 'r2');

export const scoringName = (scoring: Scoring): string =>
  typeof scoring === 'string' ? scoring : scoring.name || 'score';

/** Scores a predictor's outputs. NaN where the rows cannot tell: AUC with one class, or R² with one value. */
export function measure(scoring: Scoring, truth: Truth, outputs: Float64Array): number {
  const { classes, weights } = truth;
  if (typeof scoring === 'string') return METRICS[scoring].measure(truth, outputs);
  const probabilities = classes && probabilityRows(outputs, classes.length);
  const score = scoring(targetCells(truth), predictedCells(outputs, classes), { probabilities, classes, weights });
  if (typeof score === 'number') return score;
  throw new FeatsiftError('INVALID_OPTION', `\`scoring\` must give a number, not ${String(score)}.`);
}
