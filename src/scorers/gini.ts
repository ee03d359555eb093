import { absoluteGini } from '../math/concordance.js';
import { defineScorer } from './scorer.js';

/** |2·AUC − 1| of each numeric feature against two classes, times the share of rows where it is present. */
export const gini = defineScorer({
  name: 'gini',
  summary: 'absolute Gini, |2·AUC − 1|, against two classes',
  accepts: { features: ['number'], target: 'twoClasses', weights: 'relative' },
  async score({ summaries, features, target, size }) {
    const orderings = await summaries.concordance(features, target.classes);
    return orderings.map((ordering) => absoluteGini(ordering, size.weight));
  },
});
