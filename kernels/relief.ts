// ReliefF and RReliefF: the differences of rows from their neighbours, summed over hits and over misses.
//
// Rows are grouped by class, and `starts` is i32[classes + 1]. A numeric target is one class with a `target` of
// f64[rows]; a neighbour is then a miss to the degree that its target differs, and a hit for the rest.
// `hits` and `misses` are f64[columns + 2]: the sums for each column, and last the sum of the weights.
import { mark, release } from './lib/arena';
import { array, at, get, increase, set, zeros } from './lib/arrays';
import { rescale, span } from './lib/rescale';
import { encodeTable, numericGaps } from './relief/coding';
import { findNeighbours, NEVER, openSearch, rows, shares } from './relief/nearest';
import { addDifferences, columnCount, rowCount } from './relief/rows';
import { boundsStride, screen } from './relief/screen';

export { allocate, mark, release } from './lib/arena';
export { loadColumn, openTable } from './relief/rows';

let starts: usize = 0;
let classCount = 0;
let target: usize = 0;
let targetRange: f64 = 0;
let neighbourCount = 0;

/** Call once, when all columns are loaded. `values` is the target, or 0 for classes. */
export function prepare(classStarts: usize, classes: i32, values: usize, k: i32): void {
  starts = classStarts;
  classCount = classes;
  target = values;
  neighbourCount = k;
  if (target) {
    rescale(target, rowCount);
    const extremes = span(target, rowCount);
    targetRange = f64x2.extract_lane(extremes, 1) - f64x2.extract_lane(extremes, 0);
  }
  encodeTable();
  openSearch(k);
}

function add(query: i32, row: i32, weight: f64, sums: usize): void {
  if (weight == 0) return;
  addDifferences(query, row, weight, sums);
  increase<f64>(sums, columnCount + 1, weight);
}

function classSize(group: i32): i32 {
  return get<i32>(starts, group + 1) - get<i32>(starts, group);
}

/** Adds the neighbours that a query of class `own` has in one class. */
function addNeighbours(query: i32, own: i32, gaps: i32, bounds: usize, group: i32, hits: usize, misses: usize): void {
  const k = min(neighbourCount, classSize(group) - i32(group == own));
  if (k == 0) return;
  const count = findNeighbours(query, gaps, bounds, get<i32>(starts, group), get<i32>(starts, group + 1), k);
  for (let i = 0; i < count; i++) {
    const row = get<i32>(rows, i);
    const share = get<f64>(shares, i);
    if (group != own) {
      add(query, row, (share * f64(classSize(group))) / f64(rowCount - classSize(own)), misses);
    } else {
      const apart = target ? abs(get<f64>(target, query) - get<f64>(target, row)) / targetRange : 0;
      add(query, row, share * (1 - apart), hits);
      add(query, row, share * apart, misses);
    }
  }
}

/** Adds the neighbours of `queries` (i32[count]) to the sums. */
export function addQueries(queries: usize, count: i32, hits: usize, misses: usize): void {
  const point = mark();
  const stride = boundsStride();
  const bounds = array<i32>(((count + 3) & ~3) * stride);
  const classes = zeros<i32>(count);
  const gaps = array<i32>(count);
  screen(queries, count, bounds);
  for (let i = 0; i < count; i++) {
    const query = get<i32>(queries, i);
    while (get<i32>(starts, get<i32>(classes, i) + 1) <= query) increase<i32>(classes, i, 1);
    set<i32>(gaps, i, numericGaps(query));
    set<i32>(bounds, i * stride + query, NEVER);
  }
  // Class by class, so that the rows of a small class stay in the cache for all queries.
  for (let group = 0; group < classCount; group++) {
    for (let i = 0; i < count; i++) {
      const line = at<i32>(bounds, i * stride);
      addNeighbours(get<i32>(queries, i), get<i32>(classes, i), get<i32>(gaps, i), line, group, hits, misses);
    }
  }
  release(point);
}
