import { figure, quote } from '../error.js';
import { option } from '../options/option.js';
import { choice, integer } from '../options/values.js';
import { informationOptions } from '../scorers/information.js';
import { labelTypeOptions, targetOfType } from '../sources/variable-types.js';
import { informationMeasures, linearMeasures } from './mrmr/measures.js';
import { type Candidate, forwardSearch } from './mrmr/search.js';
import type { Decision } from './selection.js';
import { defineSelector } from './selector.js';

/** As they stood when the column was chosen or, for a dropped one, at the last step. */
export interface MrmrFigures {
  readonly relevance: number;
  /** The mean over the columns that were chosen before. */
  readonly redundancy: number;
  readonly score: number;
  /** Its place in `order`, from 1. */
  readonly rank: number;
}

const [DEFAULT_SHARE, DEFAULT_LIMIT] = [0.2, 50];

function decide(candidate: Candidate, rank: number, count: number): Decision & Partial<MrmrFigures> {
  const { feature, copyOf, relevance, redundancy, score } = candidate;
  const overlap = redundancy === undefined ? 'too low to compete' : `redundancy ${figure(redundancy)}`;
  const evidence = `relevance ${figure(relevance)}, ${overlap}`;
  if (rank > 0) {
    const reason = `chosen at step ${rank} (${evidence})`;
    return { feature, outcome: 'kept', reason, relevance, redundancy, score, rank };
  }
  const reason =
    copyOf === undefined ? `not among the first ${count} chosen (${evidence})` : `a copy of ${quote(copyOf)}`;
  return { feature, outcome: 'dropped', reason, relevance, redundancy, score };
}

/**
 * Minimum redundancy, maximum relevance (Ding and Peng, 2005): adds the column that tells most about the target for
 * what it shares with those chosen.
 */
export const MRMR = defineSelector({
  name: 'MRMR',
  command: 'mrmr',
  summary: 'add the columns that tell most about the target and least about each other',
  seeks: 'relevance',
  options: {
    maxFeatures: option(integer(1), 'How many columns to choose. By default a fifth of them, from 1 to 50.'),
    relevance: option(
      choice('f', 'mutual_info'),
      'Weigh F against correlation, or mutual information with the target against that between columns.',
      'f',
    ),
    scheme: option(choice('quotient', 'difference'), 'Divide relevance by redundancy, or subtract.', 'quotient'),
    ...informationOptions,
    ...labelTypeOptions,
  },
  accepts: ({ relevance }) =>
    ({ features: ['number', 'category'], target: 'any', weights: relevance === 'f' ? 'counts' : 'repeat' }) as const,

  async select(study, { maxFeatures, relevance: kind, scheme, nNeighbors, labelType, keep = [] }) {
    const { features, summaries, run } = study;
    const target = await targetOfType('MRMR', study, labelType);
    const measures = await (kind === 'f'
      ? linearMeasures(study, target)
      : informationMeasures(study, target, nNeighbors));
    const irrelevant = features.filter((_, i) => measures.relevance[i] === 0);
    const distinct = await summaries.distinct(irrelevant, 1);
    const constants = new Set(irrelevant.filter((_, i) => distinct[i] <= 1));
    const candidates = measures.relevance
      .map((relevance, i) => ({ feature: features[i], relevance }))
      .filter(({ feature }) => !constants.has(feature));

    const first = [...new Set(keep)].flatMap((name) => candidates.filter(({ feature }) => feature === name));
    const wanted = maxFeatures ?? Math.max(1, Math.min(DEFAULT_LIMIT, Math.floor(DEFAULT_SHARE * features.length)));
    const count = Math.max(first.length, Math.min(wanted, candidates.length));
    const chosen = await forwardSearch(candidates, first, count, measures, scheme, run);

    const isDefault = maxFeatures === undefined && count < candidates.length;
    const decisions: (Decision & Partial<MrmrFigures>)[] = [
      ...candidates.map((candidate) => decide(candidate, chosen.indexOf(candidate) + 1, count)),
      ...Array.from(constants, (feature): Decision => ({ feature, outcome: 'dropped', reason: 'constant' })),
    ];
    return {
      decisions,
      details: { order: chosen.map(({ feature }) => feature), scorePath: chosen.map(({ score }) => score as number) },
      notes: isDefault
        ? [`MRMR ranks columns but does not judge how many are needed. Set \`maxFeatures\` to get other than ${count}.`]
        : [],
    };
  },
});
