// Walks the leaves of the k-d tree around one of its own points, the query, from near to far:
//
//   for (let leaf = startAt(home, point); leaf; leaf = nextLeaf(reach, metric)) measureLeaf(leaf, metric)
//
// The reach may shrink on the way. `distances` is f64[LEAF], with Infinity past the last point of the leaf.
import { array, at, get, set, total, zeros } from './arrays';
import {
  axisAt,
  axisCount,
  boxBytes,
  caps,
  childOf,
  childToward,
  endOf,
  firstOf,
  LEAF,
  leafCount,
  lowsOf,
  parentOf,
  scales,
  siblingOf,
} from './kd-tree';

/** The sum of the capped squares of the scaled differences. */
export const SQUARED = 0;
/** The largest scaled difference. */
export const CHEBYSHEV = 1;

export const distances = memory.data(8 * LEAF, 16);
/** LEAF zeros and then as many infinities, to start a leaf's sums from. */
const padding = memory.data(16 * LEAF, 16);

let query: usize = 0;
/** The subtree that has been walked or is on the stack. */
let covered: usize = 0;
let stack: usize = 0;
let depth = 0;

/** Call once the tree is built. */
export function openSearch(): void {
  query = zeros<f64>(axisCount + 1);
  stack = array<usize>(leafCount);
  for (let i = LEAF; i < 2 * LEAF; i++) set<f64>(padding, i, Infinity);
}

export function startAt(home: usize, point: i32): usize {
  for (let axis = 0; axis < axisCount; axis++) set<f64>(query, axis, get<f64>(axisAt(axis), point));
  covered = home;
  depth = 0;
  return home;
}

function addAxis(sofar: v128, difference: v128, scale: v128, cap: v128, metric: i32): v128 {
  const scaled = f64x2.mul(difference, scale);
  if (metric == CHEBYSHEV) return f64x2.pmax(sofar, f64x2.abs(scaled));
  return f64x2.add(sofar, f64x2.pmin(f64x2.mul(scaled, scaled), cap));
}

function distanceToBox(node: usize, metric: i32): f64 {
  const lows = lowsOf(node);
  let sum = f64x2.splat(0);
  for (let i: usize = 0; i < boxBytes; i += 16) {
    const point = v128.load(query + i);
    const nearest = f64x2.pmin(f64x2.pmax(point, v128.load(lows + i)), v128.load(lows + boxBytes + i));
    sum = inline.always(addAxis(sum, f64x2.sub(nearest, point), v128.load(scales + i), v128.load(caps + i), metric));
  }
  return metric == SQUARED ? total(sum) : f64x2.extract_lane(f64x2.pmax(sum, v128.shuffle<f64>(sum, sum, 1, 0)), 0);
}

/** The next leaf whose box is within `reach`, or 0. */
export function nextLeaf(reach: f64, metric: i32): usize {
  let node: usize = 0;
  while (!node) {
    if (depth > 0) {
      node = get<usize>(stack, --depth);
    } else {
      node = siblingOf(covered);
      if (!node) break;
      covered = parentOf(covered);
    }
    while (node) {
      if (inline.always(distanceToBox(node, metric)) > reach) node = 0;
      else if (!childOf(node)) break;
      else {
        node = inline.always(childToward(node, query));
        set<usize>(stack, depth++, siblingOf(node));
      }
    }
  }
  return node;
}

/** Fills `distances`. Of a pile it measures the first point. */
export function measureLeaf(leaf: usize, metric: i32): void {
  const size = endOf(leaf) - firstOf(leaf);
  const start = at<f64>(padding, LEAF - (size > LEAF ? 1 : size));
  for (let half = 0; half < LEAF; half += 8) {
    let a = v128.load(at<f64>(start, half));
    let b = v128.load(at<f64>(start, half), 16);
    let c = v128.load(at<f64>(start, half), 32);
    let d = v128.load(at<f64>(start, half), 48);
    for (let axis = 0; axis < axisCount; axis++) {
      const values = at<f64>(axisAt(axis), firstOf(leaf) + half);
      const point = v128.load64_splat(at<f64>(query, axis));
      const scale = v128.load64_splat(at<f64>(scales, axis));
      const cap = v128.load64_splat(at<f64>(caps, axis));
      a = inline.always(addAxis(a, f64x2.sub(v128.load(values), point), scale, cap, metric));
      b = inline.always(addAxis(b, f64x2.sub(v128.load(values, 16), point), scale, cap, metric));
      c = inline.always(addAxis(c, f64x2.sub(v128.load(values, 32), point), scale, cap, metric));
      d = inline.always(addAxis(d, f64x2.sub(v128.load(values, 48), point), scale, cap, metric));
    }
    v128.store(at<f64>(distances, half), a);
    v128.store(at<f64>(distances, half), b, 16);
    v128.store(at<f64>(distances, half), c, 32);
    v128.store(at<f64>(distances, half), d, 48);
  }
}

function fourWithin(first: i32, limit: v128): v128 {
  const address = at<f64>(distances, first);
  return v128.shuffle<i32>(f64x2.le(v128.load(address), limit), f64x2.le(v128.load(address, 16), limit), 0, 2, 4, 6);
}

/** One bit for each of `distances` that is at most `reach`, which must be finite. */
export function within(reach: f64): i32 {
  const limit = f64x2.splat(reach);
  const first = i16x8.narrow_i32x4_s(inline.always(fourWithin(0, limit)), inline.always(fourWithin(4, limit)));
  const second = i16x8.narrow_i32x4_s(inline.always(fourWithin(8, limit)), inline.always(fourWithin(12, limit)));
  return i8x16.bitmask(i8x16.narrow_i16x8_s(first, second));
}

function leastOfFour(first: i32): v128 {
  return f64x2.pmin(v128.load(at<f64>(distances, first)), v128.load(at<f64>(distances, first), 16));
}

export function leastDistance(): f64 {
  const least = f64x2.pmin(f64x2.pmin(leastOfFour(0), leastOfFour(4)), f64x2.pmin(leastOfFour(8), leastOfFour(12)));
  return f64x2.extract_lane(f64x2.pmin(least, v128.shuffle<f64>(least, least, 1, 0)), 0);
}
