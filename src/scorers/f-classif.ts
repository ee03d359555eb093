import { anova } from '../math/f-tests.js';
import { defineScorer } from './scorer.js';

/** One-way ANOVA F of each numeric feature across the classes of the target. */
export const fClassif = defineScorer({
  name: 'fClassif',
  summary: 'ANOVA F of each numeric feature across the classes',
  accepts: { features: ['number'], target: 'classes', weights: 'counts' },
  test: true,
  async score({ summaries, features, target }) {
    const byClass = await summaries.momentsByClass(features, target.classes);
    return byClass.map(anova);
  },
});
