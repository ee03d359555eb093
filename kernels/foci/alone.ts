// The nearest neighbours under one set of columns, from a tree on that set. However many rows are equal, they are
// measured once, and their agreement with a row is one binary search.
//
// `treeRanks` is f64[rows] in the order of the tree, so it ascends within a pile, and `rankSums` is its running sum,
// f64[rows + 1]. `found` lists what was within reach when it was met, in 16 bytes each: the first point and the number
// of points as i32, and the squared distance.
import { mark, release } from '../lib/arena';
import { array, get, set } from '../lib/arrays';
import { distances, leastDistance, measureLeaf, nextLeaf, SQUARED, startAt, within } from '../lib/kd-search';
import { endOf, firstOf, ids, leafCount, leaves, multiplicity } from '../lib/kd-tree';
import { TIE } from '../lib/smallest';
import { addToTally, agreement, counts, isOrdered, ranks, rowCount } from './target';

/** Squared distances up to this multiple of the least are tied with it. */
export const TIED: f64 = (1 + TIE) * (1 + TIE);

let treeRanks: usize = 0;
let rankSums: usize = 0;
let found: usize = 0;

/** The first of `size` points in a pile whose rank is at least `rank`. */
function firstReaching(first: i32, size: i32, rank: f64): i32 {
  for (let left = size; left > 0; left >>= 1) {
    first += ((left + 1) >> 1) & -i32(get<f64>(treeRanks, first + ((left - 1) >> 1)) < rank);
  }
  return first;
}

function agreementWithPile(row: i32, first: i32, size: i32): f64 {
  const rank = get<f64>(ranks, row);
  const lower = firstReaching(first, size, rank);
  if (!isOrdered) return get<f64>(counts, row) * f64(firstReaching(first, size, rank + 1) - lower);
  return get<f64>(rankSums, lower) - get<f64>(rankSums, first) + rank * f64(first + size - lower);
}

function meanAgreement(home: usize, point: i32): f64 {
  let reach = f64.MAX_VALUE;
  let end = found;
  for (let leaf = startAt(home, point); leaf; leaf = inline.always(nextLeaf(reach, SQUARED))) {
    inline.always(measureLeaf(leaf, SQUARED));
    if (leaf == home) set<f64>(distances, point - firstOf(home), Infinity);
    const least = leastDistance();
    if (least > reach) continue;
    reach = min(reach, least * TIED);
    for (let near = within(reach); near != 0; near &= near - 1, end += 16) {
      store<i32>(end, firstOf(leaf) + ctz(near));
      store<i32>(end, multiplicity(leaf), 4);
      store<f64>(end, get<f64>(distances, ctz(near)), 8);
    }
  }
  const row = get<i32>(ids, point);
  let sum: f64 = 0;
  let count = 0;
  for (let entry = found; entry < end; entry += 16) {
    if (load<f64>(entry, 8) > reach) continue;
    const first = load<i32>(entry);
    const size = load<i32>(entry, 4);
    sum += size == 1 ? agreement(row, get<f64>(treeRanks, first)) : agreementWithPile(row, first, size);
    count += size;
  }
  return sum / f64(count);
}

function tallyLeaf(leaf: usize, turns: usize, done: i32, tally: usize): void {
  const size = multiplicity(leaf);
  let mean: f64 = 0;
  let lastRank: f64 = 0;
  for (let point = firstOf(leaf); point < endOf(leaf); point++) {
    const row = get<i32>(ids, point);
    if (done > 0 && get<i32>(turns, row) < done) continue;
    const rank = get<f64>(treeRanks, point);
    if (size == 1) mean = meanAgreement(leaf, point);
    else if (rank != lastRank)
      mean = (agreementWithPile(row, firstOf(leaf), size) - agreement(row, rank)) / f64(size - 1);
    lastRank = rank;
    addToTally(tally, mean);
  }
}

/** Adds to `tally` each row whose entry in `turns` (i32[rows]) is at least `done`. The tree must be built. */
export function tallyAlone(turns: usize, done: i32, tally: usize): void {
  const point = mark();
  treeRanks = array<f64>(rowCount);
  rankSums = array<f64>(rowCount + 1);
  found = array<f64>(2 * rowCount);
  let sum: f64 = 0;
  for (let i = 0; i < rowCount; i++) {
    const rank = get<f64>(ranks, get<i32>(ids, i));
    set<f64>(treeRanks, i, rank);
    set<f64>(rankSums, i, sum);
    sum += rank;
  }
  set<f64>(rankSums, rowCount, sum);
  for (let i = 0; i < leafCount; i++) tallyLeaf(get<usize>(leaves, i), turns, done, tally);
  release(point);
}
