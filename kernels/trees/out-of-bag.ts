// Out-of-bag permutation importance (Breiman, 2001). Permuting a column can change a row's prediction only from a node
// on the row's path that splits on it, so each row is sent down again from there and for those columns alone.
//
// The out-of-bag rows are shuffled once. A column's permutation is a rotation of them by a step of its own.
import { mark, release } from '../lib/arena';
import { at, get, increase, set, zeros } from '../lib/arrays';
import { bagRows, bagSize, drawBag, randomBelow, shuffleStep } from './bag';
import { CHILD, CUT, FEATURE, LEAF, LISTED, lists, nodeAt, sideOfKey, VALUE } from './grove';
import { addLeaf } from './prediction';
import { classCount, columnAt, columnCount, keyAt, rowCount, targets, weights } from './training';

/** i32[columnCount]: each column's step, or 0 until a path meets it. */
let steps: usize = 0;
/** i32[columnCount]: the last row, counted from 1, that the column has led astray. */
let strayed: usize = 0;
/** f64[columnCount] */
let rises: usize = 0;

/** The squared error, or for classes half the Brier score, which is the error rate where leaves are pure. */
function loss(leaf: usize, target: f64): f64 {
  if (classCount == 0) return (get<f64>(leaf, VALUE) - target) * (get<f64>(leaf, VALUE) - target);
  let share: f64 = 0;
  for (let pair = get<i32>(leaf, CUT); pair < get<i32>(leaf, CUT) + get<i32>(leaf, LISTED); pair += 2) {
    share += get<f64>(lists, pair + 1) * f64(i32(get<f64>(lists, pair) == target));
  }
  return (1 + get<f64>(leaf, VALUE)) / 2 - share;
}

function sideOfRow(node: usize, row: i32): i32 {
  return inline.always(sideOfKey(node, inline.always(keyAt(columnAt(get<i32>(node, FEATURE)), row))));
}

/** The leaf of a row that has the donor's cell in one column. */
function leafOf(from: usize, row: i32, permuted: i32, donor: i32): usize {
  let node = from;
  while (get<i32>(node, FEATURE) != LEAF) {
    node = nodeAt(
      get<i32>(node, CHILD) + inline.always(sideOfRow(node, select(donor, row, get<i32>(node, FEATURE) == permuted))),
    );
  }
  return node;
}

function examineRow(root: usize, outside: usize, count: i32, i: i32): void {
  const row = get<i32>(outside, i);
  const target = get<f64>(targets, row);
  const before = loss(leafOf(root, row, LEAF, row), target);
  for (let node = root; get<i32>(node, FEATURE) != LEAF; ) {
    const feature = get<i32>(node, FEATURE);
    if (get<i32>(steps, feature) == 0) set<i32>(steps, feature, 1 + randomBelow(count - 1));
    const place = i + get<i32>(steps, feature);
    const donor = get<i32>(outside, select(place, place - count, place < count));
    const side = inline.always(sideOfRow(node, row));
    if (get<i32>(strayed, feature) <= i && inline.always(sideOfRow(node, donor)) != side) {
      set<i32>(strayed, feature, i + 1);
      const after = loss(leafOf(nodeAt(get<i32>(node, CHILD) + 1 - side), row, feature, donor), target);
      increase<f64>(rises, feature, get<f64>(weights, row) * (after - before));
    }
    node = nodeAt(get<i32>(node, CHILD) + side);
  }
}

/**
 * Writes a (column, rise in mean loss) pair of f64 for each column whose permutation changes the tree's loss on its
 * out-of-bag rows, and gives the number of pairs.
 */
export function permutationLosses(tree: i32, root: i32, pairs: usize): i32 {
  drawBag(tree);
  const outside = at<i32>(bagRows, bagSize);
  const count = rowCount - bagSize;
  if (count < 2) return 0;
  const point = mark();
  steps = zeros<i32>(columnCount);
  strayed = zeros<i32>(columnCount);
  rises = zeros<f64>(columnCount);
  let total: f64 = 0;
  for (let i = 0; i < count; i++) {
    shuffleStep(outside, i, count);
    total += get<f64>(weights, get<i32>(outside, i));
  }
  for (let i = 0; i < count; i++) examineRow(nodeAt(root), outside, count, i);
  let written = 0;
  for (let feature = 0; feature < columnCount; feature++) {
    const rise = get<f64>(rises, feature);
    if (rise != 0) v128.store(at<v128>(pairs, written++), f64x2(feature, rise / total));
  }
  release(point);
  return written;
}

/** Adds a tree's predictions for its out-of-bag rows to `sums`, as `addPredictions` does, and 1 to their `votes` (i32). */
export function addOutOfBag(tree: i32, root: i32, sums: usize, votes: usize): void {
  drawBag(tree);
  for (let i = bagSize; i < rowCount; i++) {
    const row = get<i32>(bagRows, i);
    addLeaf(leafOf(nodeAt(root), row, LEAF, row), row, classCount, sums);
    increase<i32>(votes, row, 1);
  }
}
