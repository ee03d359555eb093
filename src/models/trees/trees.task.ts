import type { Workspace } from '../../compute/kernel.js';
import type { Exports } from '../../generated/trees.kernel.js';
import { type Grove, type TreeRange, visitTrees } from './grove.js';
import type { Plan } from './plan.js';

/** `grow` gives the trees. `examine` gives their permutation losses, and grows them first unless they come along. */
export type Order = { readonly grow: TreeRange } | { readonly examine: TreeRange | Grove };

/** Puts the training rows into the kernel. */
export function loadPlan(plan: Plan, space: Workspace<Exports>): void {
  const { keys, y, weights, classCount } = plan;
  space.kernel.setTraining(
    space.put(keys.cells),
    keys.cells.BYTES_PER_ELEMENT,
    y.length,
    keys.tops.length,
    space.put(keys.tops),
    space.put(keys.categorical),
    space.put(y),
    space.put(weights),
    classCount,
  );
  space.kernel.setBagging(plan.seed, plan.draws, space.put(plan.units), plan.unitCount);
}

export function start(plan: Plan, space: Workspace<Exports>): (order: Order) => Grove | Float64Array {
  const { kernel } = space;
  const { entropy, featuresPerSplit, maxDepth, minSplitWeight, minLeafWeight, minImpurityDecrease } = plan;
  // No tree splits on more columns than it has rows.
  const mostColumns = Math.min(plan.keys.tops.length, plan.y.length);
  loadPlan(plan, space);
  kernel.prepareGrowth(entropy, featuresPerSplit, maxDepth, minSplitWeight, minLeafWeight, minImpurityDecrease);

  function grow({ first, end }: TreeRange): Grove {
    kernel.openGrove(end - first);
    for (let tree = first; tree < end; tree++) kernel.growTree(tree, tree - first);
    const nodes = space.view(Float64Array, kernel.groveNodes(), kernel.groveNodesLength()).slice();
    const lists = space.view(Float64Array, kernel.groveLists(), kernel.groveListsLength()).slice();
    return { first, end, nodes, lists };
  }

  /** (column, rise in loss) pairs, tree after tree. */
  function examine(trees: TreeRange | Grove): Float64Array {
    const grove = 'nodes' in trees ? trees : space.scoped(() => grow(trees));
    const pairs = space.allocate(Float64Array, 2 * mostColumns * (grove.end - grove.first));
    let count = 0;
    visitTrees(space, grove, (tree, root) => {
      count += kernel.permutationLosses(tree, root, pairs + 16 * count);
    });
    return space.view(Float64Array, pairs, 2 * count).slice();
  }

  return (order) => space.scoped(() => ('grow' in order ? grow(order.grow) : examine(order.examine)));
}
