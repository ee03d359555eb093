// Lets pairs with few gaps use the tiles, whose dot products take a gap as 0.
//
// Let g rows of a be gaps in b, and let m rows be shared. a's squares on those g rows add up to at most some T, and as
// a is centred, its sum on the shared rows is at most √(gT). Its scatter there is then at least LENGTH² − T(1 + g/m).
// For any cut c, T is at most gc² plus the excess of all squares over c².
import { get, set } from '../lib/arrays';
import {
  CUTS,
  ERROR,
  EXCESS,
  GAPS,
  LENGTH,
  lanes,
  PRESENT,
  plane,
  RANK_STEP,
  record,
  stageRows,
  stages,
} from './columns';

/** In standard deviations. They suit a normal column against shares of gaps from a fifth to one in 200. */
const DEVIATIONS = memory.data<f64>([1.3, 1.65, 2.15, 2.8]);
/** With a lower limit, as a correlation, the tiles would settle too few pairs. */
const USEFUL: f64 = 0.15;

const squaredCuts = memory.data(16 * CUTS, 16);

function cutAt(k: i32): i32 {
  return i32(min(LENGTH, (LENGTH * get<f64>(DEVIATIONS, k)) / sqrt(f64(stages * stageRows))));
}

/** Completes the record of a column. Where any column has gaps, all need this. */
export function measureExcess(column: i32, rows: i32): void {
  const own = record(column);
  const codes = plane(column);
  const padded = stages * stageRows;
  set<f64>(own, PRESENT, f64(rows) - get<f64>(own, GAPS));
  for (let k = 0; k < CUTS; k++) {
    const cut = cutAt(k);
    const cuts = i16x8.splat(i16(cut));
    let sums = i32x4.splat(0);
    for (let i = 0; i < padded >> 3; i++) {
      const size = i16x8.max_s(i16x8.abs(get<v128>(codes, i)), cuts);
      sums = i32x4.add(sums, i32x4.dot_i16x8_s(size, size));
    }
    // The sum may wrap around, but the difference is within 31 bits.
    set<f64>(own, EXCESS + k, f64(i32(lanes(sums)) - padded * cut * cut));
  }
}

function scalar(value: f64): v128 {
  return f32x4.splat(f32(value));
}

/** A field of the one left column in every lane, or of each column of the quad. */
function field(records: usize, index: i32, isQuad: bool): v128 {
  return isQuad ? get<v128>(records, index) : scalar(get<f64>(records, index));
}

/** T, allowing for the rounding of the column. */
function mostLost(records: usize, gaps: v128, isQuad: bool): v128 {
  let least = f32x4.mul(gaps, scalar(2 * LENGTH * LENGTH));
  for (let k = 0; k < CUTS; k++) {
    const bound = f32x4.add(
      f32x4.mul(gaps, get<v128>(squaredCuts, k)),
      inline.always(field(records, EXCESS + k, isQuad)),
    );
    least = f32x4.pmin(least, bound);
  }
  const root = f32x4.add(f32x4.sqrt(least), inline.always(field(records, ERROR, isQuad)));
  return f32x4.mul(root, root);
}

export function openLimits(): void {
  for (let k = 0; k < CUTS; k++) set<v128>(squaredCuts, k, scalar(f64(cutAt(k)) * f64(cutAt(k))));
}

/**
 * For the record `left` and each column of a quad, a dot product up to which |r| on the shared rows cannot be above
 * `threshold`, or −1 if there is no useful one. Ranking afresh turns a column as `overlap.ts` says.
 */
export function limitsWithGaps(left: usize, quad: usize, threshold: f64): v128 {
  const gapsA = scalar(get<f64>(left, GAPS));
  const gapsB = get<v128>(quad, GAPS);
  const present = scalar(get<f64>(left, PRESENT));
  const shared = f32x4.pmax(f32x4.sub(present, gapsB), scalar(1e-9));
  const lostA = inline.always(mostLost(left, gapsB, false));
  const lostB = inline.always(mostLost(quad, gapsA, true));
  const meanA = f32x4.div(f32x4.mul(lostA, gapsB), shared);
  const meanB = f32x4.div(f32x4.mul(lostB, gapsA), shared);
  const whole = scalar(LENGTH * LENGTH);
  const lengthA = f32x4.sqrt(f32x4.sub(f32x4.sub(whole, lostA), meanA));
  const lengthB = f32x4.sqrt(f32x4.sub(f32x4.sub(whole, lostB), meanB));
  const turnA = f32x4.mul(f32x4.mul(scalar(get<f64>(left, RANK_STEP)), gapsB), lengthB);
  const turnB = f32x4.mul(f32x4.mul(get<v128>(quad, RANK_STEP), gapsA), lengthA);
  // An angle is at most 1.2 times its sine wherever a limit is left.
  const turns = f32x4.mul(f32x4.add(turnA, turnB), f32x4.mul(f32x4.sqrt(present), scalar(1.2 * 0.5)));
  const reach = f32x4.mul(f32x4.mul(lengthA, lengthB), scalar(threshold - 1e-5));
  const limits = f32x4.sub(f32x4.sub(reach, turns), f32x4.sqrt(f32x4.mul(meanA, meanB)));
  const bounded = v128.bitselect(limits, scalar(-1), f32x4.gt(limits, scalar(USEFUL * LENGTH * LENGTH)));
  return v128.bitselect(scalar(threshold * LENGTH * LENGTH), bounded, f32x4.eq(f32x4.add(gapsA, gapsB), scalar(0)));
}
