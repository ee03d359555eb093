// Grows, applies and examines CART trees.
//
// `training` holds the table as keys, which are ranks. A tree grows from a `bag` of its rows: for each node, `records`
// restates the rows' targets, `ordering` sorts them by a column, `scan` finds the best place to cut that order, and
// `split` picks among the columns. Trees are written to a `grove`, and `prediction` and `importance` send rows on a
// `walk` down them. Each of those files opens with its own memory layout.
export { allocate, mark, release } from './lib/arena';
export { setBagging } from './trees/bag';
export { groveLists, groveListsLength, groveNodes, groveNodesLength, openGrove, useGrove } from './trees/grove';
export { growTree, prepareGrowth } from './trees/growth';
export { permutationLosses } from './trees/importance';
export { addOutOfBag, addPredictions } from './trees/prediction';
export { rankColumn, setTraining } from './trees/training';
