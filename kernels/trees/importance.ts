// Out-of-bag permutation importance (Breiman, 2001). Permuting a column can change a row's prediction only from a node
// on the row's path that splits on it, so each row is sent down again from there and for those columns alone.
//
// The out-of-bag rows are shuffled once. A column's permutation is a rotation of them by a step of its own.
import { mark, release } from '../lib/arena';
import { array, at, get, increase, set, zeros } from '../lib/arrays';
import { bagRows, bagSize, drawBag, randomBelow, shuffleStep } from './bag';
import { CHILD, CUT, FEATURE, LEAF, LISTED, lists, nodeAt, sideOfKey, VALUE } from './grove';
import { classCount, columnAt, columnCount, keyAt, rowCount, targets, weights } from './training';
import { ABREAST, arrival, NODE, PERMUTED, placeWalker, ROW, walk } from './walk';

/** i32[columnCount]: each column's step, or 0 until a path meets it. */
let steps: usize = 0;
/** i32[columnCount]: the last row, counted from 1, that the column has led astray. */
let strayed: usize = 0;
/** f64[columnCount] */
let rises: usize = 0;
/** f64[rowCount]: the loss of each row as it is. */
let ownLosses: usize = 0;

/** The squared error, or for classes half the Brier score, which is the error rate where leaves are pure. */
function loss(walker: usize): f64 {
  const leaf = nodeAt(get<i32>(walker, NODE));
  const target = get<f64>(targets, get<i32>(walker, ROW));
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

function walkStrays(count: i32): void {
  walk(count, 0, 0);
  for (let i = 0; i < count; i++) {
    const row = get<i32>(arrival(i), ROW);
    const rise = inline.always(loss(arrival(i))) - get<f64>(ownLosses, row);
    increase<f64>(rises, get<i32>(arrival(i), PERMUTED), get<f64>(weights, row) * rise);
  }
}

function findOwnLosses(root: i32, rows: usize, count: i32): void {
  for (let i = 0; i < count; i++) inline.always(placeWalker(i, root, get<i32>(rows, i), LEAF, 0));
  walk(count, 0, 0);
  for (let i = 0; i < count; i++) set<f64>(ownLosses, get<i32>(arrival(i), ROW), inline.always(loss(arrival(i))));
}

/** Follows row i of `outside`, and places a walker wherever a permutation first leads it astray. Gives how many wait. */
function findStrays(root: i32, outside: usize, count: i32, i: i32, waiting: i32): i32 {
  const row = get<i32>(outside, i);
  for (let node = nodeAt(root); get<i32>(node, FEATURE) != LEAF;) {
    const feature = get<i32>(node, FEATURE);
    if (get<i32>(steps, feature) == 0) set<i32>(steps, feature, 1 + randomBelow(count - 1));
    const donor = get<i32>(outside, i + get<i32>(steps, feature));
    const side = inline.always(sideOfRow(node, row));
    // Without a branch, which would be hard to predict: a walker is always placed, and counts only if the row strays.
    const lastStray = get<i32>(strayed, feature);
    const strays = i32(lastStray <= i) & (inline.always(sideOfRow(node, donor)) ^ side);
    set<i32>(strayed, feature, select(i + 1, lastStray, strays));
    inline.always(placeWalker(waiting, get<i32>(node, CHILD) + 1 - side, row, feature, donor));
    waiting += strays;
    if (waiting == ABREAST) {
      walkStrays(waiting);
      waiting = 0;
    }
    node = nodeAt(get<i32>(node, CHILD) + side);
  }
  return waiting;
}

/**
 * Writes a (column, rise in mean loss) pair of f64 for each column whose permutation changes the tree's loss on its
 * out-of-bag rows, and gives the number of pairs.
 */
export function permutationLosses(tree: i32, root: i32, pairs: usize): i32 {
  drawBag(tree);
  const count = rowCount - bagSize;
  if (count < 2) return 0;
  const point = mark();
  steps = zeros<i32>(columnCount);
  strayed = zeros<i32>(columnCount);
  rises = zeros<f64>(columnCount);
  ownLosses = array<f64>(rowCount);
  // Twice over, so that a rotation need not wrap around.
  const outside = array<i32>(2 * count);
  memory.copy(outside, at<i32>(bagRows, bagSize), count << 2);
  for (let i = 0; i < count; i += ABREAST) findOwnLosses(root, at<i32>(outside, i), min(ABREAST, count - i));
  let total: f64 = 0;
  for (let i = 0; i < count; i++) {
    shuffleStep(outside, i, count);
    set<i32>(outside, count + i, get<i32>(outside, i));
    total += get<f64>(weights, get<i32>(outside, i));
  }
  let waiting = 0;
  for (let i = 0; i < count; i++) waiting = findStrays(root, outside, count, i, waiting);
  walkStrays(waiting);
  let written = 0;
  for (let feature = 0; feature < columnCount; feature++) {
    const rise = get<f64>(rises, feature);
    if (rise != 0) v128.store(at<v128>(pairs, written++), f64x2(feature, rise / total));
  }
  release(point);
  return written;
}
