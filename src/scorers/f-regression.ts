import { linearFit } from '../math/f-tests.js';
import { defineScorer } from './scorer.js';

/** The F of a straight line from each numeric feature to a numeric target: r²(n − 2)/(1 − r²). */
export const fRegression = defineScorer({
  name: 'fRegression',
  summary: 'F of a straight line from each numeric feature to a numeric target',
  accepts: { features: ['number'], target: 'number', weights: 'counts' },
  test: true,
  async score({ summaries, features, target }) {
    const comoments = await summaries.comoments(features, target.name);
    return comoments.map(linearFit);
  },
});
