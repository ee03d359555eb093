// The table in 16-bit integers, from which lower bounds on all distances come.
//
// `tiles` is u16[rows / 16][lanes][16]: the lanes of the numbers, then those of the categories. A difference of 1 is
// `steps` steps. Values outside a window of at most 65,535 steps are clamped to it, which only shortens distances.
// With a⁺ = max(a, 0), half the difference of two rows on a column is, in steps:
//
//   complete    one lane                      (b − a)⁺ + a/2 − b/2
//   with gaps   two lanes of double steps,    (b − a)⁺ + (b̄ − ā)⁺, and half of `steps` more if a is missing
//               v and v̄ = top − v, or both the top for a gap
//   category    one lane of codes             the top if they differ
//
// `offsets` is i32[rows]: each row's −Σ b/2, rounded down. `excesses` is f64[rows]: the steps that clamping took
// off a row's complete columns. Two rows are further apart than their codes by at least the difference in that.
import { allocate, mark, release } from '../lib/arena';
import { array, at, get, increase, set, zeros } from '../lib/arrays';
import { clearHeap, kthSmallest, offer } from '../lib/smallest';
import { CATEGORY, COMPLETE, columnCount, distance, kinds, lows, rowAt, rowCount, scales, WITH_GAPS } from './rows';

export const TILE = 16;
export const CATEGORY_GAP = 0xffff;

const CHUNK = 128;
/** The chunk of a table with long tails, where two large values in one are enough to wrap it. */
const SHORT_CHUNK = 16;
const MAX_CODE: f64 = 65535;
/** The fewest steps that a typical distance over one chunk gets. */
const COARSE: f64 = 6144;
const SAMPLE = 31;

export let tiles: usize = 0;
export let offsets: usize = 0;
export let numberLanes = 0;
export let lanes = 0;
/** The lanes that are summed in 16 bits. A sum that does not fit wraps around, and so is still a lower bound. */
export let chunk = 0;
/** Half the window. */
export let top = 0;

let excesses: usize = 0;
let steps: f64 = 0;
let window: f64 = 0;

export function tileAt(tile: i32): usize {
  return tiles + usize(tile) * usize(lanes) * (2 * TILE);
}

/** Rows that are scattered over the table. They decide how fast the search is, not what it finds. */
function sampledRow(i: i32): i32 {
  const mixed = u32(i + 1) * 0x9e3779b9;
  return i32((u64((mixed ^ (mixed >> 15)) * 0x85ebca6b) * u64(rowCount)) >> 32);
}

/** The median of those among f64[SAMPLE] that are above `floor`, or `floor` if none is. */
function medianAbove(values: usize, floor: f64): f64 {
  let count = 0;
  for (let i = 0; i < SAMPLE; i++) count += i32(get<f64>(values, i) > floor);
  if (count == 0) return floor;
  const point = mark();
  const k = (count + 1) >> 1;
  const heap = array<f64>(k + 1);
  clearHeap(heap, k);
  for (let i = 0; i < SAMPLE; i++) if (get<f64>(values, i) > floor) offer(heap, k, get<f64>(values, i));
  release(point);
  return kthSmallest(heap);
}

/**
 * Takes the finest step at which a chunk seldom wraps around, or a finer one if that would blur ordinary rows, whose
 * distances outliers can make a tiny share of the range.
 */
function chooseSteps(sample: usize): void {
  let typical: f64 = 0;
  let largest: f64 = 1;
  for (let from = 0; from < columnCount; from += CHUNK) {
    for (let i = 0; i < SAMPLE; i++) {
      const apart = distance(sampledRow(i), sampledRow(SAMPLE + i), from, min(columnCount, from + CHUNK));
      set<f64>(sample, i, apart);
      largest = max(largest, apart);
    }
    typical = max(typical, medianAbove(sample, 0));
  }
  steps = floor(max(MAX_CODE / largest, typical > 1e-100 ? COARSE / typical : 0));
  chunk = steps * largest > MAX_CODE ? SHORT_CHUNK : CHUNK;
  window = floor(min(min(steps, MAX_CODE), f64(1 << 29) / f64(columnCount)));
  top = i32(window) >> 1;
}

/** The low end of a column's window, which is centred on the median if it cannot hold the range. */
function originOf(column: i32, sample: usize): f64 {
  const low = get<f64>(lows, column);
  const scale = get<f64>(scales, column);
  if (window == steps || scale == 0) return low;
  for (let i = 0; i < SAMPLE; i++) set<f64>(sample, i, get<f64>(rowAt(sampledRow(i)), column));
  const breadth = window / steps / scale;
  return max(low, min(medianAbove(sample, low) - breadth / 2, low + 1 / scale - breadth));
}

function quantize(value: f64, limit: f64): i32 {
  const clamped = f64x2.pmin(f64x2.pmax(f64x2.splat(value), f64x2.splat(0)), f64x2.splat(limit));
  return i32x4.extract_lane(f64x2.add(clamped, f64x2.splat(4503599627370496)), 0);
}

function encodeTile(tile: i32, origins: usize): void {
  const first = tile * TILE;
  const count = min(TILE, rowCount - first);
  const sums = at<i32>(offsets, first);
  let numbers = tileAt(tile);
  let categories = at<u16>(numbers, numberLanes * TILE);
  for (let column = 0; column < columnCount; column++) {
    const kind = get<i32>(kinds, column);
    const origin = get<f64>(origins, column);
    const factor = get<f64>(scales, column) * steps;
    for (let i = 0; i < count; i++) {
      const value = get<f64>(rowAt(first + i), column);
      if (kind == COMPLETE) {
        const position = (value - origin) * factor;
        const code = quantize(position, window);
        if (position < 0 || position > window) increase<f64>(excesses, first + i, abs(position - f64(code)));
        set<u16>(numbers, i, u16(code));
        increase<i32>(sums, i, -code);
      } else if (kind == WITH_GAPS) {
        const code = quantize((value - origin) * factor * 0.5, top);
        set<u16>(numbers, i, u16(select<i32>(top, code, isNaN(value))));
        set<u16>(numbers, TILE + i, u16(select<i32>(top, top - code, isNaN(value))));
      } else {
        set<u16>(categories, i, u16(select<i32>(CATEGORY_GAP, i32(value) & 0x7fff, isNaN(value))));
      }
    }
    if (kind == CATEGORY) categories += 2 * TILE;
    else numbers += kind == COMPLETE ? 2 * TILE : 4 * TILE;
  }
  for (let i = 0; i < count; i++) set<i32>(sums, i, get<i32>(sums, i) >> 1);
}

/** Call once, when all columns are loaded. */
export function encodeTable(): void {
  const sample = array<f64>(SAMPLE);
  const origins = array<f64>(columnCount);
  chooseSteps(sample);
  numberLanes = lanes = 0;
  for (let column = 0; column < columnCount; column++) {
    const kind = get<i32>(kinds, column);
    const needed = kind == WITH_GAPS ? 2 : 1;
    lanes += needed;
    if (kind != CATEGORY) numberLanes += needed;
    set<f64>(origins, column, originOf(column, sample));
  }
  const tileCount = (rowCount + TILE - 1) / TILE;
  tiles = allocate(f64(tileCount) * f64(lanes) * (2 * TILE));
  offsets = zeros<i32>(tileCount * TILE);
  excesses = zeros<f64>(rowCount);
  for (let tile = 0; tile < tileCount; tile++) encodeTile(tile, origins);
}

/** The gaps of a row that its lanes leave out. */
export function numericGaps(row: i32): i32 {
  let gaps = 0;
  if (lanes == columnCount) return 0;
  for (let column = 0; column < columnCount; column++) {
    gaps += i32(isNaN(get<f64>(rowAt(row), column))) & i32(get<i32>(kinds, column) == WITH_GAPS);
  }
  return gaps;
}

/**
 * The largest bound that a row can have whose distance from `row` is at most `reach` plus the `numericGaps` of `row`.
 * Rounding moves a difference by at most one step for each lane.
 */
export function boundWithin(row: i32, reach: f64): f64 {
  return (reach * steps + f64(numberLanes)) / 2 + 2 + f64(get<i32>(offsets, row));
}

/** What the bound of two rows can be raised by, for what clamping hid. */
export function hiddenPart(first: i32, second: i32): f64 {
  const a = get<f64>(excesses, first);
  const b = get<f64>(excesses, second);
  return (abs(a - b) - 1e-9 * (a + b)) / 2;
}
