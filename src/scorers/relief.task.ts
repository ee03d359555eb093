import type { Workspace } from '../compute/kernel.js';
import type { Exports } from '../generated/relief.kernel.js';

export interface Shared {
  /** Numbers with NaN for a gap, or codes with −1. */
  readonly columns: readonly (Float64Array | Int32Array)[];
  /** Each row's place once the rows are grouped by class. */
  readonly places: Int32Array;
  /** The first place of each class, and last the number of rows. */
  readonly starts: Int32Array;
  /** A numeric target, with all rows in one class. */
  readonly target?: Float64Array;
  readonly k: number;
}

/** For each column the weighted sum of its differences, and last the sum of the weights. */
export interface Differences {
  readonly hits: Float64Array;
  readonly misses: Float64Array;
}

/** An item is the places of some rows. */
export function start(shared: Shared, space: Workspace<Exports>): (queries: Int32Array) => Differences {
  const { columns, places, starts, target, k } = shared;
  const { kernel } = space;
  const n = places.length;
  kernel.openTable(n, columns.length);
  space.scoped(() => {
    const [x, order] = [space.allocate(Float64Array, n), space.put(places)];
    const values = space.view(Float64Array, x, n);
    columns.forEach((column, i) => {
      const isCategory = column instanceof Int32Array;
      values.set(column);
      if (isCategory) for (let row = 0; row < n; row++) if (column[row] < 0) values[row] = Number.NaN;
      kernel.loadColumn(i, x, order, isCategory);
    });
  });
  kernel.prepare(space.put(starts), starts.length - 1, space.put(target), k);

  const length = columns.length + 2;
  return (queries) =>
    space.scoped(() => {
      const [hits, misses] = [space.zeros(Float64Array, length), space.zeros(Float64Array, length)];
      const block = blockSize(n);
      for (let from = 0; from < queries.length; from += block) {
        const some = queries.subarray(from, from + block);
        kernel.addQueries(space.put(some), some.length, hits, misses);
      }
      const read = (address: number): Float64Array => space.view(Float64Array, address, length).slice();
      return { hits: read(hits), misses: read(misses) };
    });
}

/** Rows that are compared with the table at once. Each needs a line of n bounds, and the kernel takes them in fours. */
export const blockSize = (n: number): number => 4 * Math.max(1, Math.min(16, Math.floor(2e6 / n)));
