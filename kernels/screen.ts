// Finds the pairs of columns whose correlation may be above a threshold, from 16-bit copies and proven bounds.
//
// A column is centred, scaled to length LENGTH and rounded to i16[stages × stageRows]. 0 stands for a gap and for the
// padding, and for nothing else. By Cauchy–Schwarz no sum of products can then overflow 32 bits.
// Each column has a record of f64[FIELDS + stages]: the fields below, then its length after each stage.
// A pair is settled as soon as the rows so far, and the most that the rest could add, leave it below the threshold.
import { at, get, present, set } from './lib/arrays';
import { standardized } from './lib/standardize';

export { allocate, mark, release } from './lib/arena';

const LENGTH: f64 = 32000;

/** A bound on the length of the rounding error. */
const ERROR = 0;
const GAPS = 1;
/** For ranks, what one rank is worth after scaling, and otherwise 0. */
const RANK_STEP = 2;
const FIELDS = 3;

/** 1.5 × 2⁵²: adding it leaves a small number, rounded, in the low bits of the double. */
const ROUNDER: f64 = 6755399441055744;

let planes: usize = 0;
let records: usize = 0;
let stages = 0;
let stageRows = 0;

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

function plane(column: i32): usize {
  return planes + 2 * usize(column) * usize(stages * stageRows);
}

function record(column: i32): usize {
  return at<f64>(records, column * (FIELDS + stages));
}

function lanes(sums: v128): f64 {
  const halves = i32x4.add(sums, v128.shuffle<i32>(sums, sums, 2, 3, 0, 1));
  return f64(i32x4.extract_lane(halves, 0) + i32x4.extract_lane(halves, 1));
}

function rounded(x: usize, roots: usize, i: i32, scaling: usize): v128 {
  let a = inline.always(standardized(v128.load(at<f64>(x, i)), scaling));
  let b = inline.always(standardized(v128.load(at<f64>(x, i), 16), scaling));
  if (roots) {
    a = f64x2.mul(a, v128.load(at<f64>(roots, i)));
    b = f64x2.mul(b, v128.load(at<f64>(roots, i), 16));
  }
  return v128.shuffle<i32>(f64x2.add(a, f64x2.splat(ROUNDER)), f64x2.add(b, f64x2.splat(ROUNDER)), 0, 2, 4, 6);
}

function presentLanes(x: usize): v128 {
  return v128.shuffle<i32>(present(v128.load(x)), present(v128.load(x, 16)), 0, 2, 4, 6);
}

/** The values that rounded to 0 and were moved to 1. */
let moved: f64 = 0;

/** Gives the sum of squares of what it wrote. */
function quantizeStage(x: usize, roots: usize, scaling: usize, out: usize): f64 {
  let squares = i32x4.splat(0);
  let zeros = squares;
  for (let i = 0; i < stageRows; i += 8) {
    const nearest = i16x8.narrow_i32x4_s(
      inline.always(rounded(x, roots, i, scaling)),
      inline.always(rounded(x, roots, i + 4, scaling)),
    );
    const has = i16x8.narrow_i32x4_s(
      inline.always(presentLanes(at<f64>(x, i))),
      inline.always(presentLanes(at<f64>(x, i + 4))),
    );
    const zero = v128.and(i16x8.eq(nearest, i16x8.splat(0)), has);
    const values = i16x8.sub(nearest, zero);
    v128.store(at<i16>(out, i), values);
    squares = i32x4.add(squares, i32x4.dot_i16x8_s(values, values));
    zeros = i32x4.add(zeros, i32x4.dot_i16x8_s(zero, zero));
  }
  moved += lanes(zeros);
  return lanes(squares);
}

/**
 * Fills one column and its record from `x` (f64[stages × stageRows], padded with gaps). `scaling` takes it to length 1,
 * and is changed. `roots` holds the square roots of the weights, padded with zeros, or is 0.
 */
export function quantize(column: i32, x: usize, roots: usize, scaling: usize, gaps: f64, ranked: bool): void {
  const own = record(column);
  set<f64>(scaling, 3, get<f64>(scaling, 3) * LENGTH);
  moved = 0;
  let rest: f64 = 0;
  for (let stage = stages - 1; stage >= 0; stage--) {
    const first = stage * stageRows;
    set<f64>(own, FIELDS + stage, sqrt(rest));
    rest += quantizeStage(at<f64>(x, first), roots ? at<f64>(roots, first) : 0, scaling, at<i16>(plane(column), first));
  }
  // Weighted rows cannot be centred afresh on an overlap, so nothing is claimed for them. The 1 covers the doubles' own error.
  set<f64>(own, ERROR, roots && gaps > 0 ? Infinity : 0.5 * sqrt(f64(stages * stageRows)) + sqrt(moved) + 1);
  set<f64>(own, GAPS, gaps);
  set<f64>(own, RANK_STEP, ranked ? get<f64>(scaling, 3) : 0);
}

/** The dot products of a tile so far: three rows of four, the last of each unused. */
const dots = memory.data(48, 16);

/** Adds the lanes of each of three vectors to one row of `dots`. */
function addRow(row: usize, a: v128, b: v128, c: v128): void {
  const ab = i32x4.add(v128.shuffle<i32>(a, b, 0, 4, 1, 5), v128.shuffle<i32>(a, b, 2, 6, 3, 7));
  const cc = i32x4.add(c, v128.shuffle<i32>(c, c, 2, 3, 0, 1));
  const sums = i32x4.add(v128.shuffle<i32>(ab, cc, 0, 1, 4, 4), v128.shuffle<i32>(ab, cc, 2, 3, 5, 5));
  v128.store(row, i32x4.add(v128.load(row), sums));
}

/** Adds the bytes `from` to `to` of three columns against three to `dots`. */
function addTile(a0: usize, a1: usize, a2: usize, b0: usize, b1: usize, b2: usize, from: usize, to: usize): void {
  let s00 = i32x4.splat(0);
  let s01 = s00;
  let s02 = s00;
  let s10 = s00;
  let s11 = s00;
  let s12 = s00;
  let s20 = s00;
  let s21 = s00;
  let s22 = s00;
  for (let i = from; i < to; i += 16) {
    const x = v128.load(b0 + i);
    const y = v128.load(b1 + i);
    const z = v128.load(b2 + i);
    let a = v128.load(a0 + i);
    s00 = i32x4.add(s00, i32x4.dot_i16x8_s(a, x));
    s01 = i32x4.add(s01, i32x4.dot_i16x8_s(a, y));
    s02 = i32x4.add(s02, i32x4.dot_i16x8_s(a, z));
    a = v128.load(a1 + i);
    s10 = i32x4.add(s10, i32x4.dot_i16x8_s(a, x));
    s11 = i32x4.add(s11, i32x4.dot_i16x8_s(a, y));
    s12 = i32x4.add(s12, i32x4.dot_i16x8_s(a, z));
    a = v128.load(a2 + i);
    s20 = i32x4.add(s20, i32x4.dot_i16x8_s(a, x));
    s21 = i32x4.add(s21, i32x4.dot_i16x8_s(a, y));
    s22 = i32x4.add(s22, i32x4.dot_i16x8_s(a, z));
  }
  inline.always(addRow(dots, s00, s01, s02));
  inline.always(addRow(dots + 16, s10, s11, s12));
  inline.always(addRow(dots + 32, s20, s21, s22));
}

/** Whether a pair without gaps is settled: |a·b| is at most |dot so far| + the two rests' lengths multiplied + rounding. */
function settled(dot: i32, a: usize, b: usize, stage: i32, threshold: f64): bool {
  const errorA = get<f64>(a, ERROR);
  const errorB = get<f64>(b, ERROR);
  const rest = get<f64>(a, FIELDS + stage) * get<f64>(b, FIELDS + stage);
  return abs(f64(dot)) + rest + LENGTH * (errorA + errorB) + errorA * errorB <= threshold * LENGTH * LENGTH;
}

/** Σa, Σb, Σa², Σb², Σab and the count of gaps over the rows so far where neither column has one. */
const overlap = memory.data(48, 16);

function addOverlap(a: usize, b: usize, from: usize, to: usize): void {
  const zero = i32x4.splat(0);
  const ones = i16x8.splat(1);
  let sumA = zero;
  let sumB = zero;
  let aa = zero;
  let bb = zero;
  let ab = zero;
  let gaps = zero;
  for (let i = from; i < to; i += 16) {
    let x = v128.load(a + i);
    let y = v128.load(b + i);
    const gap = v128.or(i16x8.eq(x, zero), i16x8.eq(y, zero));
    x = v128.andnot(x, gap);
    y = v128.andnot(y, gap);
    sumA = i32x4.add(sumA, i32x4.dot_i16x8_s(x, ones));
    sumB = i32x4.add(sumB, i32x4.dot_i16x8_s(y, ones));
    aa = i32x4.add(aa, i32x4.dot_i16x8_s(x, x));
    bb = i32x4.add(bb, i32x4.dot_i16x8_s(y, y));
    ab = i32x4.add(ab, i32x4.dot_i16x8_s(x, y));
    gaps = i32x4.add(gaps, i32x4.dot_i16x8_s(gap, gap));
  }
  v128.store(overlap, f64x2.add(v128.load(overlap), f64x2(lanes(sumA), lanes(sumB))));
  v128.store(overlap, f64x2.add(v128.load(overlap, 16), f64x2(lanes(aa), lanes(bb))), 16);
  v128.store(overlap, f64x2.add(v128.load(overlap, 32), f64x2(lanes(ab), lanes(gaps))), 32);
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
  const count = f64((stage + 1) * stageRows) - get<f64>(overlap, 5);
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

function mayExceedWithGaps(left: i32, right: i32, threshold: f64): bool {
  v128.store(overlap, i32x4.splat(0));
  v128.store(overlap, i32x4.splat(0), 16);
  v128.store(overlap, i32x4.splat(0), 32);
  for (let done = 0, stage = min(max(0, usualStage - 1), stages - 1); stage < stages; done = ++stage) {
    addOverlap(plane(left), plane(right), 2 * done * stageRows, 2 * (stage + 1) * stageRows);
    if (!(overlapBound(record(left), record(right), stage) <= threshold)) continue;
    usualStage += i32(stage > usualStage) - i32(stage < usualStage);
    return false;
  }
  return true;
}

/** Bit 3i + j is set for each pair of `lefts[i]` and `rights[j]` that stays open, of those that `open` has. */
function screenTile(lefts: usize, rights: usize, open: i32, threshold: f64): i32 {
  let gaps: f64 = 0;
  for (let i = 0; i < 3; i++)
    gaps += get<f64>(record(get<i32>(lefts, i)), GAPS) + get<f64>(record(get<i32>(rights, i)), GAPS);
  if (gaps > 0) {
    for (let bit = 0; bit < 9; bit++) {
      if (open & (1 << bit) && !mayExceedWithGaps(get<i32>(lefts, bit / 3), get<i32>(rights, bit % 3), threshold))
        open ^= 1 << bit;
    }
    return open;
  }
  v128.store(dots, i32x4.splat(0));
  v128.store(dots, i32x4.splat(0), 16);
  v128.store(dots, i32x4.splat(0), 32);
  // Unrelated columns cannot be settled before a share 1 − threshold of the rows.
  const first = min(i32((1.02 - threshold) * f64(stages)), stages - 1);
  for (let done = 0, stage = first; open && stage < stages; done = ++stage) {
    addTile(
      plane(get<i32>(lefts, 0)),
      plane(get<i32>(lefts, 1)),
      plane(get<i32>(lefts, 2)),
      plane(get<i32>(rights, 0)),
      plane(get<i32>(rights, 1)),
      plane(get<i32>(rights, 2)),
      2 * done * stageRows,
      2 * (stage + 1) * stageRows,
    );
    for (let i = 0; i < 3; i++) {
      const a = record(get<i32>(lefts, i));
      for (let j = 0; j < 3; j++) {
        const closes = inline.always(
          settled(get<i32>(dots, 4 * i + j), a, record(get<i32>(rights, j)), stage, threshold),
        );
        open &= ~(i32(closes) << (3 * i + j));
      }
    }
  }
  return open;
}

/**
 * Writes to `pairs` (i32[2 × leftCount × rightCount]) each left column with a later right one that is not settled, and
 * gives their number. Both lists (i32) ascend, and are padded with valid columns to a multiple of three.
 */
export function screen(
  lefts: usize,
  leftCount: i32,
  rights: usize,
  rightCount: i32,
  threshold: f64,
  pairs: usize,
): i32 {
  let count = 0;
  for (let j = 0; j < rightCount; j += 3) {
    for (let i = 0; i < leftCount; i += 3) {
      const inside = i + 3 <= leftCount && j + 3 <= rightCount && get<i32>(lefts, i + 2) < get<i32>(rights, j);
      let open = inside ? 511 : 0;
      for (let bit = 0; !inside && bit < 9; bit++) {
        const left = i + bit / 3;
        const right = j + (bit % 3);
        open |= i32(left < leftCount && right < rightCount && get<i32>(lefts, left) < get<i32>(rights, right)) << bit;
      }
      if (open) open = screenTile(at<i32>(lefts, i), at<i32>(rights, j), open, threshold);
      for (; open; open &= open - 1) {
        set<i32>(pairs, 2 * count, get<i32>(lefts, i + ctz(open) / 3));
        set<i32>(pairs, 2 * count++ + 1, get<i32>(rights, j + (ctz(open) % 3)));
      }
    }
  }
  return count;
}
