import { withJob } from '../compute/job.js';
import { coreCount } from '../compute/pool.js';
import type { Run } from '../compute/run.js';
import script from '../generated/dependence.task.js';
import kernel from '../generated/foci.kernel.js';
import { option } from '../options/option.js';
import { boolean } from '../options/values.js';
import type { Column } from '../table/column.js';
import { type Cells, start } from './dependence.task.js';

export const dependenceOptions = {
  standardize: option(boolean(), 'Divide each numeric column by its standard deviation before taking distances.', true),
};

/** Azadkia and Chatterjee's T of the target on the `chosen` columns together with each of `candidates` in turn. */
export type Dependence = (chosen: readonly Column[], candidates: readonly Column[]) => Promise<number[]>;

/** The kernel takes this many candidates in one walk. */
const LANES = 16;
/** An item has at least about this many cells, to be worth a message, and at most that many, to bound memory. */
const [FEW_CELLS, MANY_CELLS] = [3e4, 1e6];

const cellsOf = (column: Column): Cells => (column.type === 'category' ? column.codes : column.values);

/** Candidates in one item: as many as share the work well, in a number of items that the threads divide evenly. */
function itemSize(candidates: number, rows: number, threads: number): number {
  const most = Math.max(1, Math.min(LANES * Math.ceil(FEW_CELLS / LANES / rows), Math.floor(MANY_CELLS / rows)));
  const rounds = Math.ceil(candidates / (most * threads));
  return Math.min(most, Math.max(Math.ceil(candidates / (rounds * threads)), Math.ceil(FEW_CELLS / rows)));
}

/** Runs `work` with the coefficient for one target. Text is taken as unordered labels. */
export function withDependence<T>(
  target: Column,
  standardize: boolean,
  run: Run,
  work: (dependence: Dependence) => Promise<T>,
): Promise<T> {
  const shared = { target: cellsOf(target), standardize };
  const rows = shared.target.length;
  const task = { kernel, script, start, bytes: () => 150 * rows };
  return withJob(task, shared, run, (job) =>
    work(async (chosen, candidates) => {
      const size = itemSize(candidates.length, rows, run.threads ?? coreCount());
      const scores = await job.map({
        stage: 'neighbours',
        count: Math.ceil(candidates.length / size),
        cost: 1e-4 * rows * candidates.length,
        item: (i) => ({
          chosen: chosen.map(cellsOf),
          candidates: candidates.slice(i * size, (i + 1) * size).map(cellsOf),
        }),
      });
      return scores.flat();
    }),
  );
}
