// What decides which of several correlated columns stays. Each merit is higher for the better column.
import { checkpoint } from '../../compute/run.js';
import { deviationOf } from '../../math/moments.js';
import { sequence } from '../../math/random.js';
import { scoreAcrossFolds } from '../../models/cross-validation.js';
import type { Estimator } from '../../models/estimator.js';
import { examplesOf, withFeatures } from '../../models/examples.js';
import { type FoldPlan, foldsOf } from '../../models/folds.js';
import type { Scoring } from '../../models/metrics.js';
import type { Study } from '../../sources/study.js';
import type { WithCorrelations } from './measures.js';

/** Asks about the numeric features alone, and gives `ofText` the places of the others. */
async function byType(
  study: Study,
  ofNumbers: (names: string[]) => Promise<number[]>,
  ofText: (names: string[]) => Promise<number[]>,
): Promise<number[]> {
  const isText = (name: string): boolean => study.field(name).type === 'category';
  const numbers = (await ofNumbers(study.features.filter((name) => !isText(name)))).values();
  const text = (await ofText(study.features.filter(isText))).values();
  return study.features.map((name) => (isText(name) ? text : numbers).next().value as number);
}

/** The rows in which each feature is present. */
export const presentCounts = (study: Study): Promise<number[]> =>
  byType(
    study,
    async (names) => (await study.summaries.moments(names)).map(({ count }) => count),
    async (names) => (await study.summaries.profiles(names)).map(({ count }) => count),
  );

/** Standard deviations, which order columns as variances do and cannot overflow. A category has none, and gets 0. */
export const deviations = (study: Study): Promise<number[]> =>
  byType(
    study,
    async (names) => (await study.summaries.moments(names)).map(deviationOf),
    async (names) => names.map(() => 0),
  );

export const cardinalities = async ({ summaries, features }: Study): Promise<number[]> =>
  (await summaries.profiles(features)).map(({ distinct }) => distinct);

export function targetCorrelations({ features, roles }: Study, withCorrelations: WithCorrelations): Promise<number[]> {
  return withCorrelations([roles.target as string, ...features], async (correlations) => {
    const merits = features.map(() => 0);
    const pairs = await correlations.above([0], Array.from(sequence(features.length + 1)).slice(1), -1);
    for (const { right, r } of pairs) merits[right - 1] = Math.abs(r);
    return merits;
  });
}

/** The cross-validated score of a model on each of `features` alone. */
export async function modelScores(
  study: Study,
  features: readonly string[],
  estimator: Estimator,
  plan: FoldPlan & { scoring?: Scoring },
): Promise<number[]> {
  if (features.length === 0) return [];
  const examples = examplesOf(await study.rows(features), study.target?.classes ? 'classes' : 'number');
  const folds = foldsOf(examples, plan);
  const merits: number[] = [];
  for (const name of features) {
    const { score } = await scoreAcrossFolds(estimator, withFeatures(examples, [name]), folds, plan.scoring, study.run);
    await checkpoint(study.run, { stage: 'models', done: merits.push(score), total: features.length });
  }
  return merits;
}
