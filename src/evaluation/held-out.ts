import type { Run } from '../compute/run.js';
import { FeatsiftError, quote } from '../error.js';
import { mean } from '../math/sum.js';
import { type FoldScores, summarizeFolds } from '../models/cross-validation.js';
import { type Estimator, train } from '../models/estimator.js';
import { type Examples, examplesOf } from '../models/examples.js';
import type { FoldPlan } from '../models/folds.js';
import type { Scoring } from '../models/metrics.js';
import { option } from '../options/option.js';
import { text } from '../options/values.js';
import type { Rows } from '../sources/rows.js';
import type { Target } from '../sources/target.js';
import { type Column, numbersOf } from '../table/column.js';
import { codeLevels } from '../table/levels.js';
import { guess, judge } from './judge.js';

export const timeOptions = {
  time: option(text(), 'The column that orders the rows in time. Each fold is then judged on later rows than it saw.'),
};

/** A score on rows that had no part in the choice of the features or in the fit. */
export interface HeldOut extends FoldScores {
  /** The mean over the folds. */
  readonly featureCount: number;
}

export interface FoldSummary {
  readonly count: number;
  readonly kind: 'plain' | 'stratified' | 'groups' | 'time' | 'given';
}

export function describeFolds({ time, groups, classes }: Examples, { cv }: FoldPlan, count: number): FoldSummary {
  if (typeof cv !== 'number') return { count, kind: 'given' };
  if (time) return { count, kind: 'time' };
  return { count, kind: groups ? 'groups' : classes ? 'stratified' : 'plain' };
}

function momentsOf(column: Column): Float64Array {
  const refusal = (problem: string): FeatsiftError =>
    new FeatsiftError('INVALID_DATA', `The \`time\` column ${quote(column.name)} ${problem}.`);
  if (numbersOf(column).some(Number.isNaN)) throw refusal('has gaps. Fill them, or leave those rows out');
  if (column.type !== 'category') return column.values;
  const { codes, labels } = codeLevels(column);
  const odd = labels.find((label) => !/^\d{4}-\d\d\b/.test(String(label)));
  if (odd === undefined) return new Float64Array(codes);
  throw refusal(`holds ${quote(odd)}. It needs numbers, dates, or text such as 2024-01-31`);
}

/** Makes examples of rows whose features include the column `time`, which is then no feature. */
export function timedExamples(rows: Rows, target: Target, time: string | undefined): Examples {
  const examples = examplesOf(rows, target.classes ? 'classes' : 'number');
  if (time === undefined) return examples;
  const features = rows.features.select(rows.features.names.filter((name) => name !== time));
  return { ...examples, features, time: momentsOf(rows.features.column(time)) };
}

/** Predicts the test rows from the named features, by a guess if there are none. The default model is `judge`'s forest. */
export async function predictFrom(
  names: readonly string[],
  [training, test]: readonly [Examples, Examples],
  { estimator, randomState }: { estimator?: Estimator; randomState: number },
  run: Run,
): Promise<Float64Array> {
  if (names.length === 0) {
    const prior = guess(training);
    return Float64Array.from({ length: test.y.length * prior.length }, (_, i) => prior[i % prior.length]);
  }
  const examples = { ...training, features: training.features.select(names) };
  const model = estimator ? await train(estimator, examples, run) : (await judge(examples, randomState, run)).forest;
  return model.outputs(test.features.select(names));
}

export function heldOut(results: readonly { score: number; count: number }[], scoring: Scoring): HeldOut {
  const scores = results.map(({ score }) => score);
  return { ...summarizeFolds(scores, scoring), featureCount: mean(results.map(({ count }) => count)) };
}
