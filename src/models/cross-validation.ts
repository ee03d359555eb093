import { checkpoint, type Run } from '../compute/run.js';
import { FeatsiftError } from '../error.js';
import { mean, sum } from '../math/sum.js';
import { option } from '../options/option.js';
import { boolean } from '../options/values.js';
import { type Estimator, train } from './estimator.js';
import { type Examples, type TargetKind, takeExamples } from './examples.js';
import { cvValues, type Fold } from './folds.js';
import { defaultScoring, measure, type Scoring, scoringKind, scoringName, scoringValues } from './metrics.js';

/** The options of a method that cross-validates, with its default number of folds. */
export const crossValidationOptions = <const Count extends number>(folds: Count) => ({
  scoring: option(scoringValues(), 'The measure of a model. By default roc_auc for classes, and r2 for a number.'),
  cv: option(cvValues(), 'The number of folds, or the folds themselves.', folds),
  shuffle: option(boolean(), "Draw the folds at random. Without it they are scikit-learn's default folds.", true),
});

/** What an estimator and a metric need of the target. It refuses two that do not go together. */
export function targetNeed(estimator?: Pick<Estimator, 'name' | 'predicts'>, scoring?: Scoring): TargetKind | 'any' {
  const [predicted, measured] = [estimator?.predicts, scoringKind(scoring)];
  if (predicted && measured && predicted !== measured) {
    const [what, advice] =
      predicted === 'classes'
        ? ['classes', 'roc_auc, accuracy or balanced_accuracy']
        : ['a number', 'r2 or neg_mean_squared_error'];
    const problem = `${estimator?.name ?? 'The model'} predicts ${what}, which \`scoring\` ${scoring} cannot judge.`;
    throw new FeatsiftError('INVALID_OPTION', `${problem} Use ${advice}.`);
  }
  return predicted ?? measured ?? 'any';
}

export interface FoldScores {
  /** The mean of `foldScores`. */
  readonly score: number;
  /** Their standard deviation over the root of their number. Folds share training rows, so it is on the hopeful side. */
  readonly standardError: number;
  /** It leaves out a fold whose rows cannot tell, such as one with a single class under `roc_auc`. */
  readonly foldScores: number[];
}

/** Sums up what `measure` gave on each fold. */
export function summarizeFolds(scores: readonly number[], scoring: Scoring): FoldScores {
  const foldScores = scores.filter((score) => !Number.isNaN(score));
  const k = foldScores.length;
  if (k === 0) {
    const problem = `No fold has test rows that vary enough to measure ${scoringName(scoring)}.`;
    throw new FeatsiftError('INVALID_DATA', `${problem} Use fewer folds, or another \`scoring\`.`);
  }
  const score = mean(foldScores);
  const squares = sum(foldScores.map((value) => (value - score) ** 2));
  return { score, standardError: k > 1 ? Math.sqrt(squares / (k - 1) / k) : 0, foldScores };
}

/** Fits the estimator on each fold's training rows, and scores it on the fold's test rows. */
export async function scoreAcrossFolds(
  estimator: Estimator,
  examples: Examples,
  folds: readonly Fold[],
  scoring: Scoring | undefined,
  run: Run,
): Promise<FoldScores> {
  const metric = scoring ?? defaultScoring(examples);
  const scores: number[] = [];
  for (const fold of folds) {
    await checkpoint(run);
    const predictor = await train(estimator, takeExamples(examples, fold.train), { ...run, onProgress: undefined });
    const test = takeExamples(examples, fold.test);
    scores.push(measure(metric, test, await predictor.outputs(test.features)));
  }
  return summarizeFolds(scores, metric);
}
