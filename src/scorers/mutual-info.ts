import { sum } from '../math/sum.js';
import { categoricalFeatures, featureTypeOptions, labelTypeOptions, targetOfType } from '../sources/variable-types.js';
import { informationIn, informationOptions } from './information.js';
import { defineScorer } from './scorer.js';

function entropy(counts: readonly number[]): number {
  const total = sum(counts);
  return sum(counts.map((count) => (count / total) * Math.log(total / count)));
}

/** What each feature tells about the target, in nats: from counts for categories, from nearest rows for numbers. */
export const mutualInfo = defineScorer({
  name: 'mutualInfo',
  summary: 'mutual information of each feature with the target, whatever the form of the dependence',
  accepts: { features: ['number', 'category'], target: 'any', weights: 'repeat' },
  options: { ...informationOptions, ...featureTypeOptions, ...labelTypeOptions },
  async score(study, { nNeighbors, featureType, labelType }) {
    const target = await targetOfType('mutualInfo', study, labelType);
    const categorical = await categoricalFeatures(study, featureType);
    const readable = study.features.filter((name) => !(target.classes && categorical.has(name)));
    const scores = await informationIn(study, categorical, readable, nNeighbors)(study.features, target);
    // The rows where a column is present can be more evenly spread over the classes than all rows are.
    const most = target.classes ? entropy(target.classes.counts) : Infinity;
    return scores.map((score) => Math.min(score, most));
  },
});
