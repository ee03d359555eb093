// The log loss of linear models, with its derivatives. linear/design.ts has the layout.
import { mark, release } from './lib/arena';
import { array, at, get, increase, set, total } from './lib/arrays';
import { BLOCK, column, columnCount, combineBlock, dotColumns, projectBlock, rowCount } from './linear/design';
import { decay, one } from './linear/exponential';

export { allocate, mark, release } from './lib/arena';
export { concordance } from './lib/concordance';
export { combine, project, standardize } from './linear/design';

function multiply(left: usize, right: usize, count: i32, out: usize): void {
  for (let i: usize = 0; i < usize(count) << 3; i += 16) {
    v128.store(out + i, f64x2.mul(v128.load(left + i), v128.load(right + i)));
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
    const normalizer = f64x2.add(one(), e);
    const larger = f64x2.div(one(), normalizer);
    const smaller = f64x2.mul(e, larger);
    const sign = f64x2.sub(one(), f64x2.add(v128.load(y + i), v128.load(y + i)));
    const excess = f64x2.mul(sign, eta);
    const wrong = f64x2.gt(excess, f64x2.splat(0));
    v128.store(odds + i, v128.and(excess, wrong));
    v128.store(decays + i, normalizer);
    v128.store(residuals + i, f64x2.mul(sign, v128.bitselect(larger, smaller, wrong)));
    v128.store(variances + i, f64x2.mul(larger, smaller));
  }
}

/** Rows of the Hessian that are found in one pass over the columns. */
const BAND = 4;

/**
 * The log loss of two classes, `y` being f64[n] of 0 and 1, up to a constant. Its gradient is added to `gradient`, and
 * rows `firstRow` and up of the lower triangle of its Hessian in the columns to `hessian` (f64[d × d]), with a few
 * elements above it.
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
  const band = array<f64>(BAND * BLOCK);
  let loss: f64 = 0;
  for (let from = 0; from < n; from += BLOCK) {
    const count = min(BLOCK, n - from);
    const blockWeights = weights ? at<f64>(weights, from) : 0;
    combineBlock(design, theta, 1, 0, from, count, odds);
    decay(odds, count, decays);
    logistic(odds, decays, at<f64>(y, from), count, residuals, variances);
    loss += blockLoss(odds, decays, blockWeights, count);
    if (weights) {
      multiply(residuals, blockWeights, count, residuals);
      multiply(variances, blockWeights, count, variances);
    }
    projectBlock(design, residuals, 1, 0, from, count, gradient);
    for (let j = firstRow; j < d; j += BAND) {
      const rows = min(BAND, d - j);
      for (let i = 0; i < rows; i++) multiply(variances, column(design, j + i, from), count, at<f64>(band, i * BLOCK));
      dotColumns(design, j + rows, band, rows, d, from, count, at<f64>(hessian, j * d));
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
    const share = f64x2.div(one(), sum);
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
    combineBlock(design, theta, k, width, from, count, scores);
    softmax(scores, k, at<f64>(y, from), count, excess, normalizers);
    loss += blockLoss(excess, normalizers, blockWeights, count);
    for (let c = 0; c < k && weights; c++)
      multiply(at<f64>(scores, c * BLOCK), blockWeights, count, at<f64>(scores, c * BLOCK));
    projectBlock(design, scores, k, width, from, count, gradient);
  }
  release(point);
  return loss;
}
