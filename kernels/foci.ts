// Azadkia and Chatterjee's coefficient of a target on chosen columns plus each of some candidates.
// foci/target.ts and foci/columns.ts give the layout of both.
import { tallyAlone } from './foci/alone';
import { columnAt, plantTree } from './foci/columns';
import { coefficient, rowCount } from './foci/target';
import { MAX_LANES, tallyTogether } from './foci/together';
import { mark, release } from './lib/arena';
import { array, at, get, set, zeros } from './lib/arrays';
import { ids } from './lib/kd-tree';

export { allocateColumns, loadColumn } from './foci/columns';
export { loadTarget } from './foci/target';
export { allocate, mark, release } from './lib/arena';

/** Writes the coefficient with each of `candidates` to `scores`, which is f64[count]. */
export function scoreCandidates(chosen: usize, chosenCount: i32, candidates: usize, count: i32, scores: usize): void {
  const point = mark();
  const tallies = zeros<f64>(2 * count);
  const done = zeros<i32>(count / MAX_LANES + 1);
  const turns = array<i32>(rowCount);
  const beforeTrees = mark();
  if (chosenCount > 0 && count > 1) {
    plantTree(chosen, chosenCount, 0);
    for (let i = 0; i < rowCount; i++) set<i32>(turns, get<i32>(ids, i), i);
    for (let first = 0; first < count; first += MAX_LANES) {
      const lanes = min(MAX_LANES, count - first);
      set<i32>(done, first / MAX_LANES, tallyTogether(columnAt(candidates, first), lanes, at<f64>(tallies, 2 * first)));
    }
  }
  for (let i = 0; i < count; i++) {
    const tally = at<f64>(tallies, 2 * i);
    if (get<i32>(done, i / MAX_LANES) < rowCount) {
      release(beforeTrees);
      plantTree(chosen, chosenCount, columnAt(candidates, i));
      tallyAlone(turns, get<i32>(done, i / MAX_LANES), tally);
    }
    set<f64>(scores, i, coefficient(tally));
  }
  release(point);
}
