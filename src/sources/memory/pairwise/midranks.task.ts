import type { Workspace } from '../../../compute/kernel.js';
import type { Exports } from '../../../generated/ranks.kernel.js';

/** From 0, averaged over ties, with NaN for a gap. Single precision is exact up to `EXACT_IN_SINGLE` rows. */
export type Midranks = Float32Array | Float64Array;

const EXACT_IN_SINGLE = 2 ** 23;

export function start(_: undefined, space: Workspace<Exports>): (columns: Float64Array[]) => Midranks[] {
  return (columns) =>
    columns.map((values) =>
      space.scoped(() => {
        const x = space.put(values);
        space.kernel.midranks(x, values.length, x);
        const ranks = space.view(Float64Array, x, values.length);
        return ranks.length <= EXACT_IN_SINGLE ? new Float32Array(ranks) : ranks.slice();
      }),
    );
}
