// The training rows. A cell is a key, u16 or u32, column after column: 0 for a gap, and otherwise the value's place
// among the distinct values of its column, from 1.
import { mark, release } from '../lib/arena';
import { array, get, set } from '../lib/arrays';
import { sortPresent } from '../lib/sort';

let keys: usize = 0;
export let keyBytes = 0;
export let rowCount = 0;
export let columnCount = 0;
/** i32[columnCount]: each column's greatest key. */
export let topKeys: usize = 0;
/** u8[columnCount]: 1 where the keys have no order. */
export let categorical: usize = 0;
/** f64[rowCount]: a number, or a class from 0. */
export let targets: usize = 0;
/** f64[rowCount], all above 0. */
export let weights: usize = 0;
/** 0 for a numeric target. */
export let classCount = 0;

export function setTraining(
  cells: usize,
  cellBytes: i32,
  n: i32,
  p: i32,
  tops: usize,
  unordered: usize,
  y: usize,
  w: usize,
  k: i32,
): void {
  keys = cells;
  keyBytes = cellBytes;
  rowCount = n;
  columnCount = p;
  topKeys = tops;
  categorical = unordered;
  targets = y;
  weights = w;
  classCount = k;
}

export function columnAt(feature: i32): usize {
  return keys + usize(feature) * usize(rowCount) * usize(keyBytes);
}

export function keyAt(column: usize, row: i32): i32 {
  return keyBytes == 2 ? i32(get<u16>(column, row)) : get<i32>(column, row);
}

/** Writes the keys of `x` (f64[n]) to `column`, and gives the greatest. */
export function rankColumn(x: usize, n: i32, column: usize, cellBytes: i32): i32 {
  const point = mark();
  const values = array<f64>(n);
  const rows = array<i32>(n);
  const count = sortPresent(x, n, values, rows);
  if (count < n) memory.fill(column, 0, n * cellBytes);
  let key = 0;
  let previous = -Infinity;
  for (let i = 0; i < count; i++) {
    const value = get<f64>(values, i);
    key += i32(value > previous);
    previous = value;
    if (cellBytes == 2) set<u16>(column, get<i32>(rows, i), u16(key));
    else set<i32>(column, get<i32>(rows, i), key);
  }
  release(point);
  return key;
}
