import { counted, FeatsiftError, figure } from '../error.js';
import { benjaminiHochberg } from '../math/multiple-testing.js';
import { bestFirst } from '../math/ties.js';
import { option } from '../options/option.js';
import { choice, number } from '../options/values.js';
import { acceptsOf, type Scores, scorerValues, scoreWith, testScores } from '../scorers/scorer.js';
import type { Study } from '../sources/study.js';
import { featureTypeOptions, labelTypeOptions } from '../sources/variable-types.js';
import { defineSelector, type Verdict } from './selector.js';
import { testByType } from './univariate/tests.js';

export interface UnivariateFigures {
  /** The test that the column got, or the name of the scorer. */
  readonly test: string;
  readonly score: number;
  readonly pValue: number;
  readonly logPValue: number;
  /** From 1, for the best. */
  readonly rank: number;
}

const DEFAULT_THRESHOLDS = { numTopFeatures: 50, percentile: 0.1, fpr: 0.05, fdr: 0.05, fwe: 0.05 };
type Mode = keyof typeof DEFAULT_THRESHOLDS;

/** How many of the `m` ranked columns stay, and the rule in words. */
function cutOff(mode: Mode, threshold: number, m: number, ascendingLogP?: number[]): { count: number; rule: string } {
  if (mode === 'numTopFeatures') return { count: threshold, rule: `the top ${threshold}` };
  if (mode === 'percentile') {
    // 100 × 0.29 is 28.999999999999996 in binary.
    const count = Math.max(Math.floor(m * threshold * (1 + 1e-12)), threshold > 0 ? 1 : 0);
    return { count, rule: `the top ${figure(100 * threshold)}%` };
  }
  if (!ascendingLogP) {
    const problem = `\`selectionMode\` ${mode} needs p-values, which this \`scorer\` does not give.`;
    throw new FeatsiftError('INVALID_OPTION', `${problem} Use numTopFeatures or percentile.`);
  }
  if (mode === 'fdr')
    return { count: benjaminiHochberg(ascendingLogP, threshold), rule: `a false discovery rate of ${threshold}` };
  const level = mode === 'fwe' ? threshold / m : threshold;
  return {
    count: ascendingLogP.filter((logP) => logP < Math.log(level)).length,
    rule: `the limit p < ${figure(level)}`,
  };
}

function decide(scores: Scores, tests: string[], mode: Mode, threshold: number): Verdict<UnivariateFigures, object> {
  const { features, pValues, logPValues, skipped } = scores;
  const m = features.length;
  const order = bestFirst(logPValues?.map((logP) => -logP) ?? scores.scores);
  const { count, rule } = cutOff(mode, threshold, m, logPValues && order.map((i) => logPValues[i]));
  const ranked = order.map((i, place) => {
    const [score, pValue, kept] = [scores.scores[i], pValues?.[i], place < count];
    const evidence =
      pValue === undefined ? `score ${figure(score)}` : pValue > 0 ? `p = ${figure(pValue)}` : 'p < 1e-300';
    const reason = `rank ${place + 1} of ${m} (${evidence}), ${kept ? 'within' : 'outside'} ${rule}`;
    const figures = { test: tests[i], score, pValue, logPValue: logPValues?.[i], rank: place + 1 };
    return { feature: features[i], outcome: kept ? 'kept' : 'dropped', reason, ...figures } as const;
  });
  const notes: string[] = [];
  if (m > 0 && count >= m) {
    const other =
      mode === 'numTopFeatures' && pValues ? ', or set `selectionMode` to fdr to keep only what is significant' : '';
    notes.push(
      `No tested column was dropped: ${rule} takes in all ${counted(m, 'column')}. Lower \`selectionThreshold\`${other}.`,
    );
  }
  if (m > 0 && count === 0) notes.push(`No column is within ${rule}. Raise \`selectionThreshold\` to keep some.`);
  return {
    decisions: [...ranked, ...skipped.map((column) => ({ ...column, outcome: 'dropped' as const }))],
    details: {},
    notes,
  };
}

/** Tests each column against the target on its own, and keeps the best by rank or by significance. */
export const UnivariateFeatureSelector = defineSelector({
  name: 'UnivariateFeatureSelector',
  command: 'univariate',
  summary: 'test each column against the target, and keep the best or the significant',
  seeks: 'relevance',
  options: {
    selectionMode: option(
      choice<Mode>('numTopFeatures', 'percentile', 'fpr', 'fdr', 'fwe'),
      'Keep a number or a share of the columns, or bound the false positive, false discovery or family-wise error rate.',
      'numTopFeatures',
    ),
    selectionThreshold: option(number(0), 'The number (50 by default), the share (0.1) or the rate (0.05), by mode.'),
    ...featureTypeOptions,
    ...labelTypeOptions,
    scorer: option(scorerValues(), 'Rank by this scorer in place of the tests.'),
  },

  accepts({ selectionMode, selectionThreshold = 0, featureType, labelType, scorer }) {
    const isCount = selectionMode === 'numTopFeatures';
    if (isCount ? !Number.isInteger(selectionThreshold) : selectionThreshold > 1) {
      const expected = `${isCount ? 'a whole number' : 'from 0 to 1'} when \`selectionMode\` is ${selectionMode}`;
      throw new FeatsiftError(
        'INVALID_OPTION',
        `\`selectionThreshold\` must be ${expected}, not ${selectionThreshold}.`,
      );
    }
    if (scorer && (featureType !== 'auto' || labelType !== 'auto')) {
      throw new FeatsiftError(
        'INVALID_OPTION',
        '`scorer` replaces the tests that `featureType` and `labelType` choose.',
      );
    }
    if (scorer) return acceptsOf(scorer);
    return {
      features: featureType === 'continuous' ? ['number'] : ['number', 'category'],
      target: ({ auto: 'any', categorical: 'classes', continuous: 'number' } as const)[labelType],
      weights: 'counts',
    } as const;
  },

  async select(
    study: Study<'any' | 'classes' | 'number' | 'optional'>,
    { selectionMode, selectionThreshold, featureType, scorer },
  ) {
    const threshold = selectionThreshold ?? DEFAULT_THRESHOLDS[selectionMode];
    if (scorer) {
      const scores = await scoreWith(scorer, study);
      return decide(
        scores,
        scores.features.map(() => scorer.name || 'scorer'),
        selectionMode,
        threshold,
      );
    }
    const results = await testByType(study as Study<'any'>, featureType);
    const scores = { features: [...study.features], ...testScores(results), skipped: [] };
    return decide(
      scores,
      results.map(({ test }) => test),
      selectionMode,
      threshold,
    );
  },
});
