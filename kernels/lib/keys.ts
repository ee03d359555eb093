// Short integer keys that are ordered as doubles are, for sorting and selection. The values have no gaps.
import { at, get, set } from './arrays';

/** The least value of an array without gaps, and in the second lane the greatest. */
export function extent(values: usize, n: i32): v128 {
  let low = v128.load64_splat(at<f64>(values, n - 1));
  let high = low;
  let low2 = low;
  let high2 = low;
  let i = 0;
  for (; i + 4 <= n; i += 4) {
    const a = v128.load(at<f64>(values, i));
    const b = v128.load(at<f64>(values, i), 16);
    low = f64x2.pmin(low, a);
    high = f64x2.pmax(high, a);
    low2 = f64x2.pmin(low2, b);
    high2 = f64x2.pmax(high2, b);
  }
  for (; i < n; i++) {
    const a = v128.load64_splat(at<f64>(values, i));
    low = f64x2.pmin(low, a);
    high = f64x2.pmax(high, a);
  }
  low = f64x2.pmin(low, low2);
  high = f64x2.pmax(high, high2);
  return f64x2(
    min(f64x2.extract_lane(low, 0), f64x2.extract_lane(low, 1)),
    max(f64x2.extract_lane(high, 0), f64x2.extract_lane(high, 1)),
  );
}

/** 2⁵²: adding it leaves a small number, rounded, in the low bits of the double. */
const ROUNDER: f64 = 4503599627370496;

/** Writes round((value − low) × scale) for each value, as i32. It may write three keys too many. */
export function linearKeys(values: usize, n: i32, low: f64, scale: f64, keys: usize): void {
  const origin = f64x2.splat(low);
  const factor = f64x2.splat(scale);
  const rounder = f64x2.splat(ROUNDER);
  for (let i = 0; i < n; i += 4) {
    const a = f64x2.add(f64x2.mul(f64x2.sub(v128.load(at<f64>(values, i)), origin), factor), rounder);
    const b = f64x2.add(f64x2.mul(f64x2.sub(v128.load(at<f64>(values, i), 16), origin), factor), rounder);
    v128.store(at<i32>(keys, i), inline.always(lowHalves(a, b)));
  }
}

/** An integer that is ordered as the double is, and the same for both zeros. */
function orderedBits(value: f64): i64 {
  const bits = reinterpret<i64>(value);
  return select<i64>(i64.MIN_VALUE - bits, bits, bits < 0);
}

export function bitKeys(values: usize, n: i32, low: f64, high: f64, keyBits: i32, keys: usize): void {
  const origin = orderedBits(low);
  const shift = u64(max(0, 64 - i32(clz(orderedBits(high) - origin)) - keyBits));
  for (let i = 0; i < n; i++) set<i32>(keys, i, i32(u64(orderedBits(get<f64>(values, i)) - origin) >> shift));
}

const SAMPLE = 15;
const sample = memory.data(8 * SAMPLE, 8);

/**
 * The median of a few of the values, and in the second lane about an eighth of their interquartile range, or failing
 * that of their range. Both decide how fast the keys sort, not how.
 */
export function bulk(values: usize, n: i32): v128 {
  for (let i = 0; i < SAMPLE; i++) {
    let value = get<f64>(values, i32((i64(2 * i + 1) * n) / (2 * SAMPLE)));
    for (let j = 0; j < i; j++) {
      const pair = f64x2(value, get<f64>(sample, j));
      const swapped = v128.shuffle<f64>(pair, pair, 1, 0);
      v128.store64_lane(at<f64>(sample, j), f64x2.pmin(pair, swapped), 0);
      value = f64x2.extract_lane(f64x2.pmax(pair, swapped), 0);
    }
    set<f64>(sample, i, value);
  }
  let spread = get<f64>(sample, 11) - get<f64>(sample, 3);
  if (spread == 0) spread = get<f64>(sample, SAMPLE - 1) - get<f64>(sample, 0);
  return f64x2(get<f64>(sample, 7), spread > 1e-300 && spread < Infinity ? spread / 8 : 1);
}

function lowHalves(a: v128, b: v128): v128 {
  return v128.shuffle<i32>(a, b, 0, 2, 4, 6);
}

/**
 * Writes keys of `bits` bits, from 6 to 24, that go by the logarithm of a value's distance from the median in `centre`,
 * as `bulk` gave it, so that long tails leave the other values apart. The middle key, 2^(bits − 1), stands for the
 * median alone. It may write three keys too many.
 */
export function tailKeys(values: usize, n: i32, centre: v128, bits: i32, keys: usize): void {
  const median = f64x2.splat(f64x2.extract_lane(centre, 0));
  const factor = f64x2.splat(1 / f64x2.extract_lane(centre, 1));
  const one = f32x4.splat(1);
  const middle = i32x4.splat(1 << (bits - 1));
  const farthest = i32x4.splat((1 << (bits - 1)) - 1);
  // Each side has 16 doublings of the distance.
  const shift = 28 - bits;
  const base = i32x4.splat((reinterpret<i32>(f32(1)) >> shift) - 1);
  for (let i = 0; i < n; i += 4) {
    const a = v128.load(at<f64>(values, i));
    const b = v128.load(at<f64>(values, i), 16);
    const distances = v128.shuffle<i64>(
      f32x4.demote_f64x2_zero(f64x2.mul(f64x2.sub(a, median), factor)),
      f32x4.demote_f64x2_zero(f64x2.mul(f64x2.sub(b, median), factor)),
      0,
      2,
    );
    const steps = i32x4.min_s(i32x4.sub(i32x4.shr_u(f32x4.add(f32x4.abs(distances), one), shift), base), farthest);
    const up = v128.and(steps, inline.always(lowHalves(f64x2.gt(a, median), f64x2.gt(b, median))));
    const down = v128.and(steps, inline.always(lowHalves(f64x2.lt(a, median), f64x2.lt(b, median))));
    v128.store(at<i32>(keys, i), i32x4.sub(i32x4.add(middle, up), down));
  }
}
