import { counted, FeatsiftError, figure, quote } from '../error.js';
import { bestFirst, exceeds } from '../math/ties.js';
import { crossValidationOptions, targetNeed } from '../models/cross-validation.js';
import { estimatorValues } from '../models/estimator.js';
import { option } from '../options/option.js';
import { callback, choice, either, number } from '../options/values.js';
import type { Study } from '../sources/study.js';
import { correlatedColumns, greedyGroups } from './correlated/greedy-groups.js';
import { type CorrelationFunction, measuring, type WithCorrelations } from './correlated/measures.js';
import { cardinalities, deviations, modelScores, presentCounts, targetCorrelations } from './correlated/merits.js';
import { defaultOverlap, overlapOptions } from './overlap.js';
import type { Decision } from './selection.js';
import { defineSelector, type SelectorOptions } from './selector.js';

export interface CorrelatedFigures {
  /** The column that dropped this one, and their correlation. */
  readonly keeper: string;
  readonly r: number;
  /** What it was ordered by: its present rows, standard deviation, distinct values, |r| with the target or model score. */
  readonly merit: number;
}

export interface CorrelatedGroup {
  readonly kept: string;
  readonly dropped: readonly string[];
}

const ADVANTAGES = {
  missing_values: 'has fewer gaps',
  variance: 'varies more',
  cardinality: 'has more distinct values',
  corr_with_target: 'follows the target more closely',
  model_performance: 'predicts better',
};

const options = {
  method: option(
    either(
      choice('pearson', 'spearman', 'kendall', 'association'),
      callback<CorrelationFunction>('a function of two arrays'),
    ),
    'The measure of correlation. With association, text columns take part too.',
    'pearson',
  ),
  threshold: option(number(0, 1), 'Two columns are correlated when |r| is above this.', 0.8),
  selectionMethod: option(
    choice('missing_values', 'variance', 'cardinality', 'corr_with_target', 'model_performance'),
    'Which of correlated columns stays: the one with the fewest gaps, or the highest of the others.',
    'missing_values',
  ),
  missingValues: option(choice('ignore', 'raise'), 'Use the rows that a pair shares, or refuse gaps.', 'ignore'),
  ...overlapOptions,
  estimator: option(estimatorValues(), 'For model_performance: the model that is fitted on each column alone.'),
  ...crossValidationOptions(3),
};
type Options = SelectorOptions<typeof options>;

async function refuseGaps(study: Study): Promise<void> {
  const counts = await presentCounts(study);
  const j = counts.findIndex((count) => exceeds(study.size.weight, count));
  if (j < 0) return;
  const problem = `Column ${quote(study.features[j])} has ${counted(study.size.weight - counts[j], 'gap')}`;
  throw new FeatsiftError(
    'INVALID_DATA',
    `${problem}, and \`missingValues\` is raise. Fill them, or set it to ignore.`,
  );
}

/** The merit of each column that may be in a group. */
async function meritsOf(
  study: Study,
  withCorrelations: WithCorrelations,
  settings: Options,
): Promise<Map<string, number>> {
  const { selectionMethod, estimator, threshold } = settings;
  const named = (names: readonly string[], merits: number[]) => new Map(names.map((name, j) => [name, merits[j]]));
  const { features, run } = study;
  if (estimator) {
    const positions = await withCorrelations(features, (all) =>
      correlatedColumns(all, features.length, threshold, run),
    );
    const involved = positions.map((j) => features[j]);
    return named(involved, await modelScores(study, involved, estimator, settings));
  }
  if (selectionMethod === 'variance') return named(features, await deviations(study));
  if (selectionMethod === 'cardinality') return named(features, await cardinalities(study));
  if (selectionMethod === 'corr_with_target') return named(features, await targetCorrelations(study, withCorrelations));
  return named(features, await presentCounts(study));
}

type Loss = { keeper: string; r: number };

function explain(
  features: readonly string[],
  losses: Map<string, Loss>,
  merits: Map<string, number>,
  { threshold, selectionMethod, keep }: Options,
) {
  const members = new Map(features.map((feature) => [feature, [] as string[]]));
  for (const feature of features) members.get(losses.get(feature)?.keeper as string)?.push(feature);
  const groups: CorrelatedGroup[] = [...members].flatMap(([kept, dropped]) =>
    dropped.length > 0 ? { kept, dropped } : [],
  );
  const decisions = features.map((feature): Decision & Partial<CorrelatedFigures> => {
    const [loss, merit] = [losses.get(feature), merits.get(feature)];
    if (loss) {
      const better = exceeds(merits.get(loss.keeper) as number, merit as number)
        ? ADVANTAGES[selectionMethod]
        : 'comes first';
      const advantage = keep?.includes(loss.keeper) ? 'is kept on request' : better;
      return {
        feature,
        outcome: 'dropped',
        reason: `r = ${figure(loss.r)} with ${quote(loss.keeper)}, which ${advantage}`,
        ...loss,
        merit,
      };
    }
    const others = members.get(feature)?.length;
    const alone = keep?.includes(feature) ? 'kept on request' : `no kept column correlates with it above ${threshold}`;
    return {
      feature,
      outcome: 'kept',
      reason: others ? `stands for ${counted(others, 'correlated column')}` : alone,
      merit,
    };
  });
  const nothing = `No column was dropped for a correlation above ${threshold}. Lower \`threshold\` to drop more.`;
  return { decisions, details: { groups }, notes: groups.length === 0 ? [nothing] : [] };
}

/** Keeps the best of each group of correlated columns, so that no two kept ones correlate above the threshold. */
export const SmartCorrelatedSelection = defineSelector({
  name: 'SmartCorrelatedSelection',
  command: 'correlated',
  summary: 'keep the best of each group of correlated columns',
  seeks: 'redundancy',
  options,

  accepts({ method, selectionMethod, estimator, scoring }) {
    if ((selectionMethod === 'model_performance') !== (estimator !== undefined)) {
      throw new FeatsiftError(
        'INVALID_OPTION',
        '`selectionMethod` model_performance and `estimator` go together: give both or neither.',
      );
    }
    const mixed = method === 'association';
    const ofTarget = selectionMethod === 'corr_with_target' ? (mixed ? 'any' : 'number') : 'none';
    return {
      features: mixed ? ['number', 'category'] : ['number'],
      target: estimator ? targetNeed(estimator, scoring) : ofTarget,
      weights: mixed || method === 'pearson' ? 'counts' : estimator ? undefined : 'repeat',
      groups: estimator !== undefined,
    };
  },

  async select(study, settings) {
    if (settings.missingValues === 'raise') await refuseGaps(study);
    const withCorrelations = measuring(study, settings.method, settings.minOverlap ?? defaultOverlap(study.size));
    const merits = await meritsOf(study, withCorrelations, settings);
    const names = [...merits.keys()];
    const ranked = bestFirst([...merits.values()]).map((j) => names[j]);
    const keep = new Set(settings.keep);
    const protectedOnes = ranked.filter((name) => keep.has(name));
    const order = [...protectedOnes, ...ranked.filter((name) => !keep.has(name))];
    const pairs = await withCorrelations(order, (correlations) =>
      greedyGroups(correlations, order.length, protectedOnes.length, settings.threshold, study.run),
    );
    const losses = new Map(
      Array.from(pairs.values(), ({ left, right, r }) => [order[right], { keeper: order[left], r }]),
    );
    return explain(study.features, losses, merits, settings);
  },
});
