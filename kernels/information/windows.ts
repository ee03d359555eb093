// Counts the values around one value of a sorted column, and gives the digamma of such counts.
//
// A column is f64[n], ascending, fenced by −Infinity before it and Infinity after it. A window is an open interval
// around a value; its rim is the values at its very ends. `harmonics` is f64[rows + 1] and holds ψ(m) + γ at m: every
// estimate adds as many digammas as it subtracts, so Euler's constant cancels.
import { array, at, get, set } from '../lib/arrays';
import { TIE } from '../lib/smallest';

/** The values in the last window, its centre included, and those on its rim. */
export let inside = 0;
export let rim = 0;

let harmonics: usize = 0;
let low = 0;
let high = 0;

export function tabulateDigamma(rows: i32): void {
  harmonics = array<f64>(rows + 1);
  let sum: f64 = 0;
  for (let m = 1; m <= rows; m++) {
    set<f64>(harmonics, m, sum);
    sum += 1 / f64(m);
  }
}

export function digamma(m: i32): f64 {
  return get<f64>(harmonics, m);
}

/** Room for n values and a fence of one on either side. */
export function fencedArray(n: i32): usize {
  return at<f64>(array<f64>(n + 2), 1);
}

export function fence(values: usize, n: i32, margin: i32): void {
  for (let i = 0; i < margin; i++) {
    set<f64>(values, -1 - i, -Infinity);
    set<f64>(values, n + i, Infinity);
  }
}

/** The largest distance that counts as inside a window. */
export function innerEdge(radius: f64): f64 {
  return radius > 0 ? radius * (1 - TIE) : -1;
}

/** The largest distance that counts as on its rim. */
export function outerEdge(radius: f64): f64 {
  return radius * (1 + TIE);
}

/** All ones in the first lane if the value `step` below `down` is within the edge, and in the second for `up`. */
function reached(values: usize, n: i32, down: i32, up: i32, step: i32, centre: v128, edge: v128): v128 {
  const below = v128.load64_zero(at<f64>(values, max(down - step, -1)));
  const ends = v128.load64_lane(at<f64>(values, min(up + step, n)), below, 1);
  return f64x2.le(f64x2.abs(f64x2.sub(ends, centre)), edge);
}

/**
 * Moves `low` and `high` out to the last values within the edge. `step` is a power of four, best just past them. The
 * search goes by quarters because its three probes at a time do not wait for one another.
 */
function widen(values: usize, n: i32, centre: v128, edge: v128, step: i32): void {
  let down = low;
  let up = high;
  while (v128.any_true(inline.always(reached(values, n, down, up, step, centre, edge)))) step <<= 2;
  for (step >>= 2; step > 0; step >>= 2) {
    let passed = inline.always(reached(values, n, down, up, step, centre, edge));
    passed = i32x4.add(passed, inline.always(reached(values, n, down, up, 2 * step, centre, edge)));
    passed = i32x4.add(passed, inline.always(reached(values, n, down, up, 3 * step, centre, edge)));
    down += step * i32x4.extract_lane(passed, 0);
    up -= step * i32x4.extract_lane(passed, 2);
  }
  low = down;
  high = up;
}

/** Sets `inside` and `rim` for the window of `radius` around value i, which seldom holds `expected` values a side. */
export function countWindow(values: usize, n: i32, i: i32, radius: f64, expected: i32): void {
  const centre = v128.load64_splat(at<f64>(values, i));
  const edge = f64x2.splat(outerEdge(radius));
  low = high = i;
  inline.always(widen(values, n, centre, f64x2.splat(innerEdge(radius)), 1 << ((33 - clz(expected)) & ~1)));
  inside = high - low + 1;
  // Without ties the rim is at most one value, and this step leaves the next search nothing to do.
  const next = inline.always(reached(values, n, low, high, 1, centre, edge));
  low += i32x4.extract_lane(next, 0);
  high -= i32x4.extract_lane(next, 2);
  inline.always(widen(values, n, centre, edge, 1));
  rim = high - low + 1 - inside;
}

/**
 * The mean, over all orders of the `tied` values of a rim, of ψ(the values that come before the j-th of the `hits`
 * among them, `before` included). Its place among the tied follows the negative hypergeometric law.
 */
export function meanDigamma(before: i32, tied: i32, hits: i32, j: i32): f64 {
  if (hits == tied) return digamma(before + j - 1);
  if (before == 1) return digamma(j) - digamma(hits + 1) + digamma(tied + 1);
  let chance: f64 = 1;
  for (let i = 0; i < j; i++) chance *= f64(hits - i) / f64(tied - i);
  const negligible = chance * 1e-18;
  let mean: f64 = 0;
  for (let place = j; place <= tied - hits + j && chance > negligible; place++) {
    mean += chance * digamma(before + place - 1);
    chance *= (f64(place) * f64(tied - hits + j - place)) / (f64(place - j + 1) * f64(tied - place));
  }
  return mean;
}
