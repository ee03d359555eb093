// How a column orders two classes. `x` is f64[n] with gaps, `weights` is f64[n] or 0 for none.
import { mark, release } from './arena';
import { array, at, get, set } from './arrays';
import { sortPresent } from './sort';

const ONE_HOT = memory.data<f64>([1, 0, 0, 1], 16);

/** A row's weight, in the first lane if it is a negative and else in the second. */
function shareOf(row: i32, classes: usize, weights: usize): v128 {
  const lanes = get<v128>(ONE_HOT, get<i32>(classes, row));
  return weights ? f64x2.mul(lanes, v128.load64_splat(at<f64>(weights, row))) : lanes;
}

/**
 * Mann and Whitney's count for `classes` (i32[n] of 0 and 1). Writes f64[3]: the weight of the present negatives, that
 * of the positives, and that of the pairs in which the positive is higher, with ties as halves.
 */
export function concordance(x: usize, classes: usize, weights: usize, n: i32, out: usize): void {
  const point = mark();
  const values = array<f64>(n + 1);
  const rows = array<i32>(n);
  const count = sortPresent(x, n, values, rows);
  set<f64>(values, count, NaN);
  let passed = f64x2.splat(0);
  let twicePairs = passed;
  for (let value = values, row = rows, end = at<i32>(rows, count); row < end;) {
    let tied = inline.always(shareOf(load<i32>(row), classes, weights));
    for (row += 4, value += 8; load<f64>(value) == load<f64>(value - 8); row += 4, value += 8)
      tied = f64x2.add(tied, inline.always(shareOf(load<i32>(row), classes, weights)));
    const after = f64x2.add(passed, tied);
    twicePairs = f64x2.add(twicePairs, f64x2.mul(v128.shuffle<f64>(tied, tied, 1, 0), f64x2.add(passed, after)));
    passed = after;
  }
  v128.store(out, passed);
  set<f64>(out, 2, 0.5 * f64x2.extract_lane(twicePairs, 0));
  release(point);
}
