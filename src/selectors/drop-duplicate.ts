import { counted, quote } from '../error.js';
import type { Decision } from './selection.js';
import { defineSelector } from './selector.js';
import type { CorrelatedGroup } from './smart-correlated.js';

/** Keeps the first of each set of columns with the same cells and the same gaps. */
export const DropDuplicateFeatures = defineSelector({
  name: 'DropDuplicateFeatures',
  command: 'duplicates',
  summary: 'drop exact copies of other columns',
  seeks: 'redundancy',
  options: {},
  accepts: () => ({ features: ['number', 'category', 'identifier'], target: 'none', weights: 'relative' }),

  async select({ summaries, features }, options) {
    const keep = new Set(options.keep);
    const order = [...features.filter((name) => keep.has(name)), ...features.filter((name) => !keep.has(name))];
    const originals = await summaries.originals(order);
    const copies = new Map<string, string[]>();
    order.forEach((name, j) => {
      if (originals[j] !== j && !keep.has(name)) copies.getOrInsert(order[originals[j]], []).push(name);
    });

    const decisions = order.map((feature, j): Decision & { keeper?: string } => {
      const keeper = keep.has(feature) ? feature : order[originals[j]];
      if (keeper !== feature) return { feature, outcome: 'dropped', reason: `a copy of ${quote(keeper)}`, keeper };
      const count = copies.get(feature)?.length;
      const alone = keep.has(feature) ? 'kept on request' : 'has no copy';
      return { feature, outcome: 'kept', reason: count ? `stands for ${counted(count, 'copy', 'copies')}` : alone };
    });
    const groups = features
      .filter((name) => copies.has(name))
      .map((kept): CorrelatedGroup => ({ kept, dropped: copies.get(kept) as string[] }));
    const none = 'No column is an exact copy of another. Correlated selection finds those that nearly are.';
    return { decisions, details: { groups }, notes: groups.length === 0 ? [none] : [] };
  },
});
