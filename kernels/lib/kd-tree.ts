// Builds a k-d tree, of which there is one at a time. kd-search.ts searches it.
//
// The points are f64[axes][points], and building puts them in the order of the leaves; `ids` is i32[points] and says
// where each came from. No split parts equal values, and each keeps the order on both sides. So more than LEAF equal
// points end up in one leaf, a pile, with their ids ascending.
//
// A node is i32[6] (its first point, its end, its first child or 0, its parent or 0, its sibling, the axis of its
// split), the pivot as f64, and its box as f64[2][axes rounded up to 2].
import { allocate } from './arena';
import { array, at, get, set, zeros } from './arrays';
import { extent } from './keys';

export const LEAF = 16;
const HEADER = 32;

export let axisCount = 0;
export let ids: usize = 0;
/** f64[axes] each: a difference on an axis is multiplied by its scale, and its square is cut off at its cap. */
export let scales: usize = 0;
export let caps: usize = 0;
/** The addresses of the leaves, in the order of their points. */
export let leaves: usize = 0;
export let leafCount = 0;
/** The bytes of one side of a box. */
export let boxBytes: usize = 0;

let pointCount = 0;
let coordinates: usize = 0;
let scratch: usize = 0;

export function firstOf(node: usize): i32 {
  return load<i32>(node);
}

export function endOf(node: usize): i32 {
  return load<i32>(node, 4);
}

export function childOf(node: usize): usize {
  return load<usize>(node, 8);
}

export function parentOf(node: usize): usize {
  return load<usize>(node, 12);
}

export function siblingOf(node: usize): usize {
  return load<usize>(node, 16);
}

export function lowsOf(node: usize): usize {
  return node + HEADER;
}

/** The child on whose side of the split a point (f64[axes]) lies. */
export function childToward(node: usize, point: usize): usize {
  const first = childOf(node);
  return select<usize>(first, siblingOf(first), get<f64>(point, load<i32>(node, 20)) < load<f64>(node, 24));
}

/** How many points each measured point of a leaf stands for: a pile is measured once. */
export function multiplicity(leaf: usize): i32 {
  const size = endOf(leaf) - firstOf(leaf);
  return size > LEAF ? size : 1;
}

export function axisAt(axis: i32): usize {
  return coordinates + usize(axis) * (usize(pointCount + LEAF) << 3);
}

/** Makes room for a tree. Fill each `axisAt`, `scales` and `caps`, and then call `buildTree`. */
export function openTree(points: i32, axes: i32): void {
  pointCount = points;
  axisCount = axes;
  boxBytes = usize((axes + 1) & ~1) << 3;
  coordinates = allocate(f64(axes) * f64(points + LEAF) * 8);
  for (let axis = 0; axis < axes; axis++) memory.fill(at<f64>(axisAt(axis), points), 0, LEAF << 3);
  scales = zeros<f64>(axes + 1);
  caps = zeros<f64>(axes + 1);
  ids = array<i32>(points);
  leaves = array<usize>(points);
  scratch = array<f64>(points);
}

function medianOfThree(a: v128, b: v128, c: v128): v128 {
  return f64x2.pmax(f64x2.pmin(a, b), f64x2.pmin(f64x2.pmax(a, b), c));
}

function medianOfSpaced(values: usize, gap: usize): v128 {
  return medianOfThree(v128.load64_splat(values), v128.load64_splat(values + gap), v128.load64_splat(values + 2 * gap));
}

/** Tukey's ninther of at least nine values. */
function roughMedian(values: usize, n: i32): f64 {
  const gap = usize(n / 9) << 3;
  const first = at<f64>(values, (n - 8 * (n / 9)) >> 1);
  const a = medianOfSpaced(first, 3 * gap);
  const b = medianOfSpaced(first + gap, 3 * gap);
  return f64x2.extract_lane(medianOfThree(a, b, medianOfSpaced(first + 2 * gap, 3 * gap)), 0);
}

function nextUp(value: f64): f64 {
  return value == 0 ? f64.MIN_VALUE : reinterpret<f64>(reinterpret<i64>(value) + (value > 0 ? 1 : -1));
}

/** Moves the values whose keys are below the pivot to the front, and gives their number. */
function partition<T>(values: usize, keys: usize, n: i32, pivot: f64): i32 {
  const aside = scratch;
  let below = 0;
  for (let i = 0; i < n; i++) {
    const value = get<T>(values, i);
    const isBelow = get<f64>(keys, i) < pivot;
    set<T>(values, below, value);
    set<T>(aside, i - below, value);
    below += i32(isBelow);
  }
  memory.copy(at<T>(values, below), aside, usize(n - below) * sizeof<T>());
  return below;
}

/** Fits a node's box to its points, and gives the axis on which it is widest, or −1 if it is a single point. */
function fitBox(node: usize): i32 {
  const lows = lowsOf(node);
  let widest = -1;
  let width: f64 = -1;
  store<f64>(lows + boxBytes - 8, 0);
  store<f64>(lows + 2 * boxBytes - 8, 0);
  for (let axis = 0; axis < axisCount; axis++) {
    const range = extent(at<f64>(axisAt(axis), firstOf(node)), endOf(node) - firstOf(node));
    const low = f64x2.extract_lane(range, 0);
    const high = f64x2.extract_lane(range, 1);
    set<f64>(lows, axis, low);
    set<f64>(lows + boxBytes, axis, high);
    const side = (high - low) * get<f64>(scales, axis);
    const square = min(side * side, get<f64>(caps, axis));
    if (high > low && square > width) {
      widest = axis;
      width = square;
    }
  }
  return widest;
}

function grow(node: usize, from: i32, to: i32, parent: usize, sibling: usize): void {
  v128.store(node, i32x4(from, to, 0, i32(parent)));
  store<usize>(node, sibling, 16);
  const axis = fitBox(node);
  const n = to - from;
  if (n <= LEAF || axis < 0) {
    set<usize>(leaves, leafCount++, node);
    return;
  }
  const keys = at<f64>(axisAt(axis), from);
  const pivot = max(roughMedian(keys, n), nextUp(get<f64>(lowsOf(node), axis)));
  partition<i32>(at<i32>(ids, from), keys, n, pivot);
  for (let other = 0; other < axisCount; other++) {
    if (other != axis) partition<f64>(at<f64>(axisAt(other), from), keys, n, pivot);
  }
  const middle = from + partition<f64>(keys, keys, n, pivot);
  const size = HEADER + 2 * boxBytes;
  const child = allocate(f64(2 * size));
  store<usize>(node, child, 8);
  store<i32>(node, axis, 20);
  store<f64>(node, pivot, 24);
  grow(child, from, middle, node, child + size);
  grow(child + size, middle, to, node, child);
}

export function buildTree(): void {
  for (let i = 0; i < pointCount; i++) set<i32>(ids, i, i);
  leafCount = 0;
  grow(allocate(f64(HEADER + 2 * boxBytes)), 0, pointCount, 0, 0);
}
