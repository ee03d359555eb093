// The rows that one tree is grown on, and its random numbers. Both follow from the forest's seed and the tree's number
// alone, so any thread grows the same tree, and can find its rows again later.
import { array, get, increase, set } from '../lib/arrays';
import { rowCount, weights } from './training';

let forestSeed: u64 = 0;
let state: u64 = 0;
/** The size of a bootstrap sample, or 0 to take every row once. */
export let draws = 0;
/** f64[rowCount]: each row's weight times the number of times it was drawn. */
export let bagWeights: usize = 0;
/** i32[rowCount]: the `bagSize` rows in the bag in ascending order, then the rest. */
export let bagRows: usize = 0;
export let bagSize = 0;
/** i32[rowCount]: the unit that each row is drawn with, which is the row itself or its group. */
let units: usize = 0;
let unitCount = 0;
/** i32[unitCount] */
let timesDrawn: usize = 0;

export function setBagging(seed: u32, sampleSize: i32, rowUnits: usize, count: i32): void {
  forestSeed = u64(seed) << 32;
  draws = sampleSize;
  units = rowUnits;
  unitCount = count;
  timesDrawn = array<i32>(count);
  bagWeights = array<f64>(rowCount);
  bagRows = array<i32>(rowCount);
}

/** SplitMix64 (Steele, Lea and Flood, 2014). */
function nextBits(): u64 {
  state += 0x9e3779b97f4a7c15;
  let bits = (state ^ (state >> 30)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
  return bits ^ (bits >> 31);
}

export function randomBelow(limit: i32): i32 {
  return i32(((inline.always(nextBits()) >> 32) * u64(limit)) >> 32);
}

/** One step of Fisher and Yates: moves a random one of items i to count − 1 to place i. */
export function shuffleStep(items: usize, i: i32, count: i32): void {
  const j = i + inline.always(randomBelow(count - i));
  const drawn = get<i32>(items, j);
  set<i32>(items, j, get<i32>(items, i));
  set<i32>(items, i, drawn);
}

export function drawBag(tree: i32): void {
  const n = rowCount;
  state = forestSeed | u64(tree);
  state = nextBits();
  memory.fill(timesDrawn, 0, unitCount << 2);
  for (let i = 0; i < draws; i++) increase<i32>(timesDrawn, inline.always(randomBelow(unitCount)), 1);
  let inside = 0;
  for (let row = 0; row < n; row++) {
    const times = draws > 0 ? get<i32>(timesDrawn, get<i32>(units, row)) : 1;
    const drawn = times > 0;
    set<f64>(bagWeights, row, f64(times) * get<f64>(weights, row));
    set<i32>(bagRows, select(inside, n - 1 - (row - inside), drawn), row);
    inside += i32(drawn);
  }
  bagSize = inside;
}
