// The sums over rows that linear models need.
//
// A design is i32[3 + d + m]: the number of rows n, d, m, the addresses of d columns (f64[n]), and those of m factors
// (i32[n]). Column j belongs to parameter j. A factor holds, for each row, the parameter that it adds, or −1 for none.
// n is a multiple of 8: the rows that fill it up are 0 in every column, target and weight, and −1 in every factor.
// `weights` is f64[n], or 0 for none. Rows go through in blocks, so that each column is read from memory once.
import { mark, release } from './lib/arena';
import { array, at, get, increase, set, total } from './lib/arrays';

export { allocate, mark, release } from './lib/arena';
export { concordance } from './ranks';

const BLOCK = 512;

function rowCount(design: usize): i32 {
  return get<i32>(design, 0);
}

function columnCount(design: usize): i32 {
  return get<i32>(design, 1);
}

function column(design: usize, j: i32, from: i32): usize {
  return at<f64>(get<usize>(design, 3 + j), from);
}

function factor(design: usize, f: i32, from: i32): usize {
  return at<i32>(get<usize>(design, 3 + columnCount(design) + f), from);
}

function combineBlock(design: usize, theta: usize, from: i32, count: i32, out: usize): void {
  const d = columnCount(design);
  memory.fill(out, 0, usize(count) << 3);
  // Four columns at a time, which the processor can prefetch. Past the last, it stands in with a coefficient of 0.
  for (let j = 0; j < d; j += 4) {
    const x0 = column(design, j, from);
    const x1 = column(design, min(j + 1, d - 1), from);
    const x2 = column(design, min(j + 2, d - 1), from);
    const x3 = column(design, min(j + 3, d - 1), from);
    const c0 = v128.load64_splat(at<f64>(theta, j));
    const c1 = f64x2.splat(j + 1 < d ? get<f64>(theta, j + 1) : 0);
    const c2 = f64x2.splat(j + 2 < d ? get<f64>(theta, j + 2) : 0);
    const c3 = f64x2.splat(j + 3 < d ? get<f64>(theta, j + 3) : 0);
    for (let i: usize = 0, end = usize(count) << 3; i < end; i += 16) {
      const first = f64x2.add(f64x2.mul(c0, v128.load(x0 + i)), f64x2.mul(c1, v128.load(x1 + i)));
      const second = f64x2.add(f64x2.mul(c2, v128.load(x2 + i)), f64x2.mul(c3, v128.load(x3 + i)));
      v128.store(out + i, f64x2.add(v128.load(out + i), f64x2.add(first, second)));
    }
  }
  for (let f = 0; f < get<i32>(design, 2); f++) {
    const parameters = factor(design, f, from);
    for (let i = 0; i < count; i++) {
      const parameter = get<i32>(parameters, i);
      if (parameter >= 0) increase<f64>(out, i, get<f64>(theta, parameter));
    }
  }
}

/** Adds the products of `values` with each of the first `d` columns to `out`. */
function dotColumns(design: usize, d: i32, values: usize, from: i32, count: i32, out: usize): void {
  for (let j = 0; j < d; j++) {
    let x = inline.always(column(design, j, from));
    let a = f64x2.splat(0);
    let b = a;
    let c = a;
    let e = a;
    for (let v = values, end = at<f64>(values, count); v < end; v += 64, x += 64) {
      a = f64x2.add(a, f64x2.mul(v128.load(v), v128.load(x)));
      b = f64x2.add(b, f64x2.mul(v128.load(v, 16), v128.load(x, 16)));
      c = f64x2.add(c, f64x2.mul(v128.load(v, 32), v128.load(x, 32)));
      e = f64x2.add(e, f64x2.mul(v128.load(v, 48), v128.load(x, 48)));
    }
    increase<f64>(out, j, total(f64x2.add(f64x2.add(a, b), f64x2.add(c, e))));
  }
}

function projectBlock(design: usize, values: usize, from: i32, count: i32, out: usize): void {
  dotColumns(design, columnCount(design), values, from, count, out);
  for (let f = 0; f < get<i32>(design, 2); f++) {
    const parameters = factor(design, f, from);
    for (let i = 0; i < count; i++) {
      const parameter = get<i32>(parameters, i);
      if (parameter >= 0) increase<f64>(out, parameter, get<f64>(values, i));
    }
  }
}

function multiply(left: usize, right: usize, count: i32, out: usize): void {
  for (let i: usize = 0; i < usize(count) << 3; i += 16) {
    v128.store(out + i, f64x2.mul(v128.load(left + i), v128.load(right + i)));
  }
}

/** Replaces each of `count` values by (value − centre) × factor. */
export function standardize(values: usize, count: i32, centre: f64, factor: f64): void {
  for (let i = 0; i < count; i++) set<f64>(values, i, (get<f64>(values, i) - centre) * factor);
}

/** Writes Xθ to f64[n]. */
export function combine(design: usize, theta: usize, out: usize): void {
  const n = rowCount(design);
  for (let from = 0; from < n; from += BLOCK)
    combineBlock(design, theta, from, min(BLOCK, n - from), at<f64>(out, from));
}

/** Adds Xᵀ·`values` to `out`. */
export function project(design: usize, values: usize, out: usize): void {
  const n = rowCount(design);
  for (let from = 0; from < n; from += BLOCK)
    projectBlock(design, at<f64>(values, from), from, min(BLOCK, n - from), out);
}

// V8 rebuilds a vector constant at each use, but loads one from memory in a single instruction.
const CONSTANTS = memory.data<f64>([
  // The least exponent, 1/ln 2, a number that leaves the exponent's bits at the end of a sum, and ln 2 in two parts.
  -700,
  Math.LOG2E,
  6755399441056767,
  0.6931471803691238,
  1.9082149292705877e-10,
  // 1/0! to 1/12!
  1,
  1,
  0.5,
  0.16666666666666666,
  0.041666666666666664,
  0.008333333333333333,
  0.001388888888888889,
  1.984126984126984e-4,
  2.48015873015873e-5,
  2.7557319223985893e-6,
  2.755731922398589e-7,
  2.505210838544172e-8,
  2.08767569878681e-9,
]);

function constant(i: i32): v128 {
  return v128.load64_splat(CONSTANTS + (usize(i) << 3));
}

/** Terms i to i + 3 of the exponential series, over rⁱ. */
function cubic(i: i32, r: v128, square: v128): v128 {
  const low = f64x2.add(constant(5 + i), f64x2.mul(constant(6 + i), r));
  const high = f64x2.add(constant(7 + i), f64x2.mul(constant(8 + i), r));
  return f64x2.add(low, f64x2.mul(high, square));
}

/** Writes e^−|x| = 2ᵏ·eʳ, with |r| ≤ ½ ln 2, where the series is right to rounding after 13 terms. */
function decay(values: usize, count: i32, out: usize): void {
  for (let i: usize = 0; i < usize(count) << 3; i += 16) {
    const x = f64x2.pmax(f64x2.neg(f64x2.abs(v128.load(values + i))), constant(0));
    const biased = f64x2.add(f64x2.mul(x, constant(1)), constant(2));
    const k = f64x2.sub(biased, constant(2));
    const r = f64x2.sub(f64x2.sub(x, f64x2.mul(k, constant(3))), f64x2.mul(k, constant(4)));
    const square = f64x2.mul(r, r);
    const fourth = f64x2.mul(square, square);
    let series = f64x2.add(inline.always(cubic(8, r, square)), f64x2.mul(constant(17), fourth));
    series = f64x2.add(inline.always(cubic(4, r, square)), f64x2.mul(series, fourth));
    series = f64x2.add(inline.always(cubic(0, r, square)), f64x2.mul(series, fourth));
    v128.store(out + i, f64x2.mul(series, i64x2.shl(biased, 52)));
  }
}

/** Σ weight × (excess + ln normalizer). Without weights, one logarithm serves a product of 32 normalizers. */
function blockLoss(excess: usize, normalizers: usize, weights: usize, count: i32): f64 {
  let loss: f64 = 0;
  if (weights) {
    for (let i = 0; i < count; i++)
      loss += get<f64>(weights, i) * (get<f64>(excess, i) + Math.log(get<f64>(normalizers, i)));
    return loss;
  }
  for (let from = 0; from < count; from += 32) {
    let sums = f64x2.splat(0);
    let products = f64x2.splat(1);
    for (let i = from, end = min(count, from + 32); i < end; i += 2) {
      sums = f64x2.add(sums, v128.load(at<f64>(excess, i)));
      products = f64x2.mul(products, v128.load(at<f64>(normalizers, i)));
    }
    loss += total(sums) + Math.log(f64x2.extract_lane(products, 0) * f64x2.extract_lane(products, 1));
  }
  return loss;
}

/**
 * From log odds η and e = e^−|η|, in place: the loss's excess (|η| on the wrong side of 0) and its normalizer 1 + e.
 * It also writes p − y and p(1 − p), both from the smaller of p and 1 − p, which keeps its digits.
 */
function logistic(odds: usize, decays: usize, y: usize, count: i32, residuals: usize, variances: usize): void {
  for (let i: usize = 0; i < usize(count) << 3; i += 16) {
    const eta = v128.load(odds + i);
    const e = v128.load(decays + i);
    const normalizer = f64x2.add(constant(5), e);
    const larger = f64x2.div(constant(5), normalizer);
    const smaller = f64x2.mul(e, larger);
    const sign = f64x2.sub(constant(5), f64x2.add(v128.load(y + i), v128.load(y + i)));
    const excess = f64x2.mul(sign, eta);
    const wrong = f64x2.gt(excess, f64x2.splat(0));
    v128.store(odds + i, v128.and(excess, wrong));
    v128.store(decays + i, normalizer);
    v128.store(residuals + i, f64x2.mul(sign, v128.bitselect(larger, smaller, wrong)));
    v128.store(variances + i, f64x2.mul(larger, smaller));
  }
}

/**
 * The log loss of two classes, `y` being f64[n] of 0 and 1, up to a constant. Its gradient is added to `gradient`, and
 * rows `firstRow` and up of the lower triangle of its Hessian in the columns to `hessian` (f64[d × d]).
 */
export function logLoss(
  design: usize,
  y: usize,
  weights: usize,
  theta: usize,
  gradient: usize,
  hessian: usize,
  firstRow: i32,
): f64 {
  const point = mark();
  const n = rowCount(design);
  const d = columnCount(design);
  const odds = array<f64>(4 * BLOCK);
  const decays = at<f64>(odds, BLOCK);
  const residuals = at<f64>(odds, 2 * BLOCK);
  const variances = at<f64>(odds, 3 * BLOCK);
  let loss: f64 = 0;
  for (let from = 0; from < n; from += BLOCK) {
    const count = min(BLOCK, n - from);
    const blockWeights = weights ? at<f64>(weights, from) : 0;
    combineBlock(design, theta, from, count, odds);
    decay(odds, count, decays);
    logistic(odds, decays, at<f64>(y, from), count, residuals, variances);
    loss += blockLoss(odds, decays, blockWeights, count);
    if (weights) {
      multiply(residuals, blockWeights, count, residuals);
      multiply(variances, blockWeights, count, variances);
    }
    projectBlock(design, residuals, from, count, gradient);
    for (let j = firstRow; j < d; j++) {
      multiply(variances, column(design, j, from), count, residuals);
      dotColumns(design, j + 1, residuals, from, count, at<f64>(hessian, j * d));
    }
  }
  release(point);
  return loss;
}

/** Turns the scores of k classes, a block each, into p − y, and writes the parts of the loss for `blockLoss`. */
function softmax(scores: usize, k: i32, y: usize, count: i32, excess: usize, normalizers: usize): void {
  for (let i = 0; i < count; i += 2) {
    let top = v128.load(at<f64>(scores, i));
    for (let c = 1; c < k; c++) top = f64x2.pmax(top, v128.load(at<f64>(scores, c * BLOCK + i)));
    for (let c = 0; c < k; c++) {
      const score = at<f64>(scores, c * BLOCK + i);
      v128.store(score, f64x2.sub(top, v128.load(score)));
    }
  }
  for (let i = 0; i < count; i++) set<f64>(excess, i, get<f64>(scores, i32(get<f64>(y, i)) * BLOCK + i));
  for (let c = 0; c < k; c++) decay(at<f64>(scores, c * BLOCK), count, at<f64>(scores, c * BLOCK));
  for (let i = 0; i < count; i += 2) {
    let sum = f64x2.splat(0);
    for (let c = 0; c < k; c++) sum = f64x2.add(sum, v128.load(at<f64>(scores, c * BLOCK + i)));
    v128.store(at<f64>(normalizers, i), sum);
    const share = f64x2.div(constant(5), sum);
    for (let c = 0; c < k; c++) {
      const score = at<f64>(scores, c * BLOCK + i);
      v128.store(score, f64x2.mul(v128.load(score), share));
    }
  }
  for (let i = 0; i < count; i++) increase<f64>(scores, i32(get<f64>(y, i)) * BLOCK + i, -1);
}

/** As `logLoss` for k classes, each with `width` parameters in `theta` and in `gradient`. */
export function softmaxLoss(
  design: usize,
  y: usize,
  weights: usize,
  k: i32,
  width: i32,
  theta: usize,
  gradient: usize,
): f64 {
  const point = mark();
  const n = rowCount(design);
  const scores = array<f64>(k * BLOCK);
  const excess = array<f64>(BLOCK);
  const normalizers = array<f64>(BLOCK);
  let loss: f64 = 0;
  for (let from = 0; from < n; from += BLOCK) {
    const count = min(BLOCK, n - from);
    const blockWeights = weights ? at<f64>(weights, from) : 0;
    for (let c = 0; c < k; c++)
      combineBlock(design, at<f64>(theta, c * width), from, count, at<f64>(scores, c * BLOCK));
    softmax(scores, k, at<f64>(y, from), count, excess, normalizers);
    loss += blockLoss(excess, normalizers, blockWeights, count);
    for (let c = 0; c < k; c++) {
      const residuals = at<f64>(scores, c * BLOCK);
      if (weights) multiply(residuals, blockWeights, count, residuals);
      projectBlock(design, residuals, from, count, at<f64>(gradient, c * width));
    }
  }
  release(point);
  return loss;
}
