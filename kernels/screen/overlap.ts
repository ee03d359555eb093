// Screens one pair at a time, on the rows where both columns are present.
import { get } from '../lib/arrays';
import { ERROR, FIELDS, GAPS, lanes, plane, RANK_STEP, record, stageRows, stages } from './columns';

/** Σa, Σb, Σa², Σb², Σab and the count, over the rows so far where both columns are present. */
const overlap = memory.data(48, 16);

export function addOverlap(a: usize, b: usize, bytes: usize): void {
  const zero = i32x4.splat(0);
  let sumA = zero;
  let sumB = zero;
  let aa = zero;
  let bb = zero;
  let ab = zero;
  let count = zero;
  const end = a + bytes;
  do {
    const left = v128.load(a);
    const right = v128.load(b);
    // All ones, which is −1, where both are present.
    const both = i16x8.ne(i16x8.min_u(left, right), zero);
    const x = v128.and(left, both);
    const y = v128.and(right, both);
    sumA = i32x4.sub(sumA, i32x4.dot_i16x8_s(x, both));
    sumB = i32x4.sub(sumB, i32x4.dot_i16x8_s(y, both));
    aa = i32x4.add(aa, i32x4.dot_i16x8_s(x, x));
    bb = i32x4.add(bb, i32x4.dot_i16x8_s(y, y));
    ab = i32x4.add(ab, i32x4.dot_i16x8_s(x, y));
    count = i32x4.add(count, i32x4.dot_i16x8_s(both, both));
    a += 16;
    b += 16;
  } while (a < end);
  v128.store(overlap, f64x2.add(v128.load(overlap), f64x2(lanes(sumA), lanes(sumB))));
  v128.store(overlap, f64x2.add(v128.load(overlap, 16), f64x2(lanes(aa), lanes(bb))), 16);
  v128.store(overlap, f64x2.add(v128.load(overlap, 32), f64x2(lanes(ab), lanes(count))), 32);
}

/** The greatest cosine after turning, towards 0, an angle that has this cosine by one that has this sine. */
function turned(cosine: f64, sine: f64): f64 {
  const room = 1 - cosine * cosine;
  return sine * sine < room ? cosine * sqrt(1 - sine * sine) + sqrt(room) * sine : 1;
}

/**
 * A bound on |r| over the whole overlap, from `overlap` after a stage; each vector holds a's figure and b's.
 * With ρ and scatters V so far, and at most T more scatter to come, r² ≤ Π (ρV + T) / (V + T). Rounding then turns each
 * column by at most its error over √V. Ranking afresh moves each rank, after centring, by at most half the other's gaps.
 */
function overlapBound(a: usize, b: usize, stage: i32): f64 {
  const count = get<f64>(overlap, 5);
  const ahead = f64((stages - stage - 1) * stageRows);
  const sums = v128.load(overlap);
  const means = f64x2.div(sums, f64x2.splat(count));
  const scatter = f64x2.sub(v128.load(overlap, 16), f64x2.mul(sums, means));
  const lengths = f64x2.sqrt(scatter);
  const cross = get<f64>(overlap, 4) - get<f64>(overlap, 0) * f64x2.extract_lane(means, 1);
  const rho = f64x2.splat(abs(cross) / (f64x2.extract_lane(lengths, 0) * f64x2.extract_lane(lengths, 1)));
  const rests = f64x2(get<f64>(a, FIELDS + stage), get<f64>(b, FIELDS + stage));
  const reach = f64x2.add(rests, f64x2.mul(f64x2.abs(means), f64x2.splat(sqrt(ahead))));
  const more = f64x2.mul(reach, reach);
  const factors = f64x2.div(f64x2.add(f64x2.mul(rho, scatter), more), f64x2.add(scatter, more));
  const shifts = f64x2(get<f64>(a, RANK_STEP) * get<f64>(b, GAPS), get<f64>(b, RANK_STEP) * get<f64>(a, GAPS));
  const errors = f64x2.add(
    f64x2(get<f64>(a, ERROR), get<f64>(b, ERROR)),
    f64x2.mul(shifts, f64x2.splat(0.5 * sqrt(count + ahead))),
  );
  const sines = f64x2.div(errors, lengths);
  const bound = sqrt(f64x2.extract_lane(factors, 0) * f64x2.extract_lane(factors, 1));
  return turned(turned(bound, f64x2.extract_lane(sines, 0)), f64x2.extract_lane(sines, 1));
}

/** The stage after which the last pair with gaps was settled. The next is first judged one before that. */
let usualStage = 0;

export function mayExceedWithGaps(left: i32, right: i32, threshold: f64): bool {
  v128.store(overlap, i32x4.splat(0));
  v128.store(overlap, i32x4.splat(0), 16);
  v128.store(overlap, i32x4.splat(0), 32);
  for (let done = 0, stage = min(max(0, usualStage - 1), stages - 1); stage < stages; done = ++stage) {
    const offset = 2 * usize(done * stageRows);
    addOverlap(plane(left) + offset, plane(right) + offset, 2 * usize((stage + 1 - done) * stageRows));
    if (!(overlapBound(record(left), record(right), stage) <= threshold)) continue;
    usualStage += i32(stage > usualStage) - i32(stage < usualStage);
    return false;
  }
  return true;
}
