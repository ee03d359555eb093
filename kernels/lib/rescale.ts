// Prepares a column, f64[n] with NaN for a gap, for methods that rest on the differences of its values.
import { at, get, set } from './arrays';

/** The least present value, and in the second lane the greatest: Infinity and −Infinity if there is none. */
export function span(x: usize, n: i32): v128 {
  let low = f64x2.splat(Infinity);
  let high = f64x2.splat(-Infinity);
  for (let i = 0; i < n; i += 2) {
    const values = v128.load(at<f64>(x, i));
    const pair = i + 1 < n ? values : v128.shuffle<f64>(values, values, 0, 0);
    low = f64x2.pmin(low, pair);
    high = f64x2.pmax(high, pair);
  }
  return f64x2(
    min(f64x2.extract_lane(low, 0), f64x2.extract_lane(low, 1)),
    max(f64x2.extract_lane(high, 0), f64x2.extract_lane(high, 1)),
  );
}

/**
 * Brings the values near 1 in size, and gives the factor that it took. Nothing is rounded, so equal differences stay
 * equal: the factor is a power of two, and an offset is taken off only where Sterbenz's lemma makes that exact.
 */
export function rescale(x: usize, n: i32): f64 {
  const range = span(x, n);
  const low = f64x2.extract_lane(range, 0);
  const high = f64x2.extract_lane(range, 1);
  let offset: f64 = 0;
  if (low > 0 && high <= 2 * low) offset = low;
  if (high < 0 && low >= 2 * high) offset = high;
  const exponent = reinterpret<i64>(max(abs(low - offset), abs(high - offset))) >> 52;
  const factor = reinterpret<f64>(max<i64>(1, 2046 - exponent) << 52);
  for (let i = 0; i < n; i++) set<f64>(x, i, (get<f64>(x, i) - offset) * factor);
  return factor;
}

/** The mean of the present values, and in the second lane their standard deviation with divisor n. */
export function meanAndDeviation(x: usize, n: i32): v128 {
  let count: f64 = 0;
  let sum: f64 = 0;
  for (let i = 0; i < n; i++) {
    const value = get<f64>(x, i);
    if (isNaN(value)) continue;
    count++;
    sum += value;
  }
  const mean = sum / max(1, count);
  let squares: f64 = 0;
  for (let i = 0; i < n; i++) {
    const deviation = get<f64>(x, i) - mean;
    if (!isNaN(deviation)) squares += deviation * deviation;
  }
  return f64x2(mean, sqrt(squares / max(1, count)));
}
