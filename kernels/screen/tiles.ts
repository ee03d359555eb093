// Screens columns with no gaps or few, two against a quad of four at a time.
import { array, get, set } from '../lib/arrays';
import { ERROR, FIELDS, LENGTH, plane, record, stageRows, stages } from './columns';

/** The dot products so far of a tile: two left columns, each against four right ones. */
const dots = memory.data(32, 16);

/** Adds the lanes of each of four vectors to one row of `dots`. */
function addRow(row: usize, a: v128, b: v128, c: v128, d: v128): void {
  const ab = i32x4.add(v128.shuffle<i32>(a, b, 0, 4, 1, 5), v128.shuffle<i32>(a, b, 2, 6, 3, 7));
  const cd = i32x4.add(v128.shuffle<i32>(c, d, 0, 4, 1, 5), v128.shuffle<i32>(c, d, 2, 6, 3, 7));
  const sums = i32x4.add(v128.shuffle<i64>(ab, cd, 0, 2), v128.shuffle<i64>(ab, cd, 1, 3));
  v128.store(row, i32x4.add(v128.load(row), sums));
}

/** The rows of the current quad: i16[4 × stages × stageRows]. */
let quadRows: usize = 0;

/** The stages `from` to `to` of a quad's four columns are put side by side, eight rows of each in turn. */
function interleave(rights: usize, from: i32, to: i32): void {
  for (let j = 0; j < 4; j++) {
    const column = plane(get<i32>(rights, j));
    for (let i = (from * stageRows) >> 3; i < (to * stageRows) >> 3; i++)
      set<v128>(quadRows, 4 * i + j, get<v128>(column, i));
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
export let quadRecords: usize = 0;

/**
 * A bit for each column of the quad that is not settled against `left`. |a·b| is at most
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

/** How many stages of the current quad are interleaved. */
let interleaved = 0;

/**
 * Narrows `open`, whose bit 4i + j stands for `lefts[i]` and `rights[j]`, to the pairs whose dot products may be above
 * their limits, which are f32x4 for each left column. `lowest` is about the least of those, as a correlation.
 */
export function screenTile(lefts: usize, rights: usize, open: i32, limitsA: v128, limitsB: v128, lowest: f64): i32 {
  const a = get<i32>(lefts, 0);
  const b = get<i32>(lefts, 1);
  v128.store(dots, i32x4.splat(0));
  v128.store(dots, i32x4.splat(0), 16);
  // Unrelated columns cannot be settled before a share 1 − `lowest` of the rows.
  const first = min(i32((1.015 - lowest) * f64(stages)), stages - 1);
  for (let done = 0, stage = first; open && stage < stages; done = ++stage) {
    if (interleaved <= stage) interleave(rights, interleaved, stage + 1);
    interleaved = max(interleaved, stage + 1);
    const offset = 2 * usize(done * stageRows);
    addTile(plane(a) + offset, plane(b) + offset, quadRows + 4 * offset, 2 * usize((stage + 1 - done) * stageRows));
    open &=
      inline.always(unsettled(dots, a, stage, limitsA)) | (inline.always(unsettled(dots + 16, b, stage, limitsB)) << 4);
  }
  return open;
}

/** Makes room for a quad. */
export function openTiles(): void {
  quadRows = array<i16>(4 * stages * stageRows);
  quadRecords = array<v128>(FIELDS + stages);
}

/** Makes the four columns at `rights` the current quad. */
export function takeQuad(rights: usize): void {
  for (let k = 0; k < 4 * (FIELDS + stages); k++)
    set<f32>(quadRecords, k, f32(get<f64>(record(get<i32>(rights, k & 3)), k >> 2)));
  interleaved = 0;
}
