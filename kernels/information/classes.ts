// Ross's (2014) estimate of the mutual information of a number and a class:
//
//   ψ(n) + mean of [ ψ(k) − ψ(rows of the class) − ψ(the rank, among all rows, of the k-th nearest of the class) ]
//
// `all` holds the present values in order. `own` holds them again, class after class, with a fence of k on either
// side of each class, and `places` (i32) has the position in `all` of each.
import { mark, release } from '../lib/arena';
import { array, at, get, increase, set, zeros } from '../lib/arrays';
import { rescale } from '../lib/rescale';
import { sortPresent } from '../lib/sort';
import { countWindow, digamma, fence, fencedArray, inside, meanDigamma, rim } from './windows';

/** The k nearest values are some on the left and the rest on the right. */
function kthDistance(own: usize, i: i32, k: i32): f64 {
  const centre = v128.load64_splat(at<f64>(own, i));
  let least = f64x2.splat(Infinity);
  for (let left = 0; left <= k; left++) {
    const down = f64x2.sub(centre, v128.load64_splat(at<f64>(own, i - left)));
    const up = f64x2.sub(v128.load64_splat(at<f64>(own, i + k - left)), centre);
    least = f64x2.pmin(least, f64x2.pmax(down, up));
  }
  return f64x2.extract_lane(least, 0);
}

/** The sum over one class of ψ(the rank of the k-th nearest). */
function sumOfRanks(all: usize, n: i32, own: usize, places: usize, size: i32, k: i32): f64 {
  const expected = i32(min(f64(n), (2 * f64(k) * f64(n)) / f64(size)));
  let sum: f64 = 0;
  let term: f64 = 0;
  for (let i = 0; i < size; i++) {
    if (get<f64>(own, i) != get<f64>(own, i - 1)) {
      const radius = inline.always(kthDistance(own, i, k));
      countWindow(all, n, get<i32>(places, i), radius, expected);
      const before = inside;
      const tied = rim;
      term = digamma(before);
      if (tied > 1) {
        countWindow(own, size, i, radius, k);
        term = meanDigamma(before, tied, rim, k - inside + 1);
      }
    }
    sum += term;
  }
  return sum;
}

/**
 * `x` is f64[rows], which it changes, and `classes` is i32[rows] with values below `classCount`. A row that is alone
 * in its class is left out. The estimate is cut off at 0 and at the entropy of the classes.
 */
export function withClasses(x: usize, classes: usize, rows: i32, classCount: i32, neighbours: i32): f64 {
  const point = mark();
  const all = fencedArray(rows);
  const labels = array<i32>(rows);
  rescale(x, rows);
  const present = sortPresent(x, rows, all, labels);
  const sizes = zeros<i32>(classCount);
  for (let i = 0; i < present; i++) {
    set<i32>(labels, i, get<i32>(classes, get<i32>(labels, i)));
    increase<i32>(sizes, get<i32>(labels, i), 1);
  }
  const ends = array<i32>(classCount);
  let length = 0;
  for (let c = 0; c < classCount; c++) {
    const margin = min(neighbours, get<i32>(sizes, c));
    set<i32>(ends, c, length + margin);
    length += get<i32>(sizes, c) + 2 * margin;
  }
  const own = array<f64>(length);
  const places = array<i32>(length);
  let n = 0;
  for (let i = 0; i < present; i++) {
    const c = get<i32>(labels, i);
    if (get<i32>(sizes, c) < 2) continue;
    const value = get<f64>(all, i);
    set<f64>(own, get<i32>(ends, c), value);
    set<i32>(places, get<i32>(ends, c), n);
    increase<i32>(ends, c, 1);
    set<f64>(all, n++, value);
  }
  fence(all, n, 1);

  let sum: f64 = 0;
  let entropy: f64 = 0;
  const varies = n > 0 && get<f64>(all, 0) < get<f64>(all, n - 1);
  for (let c = 0; c < classCount && varies; c++) {
    const size = get<i32>(sizes, c);
    if (size < 2) continue;
    const first = get<i32>(ends, c) - size;
    const k = min(neighbours, size - 1);
    fence(at<f64>(own, first), size, k);
    sum += f64(size) * (digamma(n) + digamma(k) - digamma(size));
    sum -= sumOfRanks(all, n, at<f64>(own, first), at<i32>(places, first), size, k);
    // `Math.log` would add 4 kB of tables to every bundle that holds this kernel.
    entropy += f64(size) * Math.log1p(f64(n - size) / f64(size));
  }
  release(point);
  return varies ? max(0, min(sum, entropy)) / f64(n) : 0;
}
