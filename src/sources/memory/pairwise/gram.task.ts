import type { Workspace } from '../../../compute/kernel.js';
import type { Exports } from '../../../generated/gram.kernel.js';

/** Some rows of a list of columns, each to be standardized. */
export interface Vectors {
  readonly columns: readonly Float64Array[];
  /** Four numbers for each column. */
  readonly scalings: Float64Array;
}

export interface Slab {
  readonly left: Vectors;
  /** Without it, `left` against itself. */
  readonly right?: Vectors;
  /** The square roots of the rows' weights. */
  readonly roots: Float64Array;
}

/** Rows packed at once: four vectors then take 16 kB, and eight fit in the first-level cache. */
const DEPTH = 512;

export function start(_: undefined, space: Workspace<Exports>): (slab: Slab) => Float64Array {
  const { kernel } = space;
  const [x, roots] = [space.zeros(Float64Array, DEPTH), space.allocate(Float64Array, DEPTH)];

  function packer({ columns, scalings }: Vectors) {
    const quads = Math.ceil(columns.length / 4);
    const [packed, scaling] = [space.allocate(Float64Array, 4 * quads * DEPTH), space.put(scalings)];
    const pack = (from: number, pairs: number): void => {
      const buffer = space.view(Float64Array, x, DEPTH);
      columns.forEach((column, j) => {
        buffer.set(column.length <= DEPTH ? column : column.subarray(from, from + DEPTH));
        if (column.length - from < 2 * pairs) buffer[2 * pairs - 1] = Number.NaN;
        kernel.packVector(x, roots, pairs, scaling + 32 * j, packed, j);
      });
    };
    // The vectors that fill up the last quad are never read back, but leftover bits there could be slow to multiply.
    space.view(Float64Array, packed, 4 * quads * DEPTH).fill(0);
    return { quads, packed, pack };
  }

  return (slab) =>
    space.scoped(() => {
      const left = packer(slab.left);
      const right = slab.right ? packer(slab.right) : left;
      const length = 16 * (slab.right ? left.quads * right.quads : (left.quads * (left.quads + 1)) / 2);
      const tiles = space.zeros(Float64Array, length);
      for (let from = 0; from < slab.roots.length; from += DEPTH) {
        const part = slab.roots.subarray(from, from + DEPTH);
        const pairs = Math.ceil(part.length / 2);
        space.view(Float64Array, roots, DEPTH).fill(0).set(part);
        for (const side of new Set([left, right])) side.pack(from, pairs);
        kernel.addProducts(left.packed, left.quads, right.packed, right.quads, pairs, tiles);
      }
      kernel.roundSums(tiles, length);
      // A view will do: a result is added up, or copied for sending, before its thread starts the next item.
      return space.view(Float64Array, tiles, length);
    });
}
