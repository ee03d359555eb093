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
    const order = features.toSorted((a, b) => Number(keep.has(b)) - Number(keep.has(a)));
    const originals = await summaries.originals(order);
    const keepers = new Map(order.map((name, j) => [name, keep.has(name) ? name : order[originals[j]]]));
    const copies = new Map(features.map((name) => [name, [] as string[]]));
    for (const [name, keeper] of keepers) if (keeper !== name) copies.get(keeper)?.push(name);

    const decisions = features.map((feature): Decision & { keeper?: string } => {
      const [keeper = feature, count] = [keepers.get(feature), copies.get(feature)?.length];
      if (keeper !== feature) return { feature, outcome: 'dropped', reason: `a copy of ${quote(keeper)}`, keeper };
      const alone = keep.has(feature) ? 'kept on request' : 'has no copy';
      return { feature, outcome: 'kept', reason: count ? `stands for ${counted(count, 'copy', 'copies')}` : alone };
    });
    const groups: CorrelatedGroup[] = [...copies].flatMap(([kept, dropped]) =>
      dropped.length > 0 ? { kept, dropped } : [],
    );
    const none = 'No column is an exact copy of another. Correlated selection finds those that nearly are.';
    return { decisions, details: { groups }, notes: groups.length === 0 ? [none] : [] };
  },
});
