// Grows a tree depth first, from left to right. Each node owns a range of the bag's rows, which stay in ascending order.
import { array, at, get, set } from '../lib/arrays';
import { bagRows, bagSize, drawBag } from './bag';
import { addChildren, append, CHILD, CUT, FEATURE, LEAF, LISTED, listsLength, nodeAt, sideOfKey, VALUE } from './grove';
import { entries, prepareOrdering } from './ordering';
import {
  byClass,
  classWeights,
  describeNode,
  nodeClassCount,
  nodeClasses,
  nodeImpurity,
  nodeMean,
  nodeWeight,
  prepareRecords,
} from './records';
import { prepareScan, TIE } from './scan';
import { findSplit, forgetLastTree, keyAbove, keyBelow, prepareSplits, splitGain } from './split';
import { classCount, columnAt, keyAt, rowCount } from './training';

let depthLimit = 0;
let minSplitWeight: f64 = 0;
let minDecrease: f64 = 0;
let rootWeight: f64 = 0;
/** i32x4[]: the index, start, end and depth of each node that waits its turn. */
let waiting: usize = 0;

export function prepareGrowth(
  entropy: bool,
  maxFeatures: i32,
  maxDepth: i32,
  leastToSplit: f64,
  leastInLeaf: f64,
  minImpurityDecrease: f64,
): void {
  depthLimit = maxDepth;
  minSplitWeight = max(leastToSplit, 2 * leastInLeaf);
  minDecrease = minImpurityDecrease;
  waiting = array<v128>(min(rowCount, maxDepth) + 1);
  prepareRecords(entropy);
  prepareOrdering();
  prepareScan(leastInLeaf);
  prepareSplits(maxFeatures);
}

function makeLeaf(node: usize): void {
  set<i32>(node, FEATURE, LEAF);
  if (classCount == 0) {
    set<f64>(node, VALUE, nodeMean);
    return;
  }
  set<i32>(node, LISTED, 2 * nodeClassCount);
  if (nodeClassCount == 1) {
    set<i32>(node, CUT, 2 * get<i32>(nodeClasses, 0));
    set<f64>(node, VALUE, 1);
    return;
  }
  set<i32>(node, CUT, listsLength);
  let squares: f64 = 0;
  for (let local = 0; local < nodeClassCount; local++) {
    const share = get<f64>(classWeights, local) / nodeWeight;
    append(get<i32>(nodeClasses, local));
    append(share);
    squares += share * share;
  }
  set<f64>(node, VALUE, squares);
}

/**
 * Moves the rows that go left to the front, and gives their number. The kernel has no values to put a threshold between,
 * so it leaves a row from either side of the cut (i32 each) in the threshold's place.
 */
function partition(node: usize, rows: usize, m: i32): i32 {
  const column = columnAt(get<i32>(node, FEATURE));
  const rightRows = entries;
  let left = 0;
  let rowBelow = 0;
  let rowAbove = 0;
  for (let i = 0; i < m; i++) {
    const row = get<i32>(rows, i);
    const key = inline.always(keyAt(column, row));
    set<i32>(rows, left, row);
    set<i32>(rightRows, i - left, row);
    left += 1 - inline.always(sideOfKey(node, key));
    rowBelow = select(row, rowBelow, key == keyBelow);
    rowAbove = select(row, rowAbove, key == keyAbove);
  }
  for (let i = left; i < m; i++) set<i32>(rows, i, get<i32>(rightRows, i - left));
  set<u64>(node, VALUE, u64(rowBelow) | (u64(rowAbove) << 32));
  return left;
}

function gainsEnough(): bool {
  // Two classes were scanned as 0 and 1, whose variance is half the Gini impurity.
  const gain = classCount > 0 && !byClass ? 2 * splitGain : splitGain;
  return minDecrease == 0 || gain * (1 + TIE) >= minDecrease * rootWeight;
}

/** Splits a node and gives the number of rows on its left, or makes it a leaf and gives 0. */
function settle(node: usize, start: i32, end: i32, depth: i32): i32 {
  const rows = at<i32>(bagRows, start);
  describeNode(rows, end - start);
  if (depth == 0) rootWeight = nodeWeight;
  if (nodeImpurity > 0 && depth < depthLimit && nodeWeight >= minSplitWeight) {
    findSplit(node, rows, start, end);
    if (get<i32>(node, FEATURE) != LEAF && gainsEnough()) return partition(node, rows, end - start);
  }
  makeLeaf(node);
  return 0;
}

/** Grows the forest's tree of that number from one of the open grove's roots. */
export function growTree(tree: i32, root: i32): void {
  drawBag(tree);
  forgetLastTree();
  v128.store(waiting, i32x4(root, 0, bagSize, 0));
  for (let count = 1; count > 0;) {
    const next = at<v128>(waiting, --count);
    const node = nodeAt(get<i32>(next, 0));
    const start = get<i32>(next, 1);
    const end = get<i32>(next, 2);
    const depth = get<i32>(next, 3);
    const left = settle(node, start, end, depth);
    if (left == 0) continue;
    addChildren(node);
    v128.store(at<v128>(waiting, count++), i32x4(get<i32>(node, CHILD) + 1, start + left, end, depth + 1));
    v128.store(at<v128>(waiting, count++), i32x4(get<i32>(node, CHILD), start, start + left, depth + 1));
  }
}
