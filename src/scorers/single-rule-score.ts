import { majorityAccuracy } from '../math/contingency.js';
import { binningOptions } from '../options/binning.js';
import { defineScorer } from './scorer.js';

/** The training accuracy of predicting the majority class of each of a feature's levels or bins (Holte's 1R). */
export const singleRuleScore = defineScorer({
  name: 'singleRuleScore',
  summary: 'accuracy of predicting the majority class of each level or bin',
  accepts: { features: ['number', 'category'], target: 'classes', weights: 'counts' },
  options: binningOptions,
  async score({ summaries, features, target }, { nBins }) {
    const tables = await summaries.contingency(features, target.classes, nBins);
    return tables.map(majorityAccuracy);
  },
});
