import { checkpoint, type Run } from '../compute/run.js';
import { counted, FeatsiftError, figure } from '../error.js';
import { best, bestFirst } from '../math/ties.js';
import { crossValidationOptions, summarizeFolds, targetNeed } from '../models/cross-validation.js';
import { type Estimator, estimatorValues, type Predictor, train } from '../models/estimator.js';
import { type Examples, examplesOf, takeExamples, withFeatures } from '../models/examples.js';
import { type Fold, foldsOf } from '../models/folds.js';
import { defaultScoring, measure, type Scoring, scoringName } from '../models/metrics.js';
import { RandomForestClassifier, RandomForestRegressor } from '../models/random-forest.js';
import { option } from '../options/option.js';
import { integer, positive } from '../options/values.js';
import { defineSelector, type Verdict } from './selector.js';

export interface EliminationFigures {
  /** In the last model that had the column. */
  readonly importance: number;
  /** From 1, for the best: the reverse of the order in which the columns would go. */
  readonly rank: number;
}

export interface EliminationDetails {
  /** The selected columns, the most important first. */
  readonly order: readonly string[];
  /** The cross-validated score at each number of columns, rising. Empty with `maxFeatures`. */
  readonly curve: readonly { featureCount: number; score: number; standardError: number }[];
}

interface Search {
  readonly estimator: Estimator;
  readonly keep: ReadonlySet<string>;
  readonly run: Run;
  /** Reports one more fitted model. */
  advance(): void;
}

interface Ranked {
  readonly feature: string;
  readonly importance: number;
  /** The number of columns in the model. */
  readonly among: number;
}

/** The number of columns in each model, falling from `all` to `least`. */
function schedule(all: number, least: number, step?: number): number[] {
  const counts = [all];
  for (let count = all; count > least; counts.push(count)) {
    const stride = step === undefined ? count / 10 : step < 1 ? step * all * (1 + 1e-12) : step;
    count = Math.max(least, count - Math.max(1, Math.floor(stride)));
  }
  return counts;
}

/** Fits a model at each count, and shows it to `visit`. Gives all the columns, from the last to go to the first. */
async function eliminate(
  { estimator, keep, run, advance }: Search,
  examples: Examples,
  counts: readonly number[],
  visit?: (model: Predictor, features: readonly string[]) => Promise<void>,
): Promise<Ranked[]> {
  let features = examples.features.names;
  let ranking: Ranked[] = [];
  for (const count of counts) {
    await checkpoint(run);
    const staying = new Set(ranking.slice(0, count).map(({ feature }) => feature));
    if (count < features.length) features = features.filter((feature) => staying.has(feature));
    const model = await train(estimator, withFeatures(examples, features), run);
    if (!model.importances) {
      throw new FeatsiftError('INVALID_OPTION', 'The `estimator` must give a model that has featureImportances().');
    }
    const importances = await model.importances(run);
    const order = bestFirst(features.map((feature, j) => (keep.has(feature) ? Number.MAX_VALUE : importances[j])));
    const ranked = order.map((j) => ({ feature: features[j], importance: importances[j], among: count }));
    ranking = [...ranked, ...ranking.slice(count)];
    await visit?.(model, features);
    advance();
  }
  return ranking;
}

/** Each fold eliminates on its own training rows, so that its test rows have no part in what they judge. */
async function scoreCounts(
  search: Search,
  examples: Examples,
  counts: readonly number[],
  folds: readonly Fold[],
  scoring: Scoring,
): Promise<EliminationDetails['curve']> {
  const scores = new Map(counts.map((count): [number, number[]] => [count, []]));
  for (const fold of folds) {
    const test = takeExamples(examples, fold.test);
    await eliminate(search, takeExamples(examples, fold.train), counts, async (model, features) => {
      const outputs = await model.outputs(test.features.select(features));
      scores.get(features.length)?.push(measure(scoring, test, outputs));
    });
  }
  return Array.from(scores, ([featureCount, foldScores]) => {
    const { score, standardError } = summarizeFolds(foldScores, scoring);
    return { featureCount, score, standardError };
  }).reverse();
}

function decide(ranking: readonly Ranked[], count: number): Verdict<EliminationFigures, object>['decisions'] {
  return ranking.map(({ feature, importance, among }, place) => {
    const evidence = `importance ${figure(importance)}`;
    const verdict =
      place < count
        ? ({ outcome: 'kept', reason: `rank ${place + 1} of the last ${count} (${evidence})` } as const)
        : ({ outcome: 'dropped', reason: `among the least important of ${among} (${evidence})` } as const);
    return { feature, ...verdict, importance, rank: place + 1 };
  });
}

/** Fits a model, drops its least important columns, and fits again (Guyon et al., 2002). */
export const RecursiveFeatureElimination = defineSelector({
  name: 'RecursiveFeatureElimination',
  command: 'rfe',
  summary: "drop a model's least important columns, again and again",
  seeks: 'relevance',
  options: {
    maxFeatures: option(integer(1), 'The number of columns to keep. By default, the number that cross-validates best.'),
    minFeatures: option(integer(1), 'The fewest columns that cross-validation may choose.', 1),
    step: option(
      positive(),
      'The columns to drop at a time: a count, or below 1 a share of all. By default a tenth of those left.',
    ),
    estimator: option(estimatorValues(), 'A model that has importances. By default a random forest.'),
    ...crossValidationOptions(5),
  },

  accepts({ maxFeatures = Infinity, minFeatures, step = 1, estimator, scoring }) {
    if (minFeatures > maxFeatures) throw new FeatsiftError('INVALID_OPTION', '`minFeatures` is above `maxFeatures`.');
    if (step > 1 && !Number.isInteger(step)) {
      throw new FeatsiftError('INVALID_OPTION', `\`step\` must be a whole number or a share below 1, not ${step}.`);
    }
    const target = targetNeed(estimator, scoring);
    return { features: ['number', 'category'], target, weights: 'relative', groups: true } as const;
  },

  async select(study, options): Promise<Verdict<EliminationFigures, EliminationDetails>> {
    const { maxFeatures, minFeatures, step, randomState } = options;
    if (study.features.length === 0) return { decisions: [], details: { order: [], curve: [] } };
    const examples = examplesOf(await study.rows(), study.target.classes ? 'classes' : 'number');
    const keep = new Set(options.keep?.filter((feature) => study.features.includes(feature)));
    const counts = schedule(study.features.length, Math.max(maxFeatures ?? minFeatures, keep.size), step);
    const folds = maxFeatures === undefined ? foldsOf(examples, options) : [];
    const scoring = options.scoring ?? defaultScoring(examples);
    const Forest = examples.classes ? RandomForestClassifier : RandomForestRegressor;
    let [done, total] = [0, counts.length * (folds.length + 1)];
    const search: Search = {
      estimator: options.estimator ?? new Forest({ maxFeatures: 'sqrt', randomState }),
      keep,
      run: { ...study.run, onProgress: undefined },
      advance: () => study.run.onProgress?.({ stage: 'models', done: ++done, total }),
    };

    const curve = folds.length > 0 ? await scoreCounts(search, examples, counts, folds, scoring) : [];
    const peak = curve.at(best(curve.map(({ score }) => score)));
    const count = peak?.featureCount ?? counts[counts.length - 1];
    const path = counts.filter((each) => each >= count);
    total = done + path.length;
    const ranking = await eliminate(search, examples, path);
    const notes = peak && [
      `Cross-validation chose ${counted(count, 'column')}, with ${scoringName(scoring)} ${figure(peak.score)} ` +
        `against ${figure(curve[curve.length - 1].score)} for all ${counts[0]}. The best of many scores is on the hopeful side.`,
    ];
    const order = ranking.slice(0, count).map(({ feature }) => feature);
    return { decisions: decide(ranking, count), details: { order, curve }, notes };
  },
});
