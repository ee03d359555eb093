// Adds up the trees' predictions in `sums`: f64[n] for numbers, or f64[n × classes] row by row.
import { at, get, increase } from '../lib/arrays';
import { bagRows, bagSize, drawBag } from './bag';
import { CUT, LEAF, LISTED, lists, nodeAt, VALUE } from './grove';
import { classCount, rowCount } from './training';
import { ABREAST, arrival, NODE, placeWalker, ROW, walk } from './walk';

function addArrivals(count: i32, classes: i32, sums: usize): void {
  for (let i = 0; i < count; i++) {
    const leaf = nodeAt(get<i32>(arrival(i), NODE));
    const row = get<i32>(arrival(i), ROW);
    if (classes == 0) {
      increase<f64>(sums, row, get<f64>(leaf, VALUE));
      continue;
    }
    const list = at<f64>(lists, get<i32>(leaf, CUT));
    for (let pair = 0; pair < get<i32>(leaf, LISTED); pair += 2) {
      increase<f64>(sums, row * classes + i32(get<f64>(list, pair)), get<f64>(list, pair + 1));
    }
  }
}

/** `x` is f64[n] for each column, with NaN for a gap, and for a category its key in training. */
export function addPredictions(root: i32, x: usize, n: i32, classes: i32, sums: usize): void {
  for (let first = 0; first < n; first += ABREAST) {
    const count = min(ABREAST, n - first);
    for (let i = 0; i < count; i++) inline.always(placeWalker(i, root, first + i, LEAF, 0));
    walk(count, x, n);
    addArrivals(count, classes, sums);
  }
}

/** For the training rows that the tree did not draw. It also adds 1 to their `votes` (i32). */
export function addOutOfBag(tree: i32, root: i32, sums: usize, votes: usize): void {
  drawBag(tree);
  for (let first = bagSize; first < rowCount; first += ABREAST) {
    const count = min(ABREAST, rowCount - first);
    for (let i = 0; i < count; i++) {
      const row = get<i32>(bagRows, first + i);
      inline.always(placeWalker(i, root, row, LEAF, 0));
      increase<i32>(votes, row, 1);
    }
    walk(count, 0, 0);
    addArrivals(count, classCount, sums);
  }
}
