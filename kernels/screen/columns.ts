// The 16-bit copies of the columns.
//
// A column is centred, scaled to length LENGTH and rounded to i16[stages × stageRows]. 0 stands for a gap and for the
// padding, and for nothing else. By Cauchy–Schwarz no sum of products can then overflow 32 bits.
// Each column has a record of f64[FIELDS + stages]: the fields below, then its length after each stage.
import { at } from '../lib/arrays';

export const LENGTH: f64 = 32000;

/** A bound on the length of the rounding error. */
export const ERROR = 0;
export const GAPS = 1;
/** For ranks, what one rank is worth after scaling, and otherwise 0. */
export const RANK_STEP = 2;
/** For `few-gaps.ts`: the rows that are no gaps, and from EXCESS on one sum for each cut. */
export const PRESENT = 3;
export const EXCESS = 4;
export const CUTS = 4;
export const FIELDS = EXCESS + CUTS;

let planes: usize = 0;
let records: usize = 0;
export let stages = 0;
export let stageRows = 0;

/** Says where the columns and their records are. `rowsInStage` is a multiple of 8. */
export function layOut(columns: usize, columnRecords: usize, stageCount: i32, rowsInStage: i32): void {
  planes = columns;
  records = columnRecords;
  stages = stageCount;
  stageRows = rowsInStage;
}

export function recordLength(stageCount: i32): i32 {
  return FIELDS + stageCount;
}

export function plane(column: i32): usize {
  return planes + 2 * usize(column) * usize(stages * stageRows);
}

export function record(column: i32): usize {
  return at<f64>(records, column * (FIELDS + stages));
}

export function lanes(sums: v128): f64 {
  const halves = i32x4.add(sums, v128.shuffle<i32>(sums, sums, 2, 3, 0, 1));
  return f64(i32x4.extract_lane(halves, 0) + i32x4.extract_lane(halves, 1));
}
