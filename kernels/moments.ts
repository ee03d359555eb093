// Moments of one column, which streams through in blocks of rows.
//
// A state is f64[4]: count, origin, offset and squares, as in src/math/moments.ts. `index` (u16) lists a block's rows
// class by class, and `starts` (i32[k + 1]) says where each class begins in it.
import { at, get, increase, present, set, total } from './lib/arrays';
import { cancels } from './lib/comoments';
import { multiplyAdd } from './lib/fused';

export { allocate, mark, release } from './lib/arena';
export { addComoments } from './lib/comoments';

/** Fills `index` and `starts` for a block whose rows have the given classes (i32[n]). */
export function groupByClass(classes: usize, n: i32, k: i32, index: usize, starts: usize): void {
  memory.fill(starts, 0, usize(k + 1) << 2);
  for (let i = 0; i < n; i++) increase<i32>(starts, get<i32>(classes, i), 1);
  for (let c = 1; c <= k; c++) increase<i32>(starts, c, get<i32>(starts, c - 1));
  for (let i = n - 1; i >= 0; i--) {
    increase<i32>(starts, get<i32>(classes, i), -1);
    set<u16>(index, get<i32>(starts, get<i32>(classes, i)), u16(i));
  }
}

let count: f64 = 0;
let sum: f64 = 0;
let squares: f64 = 0;

/** Two values: those at the entries j and j + 1 of `index`, or without an index, at those rows. */
function pairAt(x: usize, index: usize, j: i32, indexed: bool): v128 {
  if (!indexed) return v128.load(at<f64>(x, j));
  const entry = at<u16>(index, j);
  return v128.load64_lane(at<f64>(x, load<u16>(entry, 2)), v128.load64_zero(at<f64>(x, load<u16>(entry))), 1);
}

/** Sets count, sum and squares of x − shift over the entries `from` to `to`. Unless `masked`, a gap makes them NaN. */
function shiftedSums(
  x: usize,
  weights: usize,
  index: usize,
  from: i32,
  to: i32,
  shift: f64,
  indexed: bool,
  masked: bool,
): void {
  const origin = f64x2.splat(shift);
  let counts = i64x2.splat(0);
  let sumA = counts;
  let sumB = counts;
  let squaresA = counts;
  let squaresB = counts;
  let j = from;
  for (const end = weights ? from : to - 3; j < end; j += 4) {
    let a = f64x2.sub(inline.always(pairAt(x, index, j, indexed)), origin);
    let b = f64x2.sub(inline.always(pairAt(x, index, j + 2, indexed)), origin);
    if (masked) {
      const hasA = present(a);
      const hasB = present(b);
      a = v128.and(a, hasA);
      b = v128.and(b, hasB);
      counts = i64x2.sub(counts, i64x2.add(hasA, hasB));
    }
    sumA = f64x2.add(sumA, a);
    sumB = f64x2.add(sumB, b);
    squaresA = multiplyAdd(a, a, squaresA);
    squaresB = multiplyAdd(b, b, squaresB);
  }
  let w = masked ? f64(i64x2.extract_lane(counts, 0) + i64x2.extract_lane(counts, 1)) : f64(j - from);
  let s = total(f64x2.add(sumA, sumB));
  let q = total(f64x2.add(squaresA, squaresB));
  for (; j < to; j++) {
    const row = indexed ? i32(get<u16>(index, j)) : j;
    const value = get<f64>(x, row);
    if (!(abs(value) < Infinity)) continue;
    const weight = weights ? get<f64>(weights, row) : 1;
    w += weight;
    s += weight * (value - shift);
    q += weight * (value - shift) * (value - shift);
  }
  count = w;
  sum = s;
  squares = q;
}

/** Whether the last run had gaps, in which case the next probably has. */
let sawGaps = false;

function sumRun(x: usize, weights: usize, index: usize, from: i32, to: i32, shift: f64): void {
  if (!sawGaps) {
    if (index) inline.always(shiftedSums(x, weights, index, from, to, shift, true, false));
    else inline.always(shiftedSums(x, weights, index, from, to, shift, false, false));
    if (squares < Infinity) return;
  }
  if (index) inline.always(shiftedSums(x, weights, index, from, to, shift, true, true));
  else inline.always(shiftedSums(x, weights, index, from, to, shift, false, true));
  sawGaps = count < f64(to - from);
}

/** Adds the entries `from` to `to` to one state. With an `index` of 0 they are the rows themselves. */
export function addMoments(x: usize, weights: usize, index: usize, from: i32, to: i32, state: usize): void {
  let shift = NaN;
  for (let j = from; !(abs(shift) < Infinity); j++) {
    if (j == to) return;
    shift = get<f64>(x, index ? i32(get<u16>(index, j)) : j);
  }
  sumRun(x, weights, index, from, to, shift);
  if (cancels(count, sum, squares)) {
    shift += sum / count;
    sumRun(x, weights, index, from, to, shift);
  }
  const before = get<f64>(state, 0);
  if (before == 0) set<f64>(state, 1, shift);
  const mean = sum / count;
  const step = shift - get<f64>(state, 1) + (mean - get<f64>(state, 2));
  const share = count / (before + count);
  set<f64>(state, 0, before + count);
  increase<f64>(state, 2, step * share);
  increase<f64>(state, 3, squares - sum * mean + step * step * before * share);
}

/** Adds a block to k states. */
export function addMomentsByClass(x: usize, weights: usize, index: usize, starts: usize, k: i32, states: usize): void {
  for (let c = 0; c < k; c++)
    addMoments(x, weights, index, get<i32>(starts, c), get<i32>(starts, c + 1), at<f64>(states, 4 * c));
}

function sumOfFour(a: v128, b: v128, c: v128, d: v128): v128 {
  return f64x2.add(f64x2.add(a, b), f64x2.add(c, d));
}

function productSums(x: usize, y: usize, n: i32, shift: f64, sums: usize, shifted: bool): void {
  const origin = f64x2.splat(shift);
  let plain = f64x2.splat(0);
  let square = plain;
  let product = plain;
  let square2 = plain;
  let product2 = plain;
  let square3 = plain;
  let product3 = plain;
  let square4 = plain;
  let product4 = plain;
  for (const end = at<f64>(x, n & ~7); x < end; x += 64, y += 64) {
    const a = shifted ? f64x2.sub(v128.load(x), origin) : v128.load(x);
    const b = shifted ? f64x2.sub(v128.load(x, 16), origin) : v128.load(x, 16);
    const c = shifted ? f64x2.sub(v128.load(x, 32), origin) : v128.load(x, 32);
    const d = shifted ? f64x2.sub(v128.load(x, 48), origin) : v128.load(x, 48);
    plain = f64x2.add(plain, sumOfFour(a, b, c, d));
    square = multiplyAdd(a, a, square);
    square2 = multiplyAdd(b, b, square2);
    square3 = multiplyAdd(c, c, square3);
    square4 = multiplyAdd(d, d, square4);
    product = multiplyAdd(a, v128.load(y), product);
    product2 = multiplyAdd(b, v128.load(y, 16), product2);
    product3 = multiplyAdd(c, v128.load(y, 32), product3);
    product4 = multiplyAdd(d, v128.load(y, 48), product4);
  }
  increase<f64>(sums, 0, total(plain));
  increase<f64>(sums, 1, total(sumOfFour(square, square2, square3, square4)));
  increase<f64>(sums, 2, total(sumOfFour(product, product2, product3, product4)));
  for (let i = 0; i < (n & 7); i++) {
    const d = get<f64>(x, i) - shift;
    increase<f64>(sums, 0, d);
    increase<f64>(sums, 1, d * d);
    increase<f64>(sums, 2, d * get<f64>(y, i));
  }
}

/** Adds Σd, Σd² and Σd·y, where d = x − shift, to `sums` (f64[3]). Gives false once a gap has made them NaN. */
export function addProducts(x: usize, y: usize, n: i32, shift: f64, sums: usize): bool {
  if (shift == 0) inline.always(productSums(x, y, n, shift, sums, false));
  else inline.always(productSums(x, y, n, shift, sums, true));
  return get<f64>(sums, 1) < Infinity;
}

export { cancels } from './lib/comoments';

/** The least of `least` and the present values of x (f64[n]). */
export function minimum(x: usize, n: i32, least: f64): f64 {
  const none = f64x2.splat(Infinity);
  let lows = none;
  for (let i = 0; i < n >> 1; i++)
    lows = f64x2.pmin(lows, v128.bitselect(get<v128>(x, i), none, present(get<v128>(x, i))));
  const last = get<f64>(x, n - 1);
  return min(
    min(least, abs(last) < Infinity ? last : least),
    min(f64x2.extract_lane(lows, 0), f64x2.extract_lane(lows, 1)),
  );
}
