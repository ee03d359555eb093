import type { Workspace } from '../../compute/kernel.js';
import { counted, FeatsiftError, quote } from '../../error.js';
import type { Exports } from '../../generated/counts.kernel.js';
import { cutsFromEdges, edgePositions } from '../../math/bins.js';
import type { Profile } from '../source.js';

const MAX_TABLE_CELLS = 5e7;

/** A column inside the counts kernel: the addresses of its values and of their weights, or 0 for none. */
export interface Loaded {
  readonly x: number;
  readonly weights: number;
  readonly n: number;
}

/** The distinct present values and their weights, as views, in no order. It stops at `limit` + 1 of them. */
export function tally(
  space: Workspace<Exports>,
  { x, weights, n }: Loaded,
  limit: number,
): { values: Float64Array; counts: Float64Array } {
  const room = Math.min(n, limit + 1);
  const [values, counts] = [space.allocate(Float64Array, room), space.allocate(Float64Array, room)];
  const distinct = space.kernel.tally(x, weights, n, Math.min(n, limit), values, counts);
  return { values: space.view(Float64Array, values, distinct), counts: space.view(Float64Array, counts, distinct) };
}

export function profile(space: Workspace<Exports>, column: Loaded): Profile {
  const { values, counts } = tally(space, column, Infinity);
  let count = 0;
  let modeCount = 0;
  let min = Infinity;
  let max = -Infinity;
  for (let i = 0; i < values.length; i++) {
    count += counts[i];
    if (counts[i] > modeCount) modeCount = counts[i];
    if (values[i] < min) min = values[i];
    if (values[i] > max) max = values[i];
  }
  return { count, distinct: values.length, modeCount, min, max };
}

/** The cuts of a column's bins (see `math/bins.ts`): its distinct values, if they are at most `nBins`. */
export function findCuts(space: Workspace<Exports>, column: Loaded, nBins: number): Float64Array {
  return space.scoped(() => {
    const { x, weights, n } = column;
    // Most columns that are levels have few, and a small hash table is quicker to clear.
    const few = Math.min(Math.max(nBins, n >> 4), 256);
    let { values, counts } = tally(space, column, few);
    if (values.length > few && nBins > few) ({ values, counts } = tally(space, column, nBins));
    const distinct = values.length;
    if (distinct <= nBins) return values.slice().sort();
    const ordered = distinct > few ? column : { x: values.byteOffset, weights: counts.byteOffset, n: distinct };
    const total = space.kernel.countPresent(x, weights, n);
    const edges = space.put(new Float64Array(edgePositions(total, nBins)));
    space.kernel.orderStatistics(ordered.x, ordered.weights, ordered.n, total, edges, nBins);
    return new Float64Array(cutsFromEdges(space.view(Float64Array, edges, nBins)));
  });
}

/** Refuses a table of levels by classes that would not fit in memory. */
export function checkTableSize(name: string, levels: number, classes: number): void {
  if (levels * classes <= MAX_TABLE_CELLS) return;
  const size = `${counted(levels, 'level')} by ${counted(classes, 'class', 'classes')}`;
  const advice = `The limit is ${counted(MAX_TABLE_CELLS, 'cell')}: leave the column out, or merge its levels.`;
  throw new FeatsiftError('LIMIT_EXCEEDED', `Column ${quote(name)} gives a table of ${size}. ${advice}`);
}

/** The counts of a column's bins, and last of its gaps, by class. `classes` is the address of i32[n]. */
export function crossTabulate(
  space: Workspace<Exports>,
  { x, weights, n }: Loaded,
  cuts: Float64Array,
  classes: number,
  k: number,
): Float64Array {
  return space.scoped(() => {
    const cells = (cuts.length + 2) * k;
    const [bins, counts] = [space.allocate(Int32Array, n), space.zeros(Float64Array, cells)];
    space.kernel.assignBins(x, n, space.put(cuts), cuts.length, bins);
    space.kernel.crossTabulate(bins, classes, weights, n, k, counts);
    return space.view(Float64Array, counts, cells).slice();
  });
}
