// Sends rows of values down the trees of a grove.
import { at, get, increase, set } from '../lib/arrays';
import { CHILD, CUT, FEATURE, GAPS_RIGHT, LEAF, LISTED, lists, listsLevel, nodeAt, VALUE } from './grove';

/** This many rows take their steps in turn, so that the processor can overlap their loads. */
const ABREAST = 256;
/** i32 pairs: a row, and the node that it has reached. */
const walkers = memory.data(8 * ABREAST, 16);
const arrivals = memory.data(8 * ABREAST, 16);

function sideOfValue(node: usize, value: f64): i32 {
  if (get<i32>(node, LISTED) > 0) return i32(listsLevel(node, value));
  return i32(value > get<f64>(node, VALUE)) | (i32(value != value) & i32(get<i32>(node, LISTED) == GAPS_RIGHT));
}

/** Fills `arrivals` with the leaves of the rows from `first` to `end`, in no set order. */
function descend(root: i32, x: usize, n: i32, first: i32, end: i32): void {
  let walking = end - first;
  let arrived = 0;
  const pairs = get<i32>(nodeAt(root), FEATURE) == LEAF ? arrivals : walkers;
  for (let i = 0; i < walking; i++) set<u64>(pairs, i, u64(first + i) | (u64(root) << 32));
  if (pairs == arrivals) return;
  while (walking > 0) {
    let onward = 0;
    for (let i = 0; i < walking; i++) {
      const row = get<i32>(walkers, 2 * i);
      const node = nodeAt(get<i32>(walkers, 2 * i + 1));
      const next =
        get<i32>(node, CHILD) + inline.always(sideOfValue(node, get<f64>(x, get<i32>(node, FEATURE) * n + row)));
      const pair = u64(row) | (u64(next) << 32);
      const done = i32(get<i32>(nodeAt(next), FEATURE) == LEAF);
      set<u64>(walkers, onward, pair);
      set<u64>(arrivals, arrived, pair);
      onward += 1 - done;
      arrived += done;
    }
    walking = onward;
  }
}

export function addLeaf(leaf: usize, row: i32, classes: i32, sums: usize): void {
  if (classes == 0) {
    increase<f64>(sums, row, get<f64>(leaf, VALUE));
    return;
  }
  const list = at<f64>(lists, get<i32>(leaf, CUT));
  for (let i = 0; i < get<i32>(leaf, LISTED); i += 2) {
    increase<f64>(sums, row * classes + i32(get<f64>(list, i)), get<f64>(list, i + 1));
  }
}

/**
 * Adds one tree's predictions to `sums`: f64[n] for numbers, or f64[n × classes] row by row. `x` is f64[n] for each
 * column, with NaN for a gap, and for a category its key in training.
 */
export function addPredictions(root: i32, x: usize, n: i32, classes: i32, sums: usize): void {
  for (let first = 0; first < n; first += ABREAST) {
    const end = min(first + ABREAST, n);
    descend(root, x, n, first, end);
    for (let i = 0; i < end - first; i++) {
      inline.always(addLeaf(nodeAt(get<i32>(arrivals, 2 * i + 1)), get<i32>(arrivals, 2 * i), classes, sums));
    }
  }
}
