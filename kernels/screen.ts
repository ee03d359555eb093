// Finds the pairs of columns whose correlation may be above a threshold, from 16-bit copies and proven bounds.
//
// A column is centred, scaled to length LENGTH and rounded to i16[stages × stageRows]. 0 stands for a gap and for the
// padding, and for nothing else. By Cauchy–Schwarz no sum of products can then overflow 32 bits.
// Each column has a record of f64[FIELDS + stages]: the fields below, then its length after each stage.
// A pair is settled as soon as the rows so far, and the most that the rest could add, leave it below the threshold.
import { mark, release } from './lib/arena';
import { array, at, get, present, set } from './lib/arrays';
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
const ROUNDER = memory.data<f64>([6755399441055744]);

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

function scaled(x: usize, origin: v128, offset: v128, scale: v128): v128 {
  return f64x2.mul(f64x2.sub(f64x2.sub(v128.load(x), origin), offset), scale);
}

function nearest(a: v128, b: v128, rounder: v128): v128 {
  return v128.shuffle<i32>(f64x2.add(a, rounder), f64x2.add(b, rounder), 0, 2, 4, 6);
}

function rounded(x: usize, roots: usize, i: i32, scaling: usize): v128 {
  let a = inline.always(standardized(v128.load(at<f64>(x, i)), scaling));
  let b = inline.always(standardized(v128.load(at<f64>(x, i), 16), scaling));
  if (roots) {
    a = f64x2.mul(a, v128.load(at<f64>(roots, i)));
    b = f64x2.mul(b, v128.load(at<f64>(roots, i), 16));
  }
  return inline.always(nearest(a, b, v128.load64_splat(ROUNDER)));
}

function presentLanes(x: usize): v128 {
  return v128.shuffle<i32>(present(v128.load(x)), present(v128.load(x, 16)), 0, 2, 4, 6);
}

/** The values that rounded to 0 and were moved to 1. */
let moved: f64 = 0;

/** Rounds eight rows that have no gap, no weight and no unit. */
function roundedPlain(x: usize, origin: v128, offset: v128, scale: v128, rounder: v128): v128 {
  return i16x8.narrow_i32x4_s(
    inline.always(
      nearest(
        inline.always(scaled(x, origin, offset, scale)),
        inline.always(scaled(x + 16, origin, offset, scale)),
        rounder,
      ),
    ),
    inline.always(
      nearest(
        inline.always(scaled(x + 32, origin, offset, scale)),
        inline.always(scaled(x + 48, origin, offset, scale)),
        rounder,
      ),
    ),
  );
}

/** Gives the sum of squares of what it wrote. */
function quantizeStage(x: usize, roots: usize, scaling: usize, out: usize, plain: bool): f64 {
  const origin = v128.load64_splat(scaling, 8);
  const offset = v128.load64_splat(scaling, 16);
  const scale = v128.load64_splat(scaling, 24);
  const rounder = v128.load64_splat(ROUNDER);
  let squares = i32x4.splat(0);
  let zeros = squares;
  for (let i = 0; i < stageRows; i += 8) {
    const codes = plain
      ? inline.always(roundedPlain(at<f64>(x, i), origin, offset, scale, rounder))
      : i16x8.narrow_i32x4_s(
          inline.always(rounded(x, roots, i, scaling)),
          inline.always(rounded(x, roots, i + 4, scaling)),
        );
    let zero = i16x8.eq(codes, i16x8.splat(0));
    if (!plain) {
      zero = v128.and(
        zero,
        i16x8.narrow_i32x4_s(
          inline.always(presentLanes(at<f64>(x, i))),
          inline.always(presentLanes(at<f64>(x, i + 4))),
        ),
      );
    }
    const values = i16x8.sub(codes, zero);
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
  const plain = gaps == 0 && !roots && get<f64>(scaling, 0) == 1;
  moved = 0;
  let rest: f64 = 0;
  for (let stage = stages - 1; stage >= 0; stage--) {
    const first = stage * stageRows;
    set<f64>(own, FIELDS + stage, sqrt(rest));
    const out = at<i16>(plane(column), first);
    // Padding counts as gaps, and lies at the end.
    if (plain && !isNaN(get<f64>(x, first + stageRows - 1)))
      rest += inline.always(quantizeStage(at<f64>(x, first), 0, scaling, out, true));
    else rest += quantizeStage(at<f64>(x, first), roots ? at<f64>(roots, first) : 0, scaling, out, false);
  }
  // Weighted rows cannot be centred afresh on an overlap, so nothing is claimed for them. The 1 covers floating point's own error.
  set<f64>(own, ERROR, roots && gaps > 0 ? Infinity : 0.5 * sqrt(f64(stages * stageRows)) + sqrt(moved) + 1);
  set<f64>(own, GAPS, gaps);
  set<f64>(own, RANK_STEP, ranked ? get<f64>(scaling, 3) : 0);
}

/** The dot products so far of a tile: two left columns, each against four right ones. */
const dots = memory.data(32, 16);

/** Adds the lanes of each of four vectors to one row of `dots`. */
function addRow(row: usize, a: v128, b: v128, c: v128, d: v128): void {
  const ab = i32x4.add(v128.shuffle<i32>(a, b, 0, 4, 1, 5), v128.shuffle<i32>(a, b, 2, 6, 3, 7));
  const cd = i32x4.add(v128.shuffle<i32>(c, d, 0, 4, 1, 5), v128.shuffle<i32>(c, d, 2, 6, 3, 7));
  const sums = i32x4.add(v128.shuffle<i64>(ab, cd, 0, 2), v128.shuffle<i64>(ab, cd, 1, 3));
  v128.store(row, i32x4.add(v128.load(row), sums));
}

/** The stages `from` to `to` of a quad's four columns are put side by side, eight rows of each in turn. */
function interleave(rights: usize, from: i32, to: i32, quad: usize): void {
  for (let j = 0; j < 4; j++) {
    const column = plane(get<i32>(rights, j));
    for (let i = (from * stageRows) >> 3; i < (to * stageRows) >> 3; i++)
      set<v128>(quad, 4 * i + j, get<v128>(column, i));
  }
}

/** Adds `bytes` of two columns against an interleaved quad to `dots`. A larger tile would spill V8's registers. */
export function addTile(a: usize, b: usize, quad: usize, bytes: usize): void {
  let a0 = i32x4.splat(0);
  let a1 = a0;
  let a2 = a0;
  let a3 = a0;
  let b0 = a0;
  let b1 = a0;
  let b2 = a0;
  let b3 = a0;
  const last = a + bytes - 16;
  do {
    let x = v128.load(a);
    let y = v128.load(b);
    let right = v128.load(quad);
    a0 = i32x4.add(a0, i32x4.dot_i16x8_s(x, right));
    b0 = i32x4.add(b0, i32x4.dot_i16x8_s(y, right));
    right = v128.load(quad, 16);
    a1 = i32x4.add(a1, i32x4.dot_i16x8_s(x, right));
    b1 = i32x4.add(b1, i32x4.dot_i16x8_s(y, right));
    right = v128.load(quad, 32);
    a2 = i32x4.add(a2, i32x4.dot_i16x8_s(x, right));
    b2 = i32x4.add(b2, i32x4.dot_i16x8_s(y, right));
    right = v128.load(quad, 48);
    a3 = i32x4.add(a3, i32x4.dot_i16x8_s(x, right));
    b3 = i32x4.add(b3, i32x4.dot_i16x8_s(y, right));
    // The branch also keeps V8 from hoisting the loads below, which would spill the sums.
    if (a == last) break;
    x = v128.load(a, 16);
    y = v128.load(b, 16);
    right = v128.load(quad, 64);
    a0 = i32x4.add(a0, i32x4.dot_i16x8_s(x, right));
    b0 = i32x4.add(b0, i32x4.dot_i16x8_s(y, right));
    right = v128.load(quad, 80);
    a1 = i32x4.add(a1, i32x4.dot_i16x8_s(x, right));
    b1 = i32x4.add(b1, i32x4.dot_i16x8_s(y, right));
    right = v128.load(quad, 96);
    a2 = i32x4.add(a2, i32x4.dot_i16x8_s(x, right));
    b2 = i32x4.add(b2, i32x4.dot_i16x8_s(y, right));
    right = v128.load(quad, 112);
    a3 = i32x4.add(a3, i32x4.dot_i16x8_s(x, right));
    b3 = i32x4.add(b3, i32x4.dot_i16x8_s(y, right));
    a += 32;
    b += 32;
    quad += 128;
  } while (a <= last);
  inline.always(addRow(dots, a0, a1, a2, a3));
  inline.always(addRow(dots + 16, b0, b1, b2, b3));
}

/** The records of the current quad, field by field, as f32x4. */
let quadRecords: usize = 0;

/**
 * A bit for each column of the quad that is not settled against `left`, where neither has gaps. |a·b| is at most
 * |dot so far| + the lengths of the two rests multiplied + what rounding can add.
 */
function unsettled(row: usize, left: i32, stage: i32, limit: v128): i32 {
  const error = f32x4.splat(f32(get<f64>(record(left), ERROR)));
  const errors = get<v128>(quadRecords, ERROR);
  const rounding = f32x4.add(f32x4.mul(f32x4.splat(f32(LENGTH)), f32x4.add(error, errors)), f32x4.mul(error, errors));
  const rest = f32x4.mul(
    f32x4.splat(f32(get<f64>(record(left), FIELDS + stage))),
    get<v128>(quadRecords, FIELDS + stage),
  );
  const soFar = f32x4.convert_i32x4_s(i32x4.abs(v128.load(row)));
  return i32x4.bitmask(f32x4.gt(f32x4.add(f32x4.add(soFar, rest), rounding), limit));
}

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

function mayExceedWithGaps(left: i32, right: i32, threshold: f64): bool {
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

/** How many stages of the current quad are interleaved. */
let interleaved = 0;

/** Narrows `open`, whose bit 4i + j stands for `lefts[i]` and `rights[j]`, where none of them has gaps. */
function screenTile(lefts: usize, rights: usize, quad: usize, open: i32, threshold: f64): i32 {
  const a = get<i32>(lefts, 0);
  const b = get<i32>(lefts, 1);
  const limit = f32x4.splat(f32(threshold * LENGTH * LENGTH));
  v128.store(dots, i32x4.splat(0));
  v128.store(dots, i32x4.splat(0), 16);
  // Unrelated columns cannot be settled before a share 1 − threshold of the rows.
  const first = min(i32((1.015 - threshold) * f64(stages)), stages - 1);
  for (let done = 0, stage = first; open && stage < stages; done = ++stage) {
    if (interleaved <= stage) interleave(rights, interleaved, stage + 1, quad);
    interleaved = max(interleaved, stage + 1);
    const offset = 2 * usize(done * stageRows);
    addTile(plane(a) + offset, plane(b) + offset, quad + 4 * offset, 2 * usize((stage + 1 - done) * stageRows));
    open &=
      inline.always(unsettled(dots, a, stage, limit)) | (inline.always(unsettled(dots + 16, b, stage, limit)) << 4);
  }
  return open;
}

function screenTileWithGaps(lefts: usize, rights: usize, open: i32, threshold: f64): i32 {
  for (let bit = 0; bit < 8; bit++) {
    if (open & (1 << bit) && !mayExceedWithGaps(get<i32>(lefts, bit >> 2), get<i32>(rights, bit & 3), threshold))
      open ^= 1 << bit;
  }
  return open;
}

function gapsOf(columns: usize, i: i32): f64 {
  return get<f64>(record(get<i32>(columns, i)), GAPS);
}

/**
 * Writes to `pairs` (i32[2 × leftCount × rightCount]) each left column with a later right one that is not settled, and
 * gives their number. Both lists (i32) are followed by three valid columns of padding.
 */
export function screen(
  lefts: usize,
  leftCount: i32,
  rights: usize,
  rightCount: i32,
  threshold: f64,
  pairs: usize,
): i32 {
  const point = mark();
  const quad = array<i16>(4 * stages * stageRows);
  quadRecords = array<v128>(FIELDS + stages);
  let count = 0;
  for (let j = 0; j < rightCount; j += 4) {
    const four = at<i32>(rights, j);
    for (let k = 0; k < 4 * (FIELDS + stages); k++)
      set<f32>(quadRecords, k, f32(get<f64>(record(get<i32>(four, k & 3)), k >> 2)));
    const complete = gapsOf(four, 0) + gapsOf(four, 1) + gapsOf(four, 2) + gapsOf(four, 3) == 0;
    const real = (1 << min(4, rightCount - j)) - 1;
    interleaved = 0;
    for (let i = 0; i < leftCount; i += 2) {
      const two = at<i32>(lefts, i);
      let open = real & i32x4.bitmask(i32x4.lt_s(v128.load32_splat(two), v128.load(four)));
      if (i + 1 < leftCount)
        open |= (real & i32x4.bitmask(i32x4.lt_s(v128.load32_splat(two, 4), v128.load(four)))) << 4;
      if (complete && gapsOf(two, 0) + gapsOf(two, 1) == 0) open = screenTile(two, four, quad, open, threshold);
      else open = screenTileWithGaps(two, four, open, threshold);
      for (; open; open &= open - 1) {
        set<i32>(pairs, 2 * count, get<i32>(two, ctz(open) >> 2));
        set<i32>(pairs, 2 * count++ + 1, get<i32>(four, ctz(open) & 3));
      }
    }
  }
  release(point);
  return count;
}
