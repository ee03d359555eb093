// Some trees in two arrays. `nodes` begins with the roots, in order, and a split's two children lie side by side.
// `lists` (f64) holds the levels of splits on categories, and a (class, share) pair for each class in a leaf.
import { allocate } from '../lib/arena';
import { array, get, set } from '../lib/arrays';
import { classCount, rowCount } from './training';

// A node is four i32 and an f64, at these positions. src/models/trees/grove.ts knows the layout too.
const NODE_BYTES = 24;
/** The column that it splits on, or LEAF. */
export const FEATURE = 0;
/** Its left child. */
export const CHILD = 1;
/** In a split on numbers, the greatest key that goes left. Otherwise where its list starts. */
export const CUT = 2;
/** The length of its list. In a split on numbers, 0 or GAPS_RIGHT. */
export const LISTED = 3;
/** As f64: the threshold of a split on numbers, the mean of a numeric leaf, or a class leaf's sum of squared shares. */
export const VALUE = 2;

export const LEAF = -1;
export const GAPS_RIGHT = -1;

let nodes: usize = 0;
let nodeCount = 0;
export let lists: usize = 0;
export let listsLength = 0;
let listsRoom = 0;

/** Makes room for growing this many trees. The lists begin with one pair a class, which all pure leaves share. */
export function openGrove(trees: i32): void {
  nodes = allocate(2 * f64(trees) * f64(rowCount) * NODE_BYTES);
  nodeCount = trees;
  listsLength = 0;
  listsRoom = 0;
  for (let label = 0; label < classCount; label++) {
    append(label);
    append(1);
  }
}

/** Reads from trees that were grown before. */
export function useGrove(grownNodes: usize, grownLists: usize): void {
  nodes = grownNodes;
  lists = grownLists;
}

export function groveNodes(): usize {
  return nodes;
}

/** In units of 8 bytes. */
export function groveNodesLength(): i32 {
  return nodeCount * (NODE_BYTES >> 3);
}

export function groveLists(): usize {
  return lists;
}

export function groveListsLength(): i32 {
  return listsLength;
}

export function nodeAt(index: i32): usize {
  return nodes + usize(index) * NODE_BYTES;
}

export function addChildren(node: usize): void {
  set<i32>(node, CHILD, nodeCount);
  nodeCount += 2;
}

export function append(value: f64): void {
  if (listsLength == listsRoom) {
    listsRoom = 2 * listsRoom + 256;
    const moved = array<f64>(listsRoom);
    memory.copy(moved, lists, usize(listsLength) << 3);
    lists = moved;
  }
  set<f64>(lists, listsLength++, value);
}

/** Whether a split on a category lists this level, and so sends it right. The list ascends. */
function listsLevel(node: usize, key: f64): bool {
  let first = get<i32>(node, CUT);
  for (let count = get<i32>(node, LISTED); count > 1; count -= count >> 1) {
    const middle = first + (count >> 1);
    first = select(middle, first, get<f64>(lists, middle) <= key);
  }
  return get<f64>(lists, first) == key;
}

/** 0 for left and 1 for right. */
export function sideOfKey(node: usize, key: i32): i32 {
  if (get<i32>(node, LISTED) > 0) return i32(listsLevel(node, key));
  // Adding GAPS_RIGHT wraps the gap's key around to the greatest.
  return i32(u32(key + get<i32>(node, LISTED)) > u32(get<i32>(node, CUT) + get<i32>(node, LISTED)));
}

export function sideOfValue(node: usize, value: f64): i32 {
  if (get<i32>(node, LISTED) > 0) return i32(listsLevel(node, value));
  return i32(value > get<f64>(node, VALUE)) | (i32(value != value) & i32(get<i32>(node, LISTED) == GAPS_RIGHT));
}
