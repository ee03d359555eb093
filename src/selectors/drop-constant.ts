import { figure } from '../error.js';
import { exceeds } from '../math/ties.js';
import { option } from '../options/option.js';
import { choice, number } from '../options/values.js';
import type { Decision } from './selection.js';
import { defineSelector } from './selector.js';

/** Drops the columns that are empty, constant, or dominated by one value. */
export const DropConstantFeatures = defineSelector({
  name: 'DropConstantFeatures',
  command: 'constant',
  summary: 'drop columns that are empty, constant or dominated by one value',
  seeks: 'redundancy',
  options: {
    tol: option(number(0, 1), 'Drop a column in which one value has at least this share of the rows.', 1),
    missingValues: option(
      choice('include', 'ignore'),
      'Take the gap as one more value, or look only at present rows.',
      'include',
    ),
  },
  accepts: () => ({ features: ['number', 'category', 'identifier'], target: 'none', weights: 'relative' }),

  async select({ summaries, features, size }, { tol, missingValues }) {
    const profiles = await summaries.profiles(features);
    const decisions = profiles.map(({ count, distinct, modeCount }, j): Decision & { share: number } => {
      const feature = features[j];
      if (distinct === 0) return { feature, outcome: 'dropped', reason: 'empty', share: 1 };
      const gaps = missingValues === 'include' && exceeds(size.weight, count) ? size.weight - count : 0;
      const share = Math.max(modeCount, gaps) / (count + gaps);
      if (distinct === 1 && gaps === 0) return { feature, outcome: 'dropped', reason: 'constant', share };
      const reason = `${gaps > modeCount ? 'gaps fill' : 'its commonest value fills'} ${figure(100 * share)}% of the rows`;
      return { feature, outcome: exceeds(tol, share) ? 'kept' : 'dropped', reason, share };
    });
    const none = decisions.every(({ outcome }) => outcome === 'kept');
    return {
      decisions,
      details: {},
      notes: none ? ['No column was dropped. Lower `tol` to drop those that are nearly constant.'] : [],
    };
  },
});
