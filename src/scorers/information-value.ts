import { evidence } from '../math/evidence.js';
import { binningOptions } from '../options/binning.js';
import { defineScorer } from './scorer.js';

/** How far apart the two classes are spread over each feature's levels or bins: the credit scorer's measure. */
export const informationValue = defineScorer({
  name: 'informationValue',
  summary: "information value of each feature's levels or bins against two classes",
  accepts: { features: ['number', 'category'], target: 'twoClasses', weights: 'counts' },
  options: binningOptions,
  async score({ summaries, features, target }, { nBins }) {
    const tables = await summaries.contingency(features, target.classes, nBins);
    return tables.map(({ counts }) => evidence(counts).informationValue);
  },
});
