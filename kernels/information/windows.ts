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

function reachesUp(values: usize, n: i32, above: i32, centre: f64, edge: f64): i32 {
  return i32(get<f64>(values, min(above, n)) - centre <= edge);
}

function reachesDown(values: usize, below: i32, centre: f64, edge: f64): i32 {
  return i32(centre - get<f64>(values, max(below, -1)) <= edge);
}

/** Moves `low` and `high` out to the last values within `edge`. `step` is a power of two, best just past them. */
function widen(values: usize, n: i32, centre: f64, edge: f64, step: i32): void {
  let down = low;
  let up = high;
  while (
    inline.always(reachesUp(values, n, up + step, centre, edge)) |
    inline.always(reachesDown(values, down - step, centre, edge))
  ) {
    step <<= 1;
  }
  for (step >>= 1; step > 0; step >>= 1) {
    up += step & -inline.always(reachesUp(values, n, up + step, centre, edge));
    down -= step & -inline.always(reachesDown(values, down - step, centre, edge));
  }
  low = down;
  high = up;
}

/** Sets `inside` and `rim` for the window of `radius` around value i, which seldom holds `expected` values a side. */
export function countWindow(values: usize, n: i32, i: i32, radius: f64, expected: i32): void {
  const centre = get<f64>(values, i);
  const edge = outerEdge(radius);
  low = high = i;
  inline.always(widen(values, n, centre, innerEdge(radius), 1 << (32 - clz(expected))));
  inside = high - low + 1;
  high += inline.always(reachesUp(values, n, high + 1, centre, edge));
  low -= inline.always(reachesDown(values, low - 1, centre, edge));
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
