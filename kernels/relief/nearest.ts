// The k nearest rows of one class to a query: exact distances, but only for the rows whose bounds leave them open.
//
// `rows` (i32) and `distances` (f64) list the rows that were measured. `bounds` is the query's line from screen.ts.
import { array, at, get, set } from '../lib/arrays';
import { clearHeap, kthSmallest, offer, TIE } from '../lib/smallest';
import { boundWithin, hiddenPart } from './coding';
import { columnCount, distance, prefetch, rowCount } from './rows';

/** The bound of a row that is not to be measured. */
export const NEVER = 0x7fffffff;

export let rows: usize = 0;
/** Replaces `distances` once the search is over: each row's share of the neighbours, which add up to 1. */
export let shares: usize = 0;

let distances: usize = 0;
let waiting: usize = 0;
let measured = 0;
/** The largest bound that a row can have and still be a neighbour, by what is measured so far. */
let limit: f64 = 0;
let heap: usize = 0;
let minima: usize = 0;

function groupsFor(k: i32): i32 {
  return (2 * k + 15) & ~15;
}

export function openSearch(k: i32): void {
  rows = array<i32>(rowCount);
  waiting = array<i32>(rowCount + 1);
  shares = distances = array<f64>(rowCount);
  heap = array<f64>(k + 1);
  minima = array<i32>(groupsFor(k));
}

/** A bound that k rows meet, and few more: the k-th smallest among the minima of interleaved groups of rows. */
function firstCutoff(bounds: usize, from: i32, to: i32, k: i32): i32 {
  const groups = min(groupsFor(k), to - from);
  const least = minima;
  memory.copy(least, at<i32>(bounds, from), usize(groups) << 2);
  let row = from + groups;
  for (; row + groups <= to; row += groups) {
    for (let group = 0; group < groups; group += 8) {
      const sofar = at<i32>(least, group);
      const next = at<i32>(bounds, row + group);
      v128.store(sofar, i32x4.min_s(v128.load(sofar), v128.load(next)));
      v128.store(sofar, i32x4.min_s(v128.load(sofar, 16), v128.load(next, 16)), 16);
    }
  }
  for (let group = 0; row < to; row++, group++)
    set<i32>(least, group, min(get<i32>(least, group), get<i32>(bounds, row)));
  clearHeap(heap, k);
  for (let group = 0; group < groups; group++) offer(heap, k, get<i32>(least, group));
  return i32(kthSmallest(heap));
}

function eightBelow(bounds: usize, above: v128): v128 {
  return i16x8.narrow_i32x4_s(i32x4.lt_s(v128.load(bounds), above), i32x4.lt_s(v128.load(bounds, 16), above));
}

/** One bit for each of 16 bounds that is at most `cutoff`. */
function openAmong(bounds: usize, cutoff: i32): i32 {
  const above = i32x4.splat(cutoff + 1);
  const first = inline.always(eightBelow(bounds, above));
  return i8x16.bitmask(i8x16.narrow_i16x8_s(first, inline.always(eightBelow(bounds + 32, above))));
}

/** Lists the rows whose bounds are at most `cutoff` in `waiting`, and gives their number. */
function listOpen(bounds: usize, from: i32, to: i32, cutoff: i32): i32 {
  let count = 0;
  for (let start = from; start < to; start += 16) {
    for (let open = inline.always(openAmong(at<i32>(bounds, start), cutoff)); open != 0; open &= open - 1) {
      const row = start + ctz(open);
      set<i32>(waiting, count, row);
      count += i32(row < to);
    }
  }
  return count;
}

/** Measures the rows whose bounds are at most `cutoff` and `limit`, and lowers the limit as near rows turn up. */
function measure(query: i32, gaps: f64, bounds: usize, from: i32, to: i32, k: i32, cutoff: i32): void {
  const count = listOpen(bounds, from, to, cutoff);
  for (let i = 0; i < min(count, k); i++) prefetch(get<i32>(waiting, i));
  for (let i = 0; i < count; i++) {
    const row = get<i32>(waiting, i);
    if (f64(get<i32>(bounds, row)) + hiddenPart(query, row) > limit) continue;
    set<i32>(bounds, row, NEVER);
    const exact = distance(query, row, 0, columnCount);
    const before = kthSmallest(heap);
    if (exact > before * (1 + TIE)) continue;
    set<i32>(rows, measured, row);
    set<f64>(distances, measured++, exact);
    if (exact >= before) continue;
    offer(heap, k, exact);
    limit = boundWithin(query, kthSmallest(heap) * (1 + TIE) - gaps);
  }
}

/** Keeps the rows up to the k-th distance, where those that tie with it share what the nearer ones leave. */
function shareOut(k: i32): i32 {
  const inner = kthSmallest(heap) * (1 - TIE);
  const outer = kthSmallest(heap) * (1 + TIE);
  let count = 0;
  let nearer = 0;
  for (let i = 0; i < measured; i++) {
    const exact = get<f64>(distances, i);
    set<i32>(rows, count, get<i32>(rows, i));
    set<f64>(distances, count, exact);
    count += i32(exact <= outer);
    nearer += i32(exact < inner);
  }
  const whole = 1 / f64(k);
  const tied = (whole * f64(k - nearer)) / f64(count - nearer);
  for (let i = 0; i < count; i++) set<f64>(shares, i, get<f64>(distances, i) < inner ? whole : tied);
  return count;
}

/**
 * Lists in `rows` and `shares` the neighbours of `query` among the rows from `from` up to `to`, of which at least k
 * have a bound other than NEVER, and gives their number. `gaps` is the query's `numericGaps`.
 */
export function findNeighbours(query: i32, gaps: f64, bounds: usize, from: i32, to: i32, k: i32): i32 {
  const cutoff = firstCutoff(bounds, from, to, k);
  measured = 0;
  limit = Infinity;
  clearHeap(heap, k);
  measure(query, gaps, bounds, from, to, k, cutoff);
  if (limit > cutoff) measure(query, gaps, bounds, from, to, k, i32(min(limit, NEVER - 1)));
  return shareOut(k);
}
