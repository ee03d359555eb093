import type { Workspace } from '../../../compute/kernel.js';
import type { Exports } from '../../../generated/shared-rows.kernel.js';
import type { Vectors } from './gram.task.js';

export const BLOCK = 256;

export interface Masks {
  /** As `kernels/shared-rows.ts` reads it. */
  readonly stream: Uint8Array;
  readonly count: number;
  /** Each row's share of the total weight. */
  readonly shares: Float64Array;
}

/** A piece is up to four columns, and its result is f64[12] for each mask. */
export function start(masks: Masks, space: Workspace<Exports>): (quads: Vectors[]) => Float64Array[] {
  const { kernel } = space;
  const [count, n] = [masks.count, masks.shares.length];
  const [stream, shares] = [space.put(masks.stream), space.put(masks.shares)];
  const x = space.allocate(Float64Array, BLOCK);
  return (quads) =>
    quads.map(({ columns, scalings }) =>
      space.scoped(() => {
        const [sums, scaling] = [space.zeros(Float64Array, 12 * count), space.put(scalings)];
        const buffer = space.view(Float64Array, x, BLOCK);
        for (let from = 0, place = stream; from < n; from += BLOCK) {
          const rows = Math.min(BLOCK, n - from);
          columns.forEach((column, j) => {
            buffer.set(column.subarray(from, from + rows));
            kernel.loadColumn(j, x, shares + 8 * from, rows, scaling + 32 * j);
          });
          place = kernel.addBlock(place, count, rows, sums);
        }
        return space.view(Float64Array, sums, 12 * count).slice();
      }),
    );
}
