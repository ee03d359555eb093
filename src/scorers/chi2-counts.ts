import { FeatsiftError, quote } from '../error.js';
import { type Moments, meanOf, partition } from '../math/moments.js';
import { sum } from '../math/sum.js';
import { logChiSquaredTail } from '../math/tails.js';
import { NO_EVIDENCE, type TestResult } from '../math/test-result.js';
import { defineScorer } from './scorer.js';

/** Each class's total against its share of the rows: Σ n(mean − grand mean)² / grand mean. */
function classTotals(byClass: readonly Moments[]): TestResult {
  const { count, groups, between } = partition(byClass);
  const mean = sum(byClass.map((group) => (group.count / count) * meanOf(group)));
  if (!(between > 0 && mean > 0)) return NO_EVIDENCE;
  const { unit = 1 } = byClass[0];
  const score = (between / (mean / unit)) * unit;
  return { score, logP: logChiSquaredTail(score, groups - 1) };
}

/** scikit-learn's `chi2`: the class totals of a column of counts against their expectation. */
export const chi2Counts = defineScorer({
  name: 'chi2Counts',
  summary: "chi-squared of a column of counts' totals by class, as in scikit-learn",
  accepts: { features: ['number'], target: 'classes', weights: 'counts' },
  test: true,
  async score({ summaries, features, target }) {
    const minima = await summaries.minima(features);
    const j = minima.findIndex((least) => least < 0);
    if (j >= 0) {
      const problem = `Column ${quote(features[j])} holds ${minima[j]}, but chi2Counts takes counts, which are never negative.`;
      throw new FeatsiftError('INVALID_DATA', `${problem} Use chi2, which takes any numbers.`);
    }
    return (await summaries.momentsByClass(features, target.classes)).map(classTotals);
  },
});
