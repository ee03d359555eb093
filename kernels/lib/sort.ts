// Sorts doubles together with their row numbers.
//
// Two radix passes order the values by a short key, which for the whole column is the position within its range, or with
// long tails about its logarithm. Runs of equal keys are then finished by insertion or, when long, by the same method
// on the bits of the doubles, which ends within a few levels whatever the distribution.
import { mark, release } from './arena';
import { array, at, get, present, set, zeros } from './arrays';
import { bitKeys, bulk, extent, linearKeys, tailKeys } from './keys';

const SHORT_RUN = 24;
/** A column with more rows than this is looked at for long tails. */
const LONG = 256;

function insertionSort(values: usize, rows: usize, n: i32): void {
  for (let i = 1; i < n; i++) {
    const value = get<f64>(values, i);
    const row = get<i32>(rows, i);
    let j = i;
    for (; j > 0 && get<f64>(values, j - 1) > value; j--) {
      set<f64>(values, j, get<f64>(values, j - 1));
      set<i32>(rows, j, get<i32>(rows, j - 1));
    }
    set<f64>(values, j, value);
    set<i32>(rows, j, row);
  }
}

/** Orders the positions 0 to n − 1 by key. Each entry of `sorted` is a key in the high half and a position in the low. */
function radixSort(keys: usize, n: i32, bits: i32, sorted: usize): void {
  const point = mark();
  const size = 1 << bits;
  const lows = zeros<i32>(2 * size);
  const highs = at<i32>(lows, size);
  const between = array<u64>(n);
  for (let i = 0; i < n; i++) {
    const key = get<i32>(keys, i);
    const low = at<i32>(lows, key & (size - 1));
    const high = at<i32>(highs, key >> bits);
    store<i32>(low, load<i32>(low) + 1);
    store<i32>(high, load<i32>(high) + 1);
  }
  for (let digit = 0, low = 0, high = 0; digit < size; digit++) {
    const lowCount = get<i32>(lows, digit);
    const highCount = get<i32>(highs, digit);
    set<i32>(lows, digit, low);
    set<i32>(highs, digit, high);
    low += lowCount;
    high += highCount;
  }
  for (let i = 0; i < n; i++) {
    const key = get<i32>(keys, i);
    const slot = at<i32>(lows, key & (size - 1));
    const place = load<i32>(slot);
    store<i32>(slot, place + 1);
    set<u64>(between, place, (u64(key) << 32) | u64(i));
  }
  for (let i = 0; i < n; i++) {
    const entry = get<u64>(between, i);
    const slot = at<i32>(highs, i32(entry >> 32) >> bits);
    const place = load<i32>(slot);
    store<i32>(slot, place + 1);
    set<u64>(sorted, place, entry);
  }
  release(point);
}

/** Sorts `from` and `fromRows` into `values` and `rows`. */
function sortInto(from: usize, fromRows: usize, n: i32, values: usize, rows: usize, linear: bool): void {
  const range = n > SHORT_RUN ? extent(from, n) : f64x2.splat(0);
  const low = f64x2.extract_lane(range, 0);
  const high = f64x2.extract_lane(range, 1);
  if (low == high) {
    memory.copy(values, from, usize(n) << 3);
    memory.copy(rows, fromRows, usize(n) << 2);
    if (n <= SHORT_RUN) insertionSort(values, rows, n);
    return;
  }
  const point = mark();
  const bits = min(12, (40 - clz(n)) >> 1);
  const keys = array<i32>(n + 3);
  const scale = f64((1 << (2 * bits)) - 1) / (high - low);
  const centre = linear && n > LONG ? bulk(from, n) : f64x2.splat(Infinity);
  if (high - low > 512 * f64x2.extract_lane(centre, 1)) tailKeys(from, n, centre, 2 * bits, keys);
  else if (linear && scale > 0 && scale < Infinity) linearKeys(from, n, low, scale, keys);
  else bitKeys(from, n, low, high, 2 * bits, keys);
  const entries = array<u64>(n + 1);
  radixSort(keys, n, bits, entries);
  set<i64>(entries, n, -1);
  // A run of equal keys needs more work only if a value in it is below the one before.
  let previous = -Infinity;
  for (let i = 0; i < n; i++) {
    const position = get<i32>(entries, 2 * i);
    const value = get<f64>(from, position);
    if (value >= previous) {
      set<f64>(values, i, value);
      set<i32>(rows, i, get<i32>(fromRows, position));
      previous = value;
    } else {
      i = finishRun(entries, i, from, fromRows, values, rows) - 1;
      previous = get<f64>(values, i);
    }
  }
  release(point);
}

/** Sorts the run of equal keys around entry i into its place, and gives its end. */
function finishRun(entries: usize, i: i32, from: usize, fromRows: usize, values: usize, rows: usize): i32 {
  const key = get<i32>(entries, 2 * i + 1);
  let start = i;
  let end = i;
  while (start > 0 && get<i32>(entries, 2 * start - 1) == key) start--;
  for (; get<i32>(entries, 2 * end + 1) == key; end++) {
    const position = get<i32>(entries, 2 * end);
    set<f64>(values, end, get<f64>(from, position));
    set<i32>(rows, end, get<i32>(fromRows, position));
  }
  const n = end - start;
  if (n <= SHORT_RUN) {
    insertionSort(at<f64>(values, start), at<i32>(rows, start), n);
    return end;
  }
  const point = mark();
  const run = array<f64>(n);
  const runRows = array<i32>(n);
  memory.copy(run, at<f64>(values, start), usize(n) << 3);
  memory.copy(runRows, at<i32>(rows, start), usize(n) << 2);
  sortInto(run, runRows, n, at<f64>(values, start), at<i32>(rows, start), false);
  release(point);
  return end;
}

/** Writes 0 to n − 1 to `rows` (i32[n + 3]) if `x` has no gap, and tells whether it has none. */
function numberRows(x: usize, n: i32, rows: usize): bool {
  let next = i32x4(0, 1, 2, 3);
  let i = 0;
  for (; i + 4 <= n; i += 4) {
    if (!i64x2.all_true(present(f64x2.add(v128.load(at<f64>(x, i)), v128.load(at<f64>(x, i), 16))))) return false;
    v128.store(at<i32>(rows, i), next);
    next = i32x4.add(next, i32x4.splat(4));
  }
  v128.store(at<i32>(rows, i), next);
  while (i < n && abs(get<f64>(x, i)) < Infinity) i++;
  return i == n;
}

/** Copies the present values of `x` to `values` and their row numbers to `rows`, and gives their count. */
export function keepPresent(x: usize, n: i32, values: usize, rows: usize): i32 {
  let count = 0;
  for (let i = 0; i < n; i++) {
    const value = get<f64>(x, i);
    set<f64>(values, count, value);
    set<i32>(rows, count, i);
    count += i32(abs(value) < Infinity);
  }
  return count;
}

/**
 * Writes the present values of `x` (f64[n]) to `values` (f64[n]) in ascending order, ties in row order, and their row
 * numbers to `rows` (i32[n]). Gives their count.
 */
export function sortPresent(x: usize, n: i32, values: usize, rows: usize): i32 {
  const point = mark();
  const fromRows = array<i32>(n + 3);
  const from = numberRows(x, n, fromRows) ? x : array<f64>(n);
  const count = from == x ? n : keepPresent(x, n, from, fromRows);
  sortInto(from, fromRows, count, values, rows, true);
  release(point);
  return count;
}
