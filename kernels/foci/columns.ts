// The columns of FOCI, and the tree on some of them.
//
// A column is f64[4] (its scale, its cap, its mean and its number of gaps), then f64[rows] in the order of the target,
// with NaN for a gap. Two values are min(((a − b) × scale)², cap) apart. A category holds codes, with −1 for a gap,
// under a scale and a cap that put all of them 2 apart. Columns that belong together lie one after another.
import { allocate } from '../lib/arena';
import { at, get, set } from '../lib/arrays';
import { openSearch } from '../lib/kd-search';
import { axisAt, buildTree, caps, openTree, scales } from '../lib/kd-tree';
import { meanAndDeviation, rescale } from '../lib/rescale';
import { order, rowCount } from './target';

/** The squared distance of two categories, and what being a gap adds. */
export const APART: f64 = 2;
/** Keeps the squares of columns that are not standardized finite. */
const MAX_SCALE: f64 = 1e140;

export function scaleOf(column: usize): f64 {
  return get<f64>(column, 0);
}

export function capOf(column: usize): f64 {
  return get<f64>(column, 1);
}

export function meanOf(column: usize): f64 {
  return get<f64>(column, 2);
}

export function hasGaps(column: usize): bool {
  return get<f64>(column, 3) > 0;
}

export function valuesOf(column: usize): usize {
  return at<f64>(column, 4);
}

export function allocateColumns(count: i32): usize {
  return allocate(f64(count) * f64(rowCount + 4) * 8);
}

export function columnAt(columns: usize, index: i32): usize {
  return columns + usize(index) * (usize(rowCount + 4) << 3);
}

/** Fills one of `columns` from `x`, which is f64[rows] in the order of the table. */
export function loadColumn(columns: usize, index: i32, x: usize, isCategory: bool, standardize: bool): void {
  const column = columnAt(columns, index);
  const values = valuesOf(column);
  let gaps = 0;
  for (let i = 0; i < rowCount; i++) {
    const value = get<f64>(x, get<i32>(order, i));
    set<f64>(values, i, value);
    gaps += i32(isNaN(value));
  }
  set<f64>(column, 3, gaps);
  v128.store(column, f64x2(APART, APART));
  set<f64>(column, 2, 0);
  if (isCategory) return;
  const factor = rescale(values, rowCount);
  const moments = meanAndDeviation(values, rowCount);
  const deviation = f64x2.extract_lane(moments, 1);
  const scale = deviation == 0 ? 0 : min(MAX_SCALE, 1 / (standardize ? deviation : factor));
  v128.store(column, f64x2(scale, Infinity));
  set<f64>(column, 2, f64x2.extract_lane(moments, 0));
}

/** Puts a column on an axis, and whether it is missing on the next if need be. Gives the first free axis. */
function placeColumn(column: usize, axis: i32): i32 {
  const values = axisAt(axis);
  memory.copy(values, valuesOf(column), usize(rowCount) << 3);
  set<f64>(scales, axis, scaleOf(column));
  set<f64>(caps, axis, capOf(column));
  if (!hasGaps(column)) return axis + 1;
  const missing = axisAt(axis + 1);
  set<f64>(scales, axis + 1, APART);
  set<f64>(caps, axis + 1, APART);
  for (let i = 0; i < rowCount; i++) {
    const isGap = isNaN(get<f64>(values, i));
    set<f64>(missing, i, f64(isGap));
    if (isGap) set<f64>(values, i, meanOf(column));
  }
  return axis + 2;
}

/** Builds the tree on `count` columns and on `extra`, unless that is 0. */
export function plantTree(columns: usize, count: i32, extra: usize): void {
  let axes = extra ? 1 + i32(hasGaps(extra)) : 0;
  for (let i = 0; i < count; i++) axes += 1 + i32(hasGaps(columnAt(columns, i)));
  openTree(rowCount, axes);
  let axis = 0;
  for (let i = 0; i < count; i++) axis = placeColumn(columnAt(columns, i), axis);
  if (extra) placeColumn(extra, axis);
  buildTree();
  openSearch();
}
