// The target of FOCI, and sums of what pairs of rows add to the coefficient.
//
// A row is known by its place in the order of the target; `order` is i32[rows] and gives the row at each place.
// `ranks` (R) and `counts` (L) are f64[rows]. Summing over one indicator for each class comes to the same formula with
// L as the size of the row's class, and with L or 0, as the classes agree, in place of min(R(i), R(j)).
import { mark, release } from '../lib/arena';
import { array, get, increase, set } from '../lib/arrays';
import { sortPresent } from '../lib/sort';

export let rowCount = 0;
export let order: usize = 0;
export let ranks: usize = 0;
export let counts: usize = 0;
export let isOrdered = true;

let squares: f64 = 0;
let denominator: f64 = 0;
let rounder: f64 = 0;

export function loadTarget(y: usize, n: i32, ordered: bool): void {
  rowCount = n;
  isOrdered = ordered;
  rounder = f64(1 << (32 - clz(n)));
  order = array<i32>(n);
  ranks = array<f64>(n);
  counts = array<f64>(n);
  const point = mark();
  const sorted = array<f64>(n);
  sortPresent(y, n, sorted, order);
  squares = denominator = 0;
  for (let start = 0, end = 0; start < n; start = end) {
    while (end < n && get<f64>(sorted, end) == get<f64>(sorted, start)) end++;
    const count = f64((ordered ? n : end) - start);
    for (let i = start; i < end; i++) {
      set<f64>(ranks, i, end);
      set<f64>(counts, i, count);
    }
    squares += f64(end - start) * count * count;
    denominator += f64(end - start) * count * (f64(n) - count);
  }
  release(point);
}

/** What a neighbour of rank `other` is worth to `row`. */
export function agreement(row: i32, other: f64): f64 {
  const rank = get<f64>(ranks, row);
  if (isOrdered) return f64x2.extract_lane(f64x2.pmin(f64x2.splat(rank), f64x2.splat(other)), 0);
  return get<f64>(counts, row) * f64(rank == other);
}

/**
 * Adds a row's mean agreement to `tally`, which is f64[2]: whole parts, and fractions that are rounded just enough for
 * their sum to be exact. So the order of the rows, and which search found their neighbours, changes no digit.
 */
export function addToTally(tally: usize, mean: f64): void {
  const whole = floor(mean);
  increase<f64>(tally, 0, whole);
  increase<f64>(tally, 1, mean - whole + rounder - rounder);
}

export function coefficient(tally: usize): f64 {
  const n = f64(rowCount);
  return min(1, (n * get<f64>(tally, 0) - squares + n * get<f64>(tally, 1)) / denominator);
}
