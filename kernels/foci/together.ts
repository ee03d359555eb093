// The nearest neighbours under the chosen columns plus each of several candidates, in one walk of the tree on the
// chosen columns alone. A candidate only adds to a distance, so the walk ends beyond the farthest of their neighbours.
//
// Each candidate has a lane. `cells` is f64[rows][lanes] in the order of the tree. For each row that a query visits,
// `visits` holds its point and its distance under the chosen columns, as f64[2], and `totals` its distance in each
// lane, as f64[lanes]. `state` is f64[FIELDS][MAX_LANES].
import { mark, release } from '../lib/arena';
import { array, at, get, set } from '../lib/arrays';
import { distances, measureLeaf, nextLeaf, SQUARED, startAt, within } from '../lib/kd-search';
import { axisCount, endOf, firstOf, ids, leafCount, leaves, multiplicity } from '../lib/kd-tree';
import { TIED } from './alone';
import { APART, capOf, columnAt, hasGaps, meanOf, scaleOf, valuesOf } from './columns';
import { addToTally, agreement, ranks, rowCount } from './target';

export const MAX_LANES = 16;

// The fields of `state`, as offsets in bytes.
const FIELD = 8 * MAX_LANES;
const SCALE = 0;
const CAP = FIELD;
const MEAN = 2 * FIELD;
const QUERY = 3 * FIELD;
const TO_GAP = 4 * FIELD;
const TO_VALUE = 5 * FIELD;
const LEAST = 6 * FIELD;
const SUM = 7 * FIELD;
const COUNT = 8 * FIELD;
const state = memory.data(9 * FIELD, 16);

let laneBytes: usize = 0;
let anyGaps = false;
let cells: usize = 0;
let visits: usize = 0;
let totals: usize = 0;
let visitCount = 0;

function cappedSquare(difference: v128, lane: usize): v128 {
  const scaled = f64x2.mul(difference, v128.load(lane, SCALE));
  return f64x2.pmin(f64x2.mul(scaled, scaled), v128.load(lane, CAP));
}

function startQuery(point: i32): void {
  const apart = f64x2.splat(APART);
  for (let i: usize = 0; i < laneBytes; i += 16) {
    const lane = state + i;
    const value = v128.load(cells + usize(point) * laneBytes + i);
    const isGap = f64x2.ne(value, value);
    const mean = v128.load(lane, MEAN);
    const toGap = f64x2.add(inline.always(cappedSquare(f64x2.sub(value, mean), lane)), apart);
    v128.store(lane, v128.bitselect(mean, value, isGap), QUERY);
    v128.store(lane, v128.andnot(toGap, isGap), TO_GAP);
    v128.store(lane, v128.and(apart, isGap), TO_VALUE);
    v128.store(lane, f64x2.splat(f64.MAX_VALUE / 2), LEAST);
    v128.store(lane, f64x2.splat(0), SUM);
    v128.store(lane, f64x2.splat(0), COUNT);
  }
  visitCount = 0;
}

/** Records a row at distance `base` under the chosen columns, and gives the largest of the lanes' least distances. */
function visit(point: i32, base: f64, gaps: bool): f64 {
  const values = cells + usize(point) * laneBytes;
  const out = totals + usize(visitCount) * laneBytes;
  const bases = f64x2.splat(base);
  v128.store(at<f64>(visits, 2 * visitCount++), f64x2(point, base));
  let farthest = f64x2.splat(0);
  for (let i: usize = 0, end = laneBytes; i < end; i += 16) {
    const lane = state + i;
    const value = v128.load(values + i);
    let added = inline.always(cappedSquare(f64x2.sub(value, v128.load(lane, QUERY)), lane));
    if (gaps) {
      added = v128.bitselect(
        f64x2.add(added, v128.load(lane, TO_VALUE)),
        v128.load(lane, TO_GAP),
        f64x2.eq(value, value),
      );
    }
    const distance = f64x2.add(bases, added);
    const least = f64x2.pmin(v128.load(lane, LEAST), distance);
    v128.store(out + i, distance);
    v128.store(lane, least, LEAST);
    farthest = f64x2.pmax(farthest, least);
  }
  return f64x2.extract_lane(f64x2.pmax(farthest, v128.shuffle<f64>(farthest, farthest, 1, 0)), 0);
}

/** Visits all rows that can be nearest to a point in some lane, and gives the distance beyond which none is. */
function walk(home: usize, point: i32, gaps: bool): f64 {
  let reach = f64.MAX_VALUE;
  for (let leaf = startAt(home, point); leaf; leaf = inline.always(nextLeaf(reach, SQUARED))) {
    inline.always(measureLeaf(leaf, SQUARED));
    const size = multiplicity(leaf);
    for (let near = within(reach); near != 0; near &= near - 1) {
      const first = firstOf(leaf) + ctz(near);
      const base = get<f64>(distances, ctz(near));
      for (let other = first; other < first + size; other++) {
        if (other != point) reach = inline.always(visit(other, base, gaps)) * TIED;
      }
    }
  }
  return reach;
}

function tallyPoint(home: usize, point: i32, lanes: i32, tallies: usize): void {
  startQuery(point);
  const reach = anyGaps ? inline.always(walk(home, point, true)) : inline.always(walk(home, point, false));
  const row = get<i32>(ids, point);
  const ones = f64x2.splat(1);
  const tied = f64x2.splat(TIED);
  for (let j = 0; j < visitCount; j++) {
    if (get<f64>(visits, 2 * j + 1) > reach) continue;
    const worth = f64x2.splat(agreement(row, get<f64>(ranks, get<i32>(ids, i32(get<f64>(visits, 2 * j))))));
    const distance = totals + usize(j) * laneBytes;
    for (let i: usize = 0, end = laneBytes; i < end; i += 16) {
      const lane = state + i;
      const isNearest = f64x2.le(v128.load(distance + i), f64x2.mul(v128.load(lane, LEAST), tied));
      v128.store(lane, f64x2.add(v128.load(lane, SUM), v128.and(worth, isNearest)), SUM);
      v128.store(lane, f64x2.add(v128.load(lane, COUNT), v128.and(ones, isNearest)), COUNT);
    }
  }
  for (let i = 0; i < lanes; i++) {
    addToTally(at<f64>(tallies, 2 * i), get<f64>(state + SUM, i) / get<f64>(state + COUNT, i));
  }
}

function loadLanes(candidates: usize, count: i32): void {
  const lanes = (count + 1) & ~1;
  laneBytes = usize(lanes) << 3;
  cells = array<f64>(rowCount * lanes);
  totals = array<f64>(rowCount * lanes);
  visits = array<f64>(2 * rowCount);
  anyGaps = false;
  for (let lane = 0; lane < lanes; lane++) {
    const column = columnAt(candidates, min(lane, count - 1));
    set<f64>(state + SCALE, lane, scaleOf(column));
    set<f64>(state + CAP, lane, capOf(column));
    set<f64>(state + MEAN, lane, meanOf(column));
    if (hasGaps(column)) anyGaps = true;
    for (let i = 0; i < rowCount; i++) set<f64>(cells, i * lanes + lane, get<f64>(valuesOf(column), get<i32>(ids, i)));
  }
}

/**
 * Adds the points of the tree, in order, to the tallies (f64[count][2]) of at most MAX_LANES candidates, and gives how
 * many it did. It stops once the visits have cost more than a tree for each candidate would have, as they do where
 * many rows are equal under the chosen columns or a candidate has long tails.
 */
export function tallyTogether(candidates: usize, count: i32, tallies: usize): i32 {
  const point = mark();
  loadLanes(candidates, count);
  const allowance = (f64(count) * 80 * f64(axisCount + 1)) / f64(count + 4);
  let credit = allowance * f64(rowCount) * 0.05;
  let done = 0;
  for (let i = 0; i < leafCount && credit >= 0; i++) {
    const leaf = get<usize>(leaves, i);
    for (; done < endOf(leaf) && credit >= 0; done++) {
      tallyPoint(leaf, done, count, tallies);
      credit += allowance - f64(visitCount);
    }
  }
  release(point);
  return done;
}
