import type { Workspace } from '../../compute/kernel.js';
import type { Exports } from '../../generated/trees.kernel.js';
import type { Column } from '../../table/column.js';

/** A run of a forest's trees, from number `first` up to `end`. */
export interface TreeRange {
  readonly first: number;
  readonly end: number;
}

/** Grown trees, laid out as kernels/trees/grove.ts says. */
export interface Grove extends TreeRange {
  readonly nodes: Float64Array;
  readonly lists: Float64Array;
}

const NODE_DOUBLES = 3;
const VALUE = 2;

/** Replaces the two rows that the kernel leaves in each split on numbers by the midpoint of their values. */
export function placeThresholds({ nodes }: Grove, columns: readonly Column[]): void {
  const words = new Int32Array(nodes.buffer, nodes.byteOffset, 2 * nodes.length);
  for (let node = 0; node < nodes.length; node += NODE_DOUBLES) {
    const feature = words[2 * node];
    if (feature < 0) continue;
    const column = columns[feature];
    if (column.type === 'category') continue;
    const below = column.values[words[2 * (node + VALUE)]];
    const above = column.values[words[2 * (node + VALUE) + 1]];
    const middle = below / 2 + above / 2;
    // Between neighbouring doubles the midpoint can round up. Below a gap, every value goes right.
    if (middle < above) nodes[node + VALUE] = Math.max(middle, below);
    else nodes[node + VALUE] = Number.isNaN(below) ? -Infinity : below;
  }
}

/** Copies a grove into the kernel for as long as it takes to visit its trees. */
export function visitTrees(space: Workspace<Exports>, grove: Grove, visit: (tree: number, root: number) => void): void {
  space.scoped(() => {
    space.kernel.useGrove(space.put(grove.nodes), space.put(grove.lists));
    for (let tree = grove.first; tree < grove.end; tree++) visit(tree, tree - grove.first);
  });
}
