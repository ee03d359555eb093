import { pearson } from '../math/moments.js';
import { defineScorer } from './scorer.js';

/** The absolute Pearson correlation of each numeric feature with a numeric target. */
export const correlation = defineScorer({
  name: 'correlation',
  summary: 'absolute Pearson correlation with a numeric target',
  accepts: { features: ['number'], target: 'number', weights: 'relative' },
  async score({ summaries, features, target }) {
    const comoments = await summaries.comoments(features, target.name);
    return comoments.map((pair) => Math.abs(pearson(pair)));
  },
});
