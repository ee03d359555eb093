// The table, row by row, and the exact differences of two rows.
//
// `cells` is f64[rows][width], where the width is the number of columns rounded up to 4. A category holds its code,
// and a gap is NaN. With a scale of 1/range for a number and 1 for a category, every difference is
// min(1, |a − b| × scale), in which the minimum also turns NaN into 1.
import { allocate } from '../lib/arena';
import { at, get, set, total, zeros } from '../lib/arrays';
import { rescale, span } from '../lib/rescale';

export const COMPLETE = 0;
export const WITH_GAPS = 1;
export const CATEGORY = 2;

export let rowCount = 0;
export let columnCount = 0;
/** f64[width] each. */
export let scales: usize = 0;
export let lows: usize = 0;
/** i32[width]: COMPLETE, WITH_GAPS or CATEGORY. */
export let kinds: usize = 0;

let width = 0;
let cells: usize = 0;

export function rowAt(row: i32): usize {
  return cells + usize(row) * (usize(width) << 3);
}

export function openTable(rows: i32, columns: i32): void {
  rowCount = rows;
  columnCount = columns;
  width = (columns + 3) & ~3;
  cells = allocate(f64(rows) * f64(width) * 8);
  scales = zeros<f64>(width);
  lows = zeros<f64>(width);
  kinds = zeros<i32>(width);
  for (let row = 0; row < rows; row++) {
    for (let column = columns; column < width; column++) set<f64>(rowAt(row), column, 0);
  }
}

/** Writes `x` (f64[rows], which it changes) to a column, with value i in row `places[i]`. */
export function loadColumn(column: i32, x: usize, places: usize, isCategory: bool): void {
  if (!isCategory) rescale(x, rowCount);
  const extremes = span(x, rowCount);
  const low = f64x2.extract_lane(extremes, 0);
  const range = f64x2.extract_lane(extremes, 1) - low;
  const isEmpty = range < 0;
  if (isEmpty) memory.fill(x, 0, usize(rowCount) << 3);
  let gaps = 0;
  for (let i = 0; i < rowCount; i++) {
    const value = get<f64>(x, i);
    gaps += i32(isNaN(value));
    set<f64>(rowAt(get<i32>(places, i)), column, value);
  }
  if (!isEmpty) set<f64>(lows, column, low);
  if (range > 0) set<f64>(scales, column, isCategory ? 1 : 1 / range);
  set<i32>(kinds, column, isCategory ? CATEGORY : gaps > 0 ? WITH_GAPS : COMPLETE);
}

const touched = memory.data(4);

/** Reads a word of each cache line of a row, so that the lines of several rows are fetched at once. */
export function prefetch(row: i32): void {
  let words = 0;
  for (let line = rowAt(row), end = rowAt(row + 1); line < end; line += 64) words |= load<i32>(line);
  store<i32>(touched, words);
}

function differences(a: usize, b: usize, scale: usize, ones: v128): v128 {
  return f64x2.pmin(ones, f64x2.abs(f64x2.mul(f64x2.sub(v128.load(a), v128.load(b)), v128.load(scale))));
}

/** The distance of two rows over the columns from `from`, a multiple of 4, up to `to`. */
export function distance(first: i32, second: i32, from: i32, to: i32): f64 {
  const a = rowAt(first);
  const b = rowAt(second);
  const scale = scales;
  const ones = f64x2.splat(1);
  let even = f64x2.splat(0);
  let odd = even;
  for (let i = usize(from) << 3, end = usize(to) << 3; i < end; i += 32) {
    even = f64x2.add(even, inline.always(differences(a + i, b + i, scale + i, ones)));
    odd = f64x2.add(odd, inline.always(differences(a + i + 16, b + i + 16, scale + i + 16, ones)));
  }
  return total(f64x2.add(even, odd));
}

/** Adds `weight` times each difference of two rows to `sums`, which is f64[columns rounded up to 2]. */
export function addDifferences(first: i32, second: i32, weight: f64, sums: usize): void {
  const a = rowAt(first);
  const b = rowAt(second);
  const scale = scales;
  const ones = f64x2.splat(1);
  const weights = f64x2.splat(weight);
  for (let i: usize = 0, end = at<f64>(0, columnCount); i < end; i += 16) {
    const difference = inline.always(differences(a + i, b + i, scale + i, ones));
    v128.store(sums + i, f64x2.add(v128.load(sums + i), f64x2.mul(difference, weights)));
  }
}
