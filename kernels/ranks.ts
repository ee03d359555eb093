// Statistics of order on one column. `x` is f64[n] with gaps, `weights` is f64[n] or 0 for none.
import { mark, release } from './lib/arena';
import { array, get, set } from './lib/arrays';
import { sortPresent } from './lib/sort';

export { allocate, mark, release } from './lib/arena';
export { concordance } from './lib/concordance';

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
