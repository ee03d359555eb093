// Sums of squares and products of two columns over the rows where both are present, merged block by block.
//
// A state is f64[8]: count, the origin and the offset of x's mean, the same of y's, then xx, yy and xy.
// Within a block, values are shifted by one of their own, so a constant gives exactly 0.
import { at, get, present, set, total } from './arrays';

/** A block is summed again around its mean if centring would cancel more than this factor. */
const CANCELLATION: f64 = 64;

const sums = memory.data(48, 16);

/** Fills `sums` with Σw, Σw·dx, Σw·dy, Σw·dx², Σw·dy² and Σw·dx·dy. */
function shiftedSums(x: usize, y: usize, weights: usize, n: i32, shiftX: f64, shiftY: f64, weighted: bool): void {
  const originX = f64x2.splat(shiftX);
  const originY = f64x2.splat(shiftY);
  let count = f64x2.splat(0);
  let sumX = count;
  let sumY = count;
  let xx = count;
  let yy = count;
  let xy = count;
  for (let i = 0; i < n; i += 2) {
    const a = v128.load(at<f64>(x, i));
    const b = v128.load(at<f64>(y, i));
    let both = v128.and(present(a), present(b));
    if (i + 1 == n) both = i64x2.replace_lane(both, 1, 0);
    const dx = v128.and(f64x2.sub(a, originX), both);
    const dy = v128.and(f64x2.sub(b, originY), both);
    const weight = v128.and(weighted ? v128.load(at<f64>(weights, i)) : f64x2.splat(1), both);
    const wx = weighted ? f64x2.mul(dx, weight) : dx;
    const wy = weighted ? f64x2.mul(dy, weight) : dy;
    count = f64x2.add(count, weight);
    sumX = f64x2.add(sumX, wx);
    sumY = f64x2.add(sumY, wy);
    xx = f64x2.add(xx, f64x2.mul(wx, dx));
    yy = f64x2.add(yy, f64x2.mul(wy, dy));
    xy = f64x2.add(xy, f64x2.mul(wx, dy));
  }
  v128.store(sums, f64x2(total(count), total(sumX)));
  v128.store(sums, f64x2(total(sumY), total(xx)), 16);
  v128.store(sums, f64x2(total(yy), total(xy)), 32);
}

function sumBlock(x: usize, y: usize, weights: usize, n: i32, shiftX: f64, shiftY: f64): void {
  if (weights) inline.always(shiftedSums(x, y, weights, n, shiftX, shiftY, true));
  else inline.always(shiftedSums(x, y, weights, n, shiftX, shiftY, false));
}

/** Whether Σw·d² − (Σw·d)²/Σw loses too many digits. */
export function cancels(count: f64, sum: f64, squares: f64): bool {
  return squares > CANCELLATION * (squares - sum * (sum / count));
}

/** Adds n rows of x, y and weights (f64[n] each; weights may be 0) to `state`, by Chan's formula. */
export function addComoments(x: usize, y: usize, weights: usize, n: i32, state: usize): void {
  let first = 0;
  while (first < n && !(abs(get<f64>(x, first)) < Infinity && abs(get<f64>(y, first)) < Infinity)) first++;
  if (first == n) return;
  let shiftX = get<f64>(x, first);
  let shiftY = get<f64>(y, first);
  sumBlock(x, y, weights, n, shiftX, shiftY);
  const count = get<f64>(sums, 0);
  if (cancels(count, get<f64>(sums, 1), get<f64>(sums, 3)) || cancels(count, get<f64>(sums, 2), get<f64>(sums, 4))) {
    shiftX += get<f64>(sums, 1) / count;
    shiftY += get<f64>(sums, 2) / count;
    sumBlock(x, y, weights, n, shiftX, shiftY);
  }
  const before = get<f64>(state, 0);
  if (before == 0) {
    set<f64>(state, 1, shiftX);
    set<f64>(state, 3, shiftY);
  }
  const meanX = get<f64>(sums, 1) / count;
  const meanY = get<f64>(sums, 2) / count;
  const dx = shiftX - get<f64>(state, 1) + (meanX - get<f64>(state, 2));
  const dy = shiftY - get<f64>(state, 3) + (meanY - get<f64>(state, 4));
  const share = count / (before + count);
  set<f64>(state, 0, before + count);
  set<f64>(state, 2, get<f64>(state, 2) + dx * share);
  set<f64>(state, 4, get<f64>(state, 4) + dy * share);
  set<f64>(state, 5, get<f64>(state, 5) + (get<f64>(sums, 3) - get<f64>(sums, 1) * meanX) + dx * dx * before * share);
  set<f64>(state, 6, get<f64>(state, 6) + (get<f64>(sums, 4) - get<f64>(sums, 2) * meanY) + dy * dy * before * share);
  set<f64>(state, 7, get<f64>(state, 7) + (get<f64>(sums, 5) - get<f64>(sums, 1) * meanY) + dx * dy * before * share);
}
