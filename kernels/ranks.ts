// Statistics of order on one column. `x` is f64[n] with gaps, `weights` is f64[n] or 0 for none.
import { mark, release } from './lib/arena';
import { array, get, set } from './lib/arrays';
import { sortPresent } from './lib/sort';

export { allocate, mark, release } from './lib/arena';

/**
 * Mann and Whitney's count for `classes` (i32[n] of 0 and 1). Writes f64[3]: the weight of the present negatives, that
 * of the positives, and that of the pairs in which the positive is higher, with ties as halves.
 */
export function concordance(x: usize, classes: usize, weights: usize, n: i32, out: usize): void {
  const point = mark();
  const values = array<f64>(n);
  const rows = array<i32>(n);
  const count = sortPresent(x, n, values, rows);
  let negatives: f64 = 0;
  let positives: f64 = 0;
  let pairs: f64 = 0;
  for (let i = 0; i < count;) {
    const value = get<f64>(values, i);
    let tied: f64 = 0;
    let tiedPositives: f64 = 0;
    do {
      const row = get<i32>(rows, i++);
      const weight = weights ? get<f64>(weights, row) : 1;
      tied += weight;
      tiedPositives += weight * f64(get<i32>(classes, row));
    } while (i < count && get<f64>(values, i) == value);
    pairs += tiedPositives * (negatives + 0.5 * (tied - tiedPositives));
    negatives += tied - tiedPositives;
    positives += tiedPositives;
  }
  set<f64>(out, 0, negatives);
  set<f64>(out, 1, positives);
  set<f64>(out, 2, pairs);
  release(point);
}

/** Writes each row's rank among the present values, from 0 and averaged over ties, to f64[n], with NaN for a gap. */
export function midranks(x: usize, n: i32, ranks: usize): void {
  const point = mark();
  const values = array<f64>(n);
  const rows = array<i32>(n);
  const count = sortPresent(x, n, values, rows);
  if (count < n) for (let i = 0; i < n; i++) set<f64>(ranks, i, NaN);
  for (let start = 0, end = 1; start < count; end++) {
    if (end < count && get<f64>(values, end) == get<f64>(values, start)) continue;
    const rank = 0.5 * f64(start + end - 1);
    while (start < end) set<f64>(ranks, get<i32>(rows, start++), rank);
  }
  release(point);
}
