// Counting on one column. `x` is f64[n] with gaps, `weights` is f64[n] or 0 for none.
import { mark, release } from './lib/arena';
import { array, at, get, increase, present, set, zeros } from './lib/arrays';
import { bulk, tailKeys } from './lib/keys';
import { keepPresent, sortPresent } from './lib/sort';

export { allocate, mark, release } from './lib/arena';

const GOLDEN: u64 = 0x9e3779b97f4a7c15;

/** Mixes the bits of a double, and takes both zeros as one. */
function hash(value: f64): u64 {
  const bits = reinterpret<u64>(value + 0.0);
  return (bits ^ (bits >> 32)) * GOLDEN;
}

/**
 * Lists the distinct present values in `values` and their weights in `counts`, both f64[min(n, limit + 1)], in order of
 * appearance. Gives their number, and stops as soon as that passes `limit`.
 */
export function tally(x: usize, weights: usize, n: i32, limit: i32, values: usize, counts: usize): i32 {
  const point = mark();
  const bits = max(8, 33 - clz(min(n, limit + 1)));
  const slots = zeros<i32>(1 << bits);
  let distinct = 0;
  for (let i = 0; i < n && distinct <= limit; i++) {
    const value = get<f64>(x, i);
    if (!(abs(value) < Infinity)) continue;
    let slot = i32(hash(value) >> u64(64 - bits));
    let entry = get<i32>(slots, slot);
    while (entry != 0 && get<f64>(values, entry - 1) != value) {
      slot = (slot + 1) & ((1 << bits) - 1);
      entry = get<i32>(slots, slot);
    }
    if (entry == 0) {
      set<f64>(values, distinct, value);
      set<f64>(counts, distinct, 0);
      entry = ++distinct;
      set<i32>(slots, slot, entry);
    }
    increase<f64>(counts, entry - 1, weights ? get<f64>(weights, i) : 1);
  }
  release(point);
  return distinct;
}

/** A 52-bit hash of the cells in order, in which all gaps are alike. */
export function fingerprint(x: usize, n: i32): f64 {
  let state: u64 = 0;
  for (let i = 0; i < n; i++) {
    const value = get<f64>(x, i);
    state = rotl<u64>(state, 23) * 5 + select<u64>(hash(value), 1, abs(value) < Infinity);
  }
  return f64(((state ^ (state >> 29)) * GOLDEN) >> 12);
}

/** The number of present rows, or their weight. */
export function countPresent(x: usize, weights: usize, n: i32): f64 {
  let lanes = i64x2.splat(0);
  let i = 0;
  if (!weights) for (; i + 2 <= n; i += 2) lanes = i64x2.sub(lanes, present(v128.load(at<f64>(x, i))));
  let count = f64(i64x2.extract_lane(lanes, 0) + i64x2.extract_lane(lanes, 1));
  for (; i < n; i++) if (abs(get<f64>(x, i)) < Infinity) count += weights ? get<f64>(weights, i) : 1;
  return count;
}

const BUCKET_BITS = 11;
const BUCKETS = 1 << BUCKET_BITS;

/**
 * Keeps in `kept` only the values from the buckets of a histogram that hold one of `positions`, and moves the positions
 * to match. One value stands for all those in the middle bucket, which are equal. Gives how many are kept.
 */
function narrow(values: usize, n: i32, positions: usize, k: i32, kept: usize): i32 {
  const centre = bulk(values, n);
  const keys = array<i32>(n + 3);
  tailKeys(values, n, centre, BUCKET_BITS, keys);
  const buckets = zeros<i32>(BUCKETS);
  for (let i = 0; i < n; i++) increase<i32>(buckets, get<i32>(keys, i), 1);
  for (let bucket = 0, next = 0, end = 0, skipped = 0; bucket < BUCKETS; bucket++) {
    const size = get<i32>(buckets, bucket);
    const first = next;
    const isMiddle = bucket == BUCKETS / 2;
    for (; next < k && get<f64>(positions, next) < f64(end + size); next++)
      set<f64>(positions, next, (isMiddle ? f64(end) : get<f64>(positions, next)) - f64(skipped));
    end += size;
    set<i32>(buckets, bucket, i32(next > first && !isMiddle));
    if (isMiddle) skipped += size - 1;
    else if (next == first) skipped += size;
  }
  let count = 0;
  for (let i = 0; i < n; i++) {
    set<f64>(kept, count, get<f64>(values, i));
    count += get<i32>(buckets, get<i32>(keys, i));
  }
  set<f64>(kept, count, f64x2.extract_lane(centre, 0));
  return count + 1;
}

/**
 * Replaces each of `positions` (f64[k], ascending, from 0) by the value that stands there once the present values are
 * sorted, each as often as its weight. `total` is what `countPresent` gave.
 */
export function orderStatistics(x: usize, weights: usize, n: i32, total: f64, positions: usize, k: i32): void {
  const point = mark();
  const sorted = array<f64>(n);
  const rows = array<i32>(n);
  if (!weights && total > BUCKETS / 4) {
    const kept = array<f64>(n + 1);
    if (total < n) {
      n = keepPresent(x, n, kept, rows);
      x = kept;
    }
    n = narrow(x, n, positions, k, kept);
    x = kept;
  }
  const count = sortPresent(x, n, sorted, rows);
  let passed: f64 = 0;
  for (let next = 0, i = -1; next < k; next++) {
    for (; i + 1 < count && passed <= get<f64>(positions, next); i++) {
      passed += weights ? get<f64>(weights, get<i32>(rows, i + 1)) : 1;
    }
    set<f64>(positions, next, get<f64>(sorted, i));
  }
  release(point);
}

/** Writes each row's bin to i32[n]: the number of `cuts` (f64[k], ascending) that are at most its value, or k + 1 for a gap. */
export function assignBins(x: usize, n: i32, cuts: usize, k: i32, bins: usize): void {
  let i = 0;
  if (k <= 24) {
    const gap = i32x4.splat(k + 1);
    for (; i + 4 <= n; i += 4) {
      const a = v128.load(at<f64>(x, i));
      const b = v128.load(at<f64>(x, i), 16);
      let bin = i32x4.splat(0);
      for (let cut = cuts, end = at<f64>(cuts, k); cut < end; cut += 8) {
        const edge = v128.load64_splat(cut);
        bin = i32x4.sub(bin, v128.shuffle<i32>(f64x2.le(edge, a), f64x2.le(edge, b), 0, 2, 4, 6));
      }
      v128.store(at<i32>(bins, i), v128.bitselect(bin, gap, v128.shuffle<i32>(present(a), present(b), 0, 2, 4, 6)));
    }
  }
  for (; i < n; i++) {
    const value = get<f64>(x, i);
    let bin = 0;
    for (let left = k; left > 0; left >>= 1) {
      bin += ((left + 1) >> 1) & -i32(get<f64>(cuts, bin + ((left - 1) >> 1)) <= value);
    }
    set<i32>(bins, i, select<i32>(bin, k + 1, abs(value) < Infinity));
  }
}

/** Adds each row's weight to `counts` (f64[bins × k]) at its bin and its class, both i32[n]. */
export function crossTabulate(bins: usize, classes: usize, weights: usize, n: i32, k: i32, counts: usize): void {
  for (let i = 0; i < n; i++) {
    increase<f64>(counts, get<i32>(bins, i) * k + get<i32>(classes, i), weights ? get<f64>(weights, i) : 1);
  }
}
