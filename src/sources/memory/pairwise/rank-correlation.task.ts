import type { Workspace } from '../../../compute/kernel.js';
import type { Exports } from '../../../generated/rank-correlation.kernel.js';
import { overlapCorrelation } from '../../../math/moments.js';
import type { Midranks } from './midranks.task.js';

interface Shared {
  readonly method: 'spearman' | 'kendall';
  readonly rows: number;
  readonly minOverlap: number;
}

/** Pairs of columns, as positions in `columns`. Those with the same left column are best kept together. */
interface Pairs {
  readonly columns: readonly Midranks[];
  readonly pairs: Int32Array;
}

export function start({ method, rows, minOverlap }: Shared, space: Workspace<Exports>): (item: Pairs) => Float64Array {
  const { kernel } = space;
  const [ranks, order, out] = [
    space.allocate(Float64Array, rows + 1),
    space.allocate(Int32Array, rows),
    space.allocate(Float64Array, 4),
  ];
  const toCodes = (column: Midranks): number => {
    const codes = space.allocate(Int32Array, rows + 1);
    space.view(Float64Array, ranks, rows).set(column);
    kernel.toCodes(ranks, rows, codes);
    return codes;
  };
  return ({ columns, pairs }) =>
    space.scoped(() => {
      const codes = columns.map(toCodes);
      let present = 0;
      return new Float64Array(pairs.length / 2).map((_, i) => {
        const [x, y] = [codes[pairs[2 * i]], codes[pairs[2 * i + 1]]];
        if (method === 'spearman') kernel.spearman(x, y, rows, out);
        else {
          if (pairs[2 * i] !== pairs[2 * i - 2]) present = kernel.orderByCode(x, rows, order);
          kernel.kendall(x, order, present, y, rows, out);
        }
        const [count, xx, yy, xy] = space.view(Float64Array, out, 4);
        return overlapCorrelation({ count, xx, yy, xy }, minOverlap);
      });
    });
}
