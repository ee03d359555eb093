import { chunks, type Task, withJob } from '../../compute/job.js';
import type { Run } from '../../compute/run.js';
import kernel, { type Exports } from '../../generated/trees.kernel.js';
import script from '../../generated/trees.task.js';
import type { Examples } from '../examples.js';
import type { Trained } from '../model.js';
import { type Grove, placeThresholds, type TreeRange } from './grove.js';
import { keysOf } from './keys.js';
import type { ForestSettings } from './options.js';
import { type Plan, planForest, treeCost } from './plan.js';
import { outOfBagOutputs, predictor } from './prediction.js';
import { type Order, start } from './trees.task.js';

export interface TrainedForest extends Trained {
  /** As `outputs` for the training rows, each from the trees that did not draw it. */
  outOfBag(): Float64Array;
}

/** For each column, by how much a tree's out-of-bag loss rises when the column is permuted. */
export interface PermutationLosses {
  /** Over the trees. */
  readonly mean: Float64Array;
  readonly standardError: Float64Array;
}

/** A model that leaves no rows out takes its importances from at least this many trees that do. */
const LEAST_BAGGED_TREES = 30;
/** The kernel's memory for each row, beside the keys. */
const ROW_BYTES = 150;

const growing: Task<Plan, Order, Grove | Float64Array, Exports> = {
  kernel,
  script,
  start,
  bytes: ({ keys, y }) => keys.cells.byteLength + ROW_BYTES * y.length,
};

const rangesOf = (plan: Plan, count: number): TreeRange[] =>
  chunks(count, count * treeCost(plan)).map(([first, end]) => ({ first, end }));

/** Without `groves`, the trees are grown where they are examined, and none is kept. */
export async function permutationLosses(
  plan: Plan,
  count: number,
  run: Run,
  groves?: Grove[],
): Promise<PermutationLosses> {
  const trees = groves ?? rangesOf(plan, count);
  const results = await withJob(growing, plan, run, (job) =>
    job.map({
      stage: 'importances',
      count: trees.length,
      cost: count * (groves ? treeCost({ ...plan, featuresPerSplit: 2 }) : treeCost(plan)),
      item: (i) => ({ examine: trees[i] }),
    }),
  );
  const mean = new Float64Array(plan.keys.tops.length);
  const meanSquare = new Float64Array(mean.length);
  for (const pairs of results as Float64Array[]) {
    for (let i = 0; i < pairs.length; i += 2) {
      mean[pairs[i]] += pairs[i + 1] / count;
      meanSquare[pairs[i]] += pairs[i + 1] ** 2 / count;
    }
  }
  const standardError = meanSquare.map((square, j) => Math.sqrt(Math.max(0, square - mean[j] ** 2) / count));
  return { mean, standardError };
}

export async function trainForest(examples: Examples, settings: ForestSettings, run: Run): Promise<TrainedForest> {
  const { features } = examples;
  const count = settings.nEstimators;
  const plan = planForest(await keysOf(features, run), examples, settings);
  const ranges = rangesOf(plan, count);
  const groves = await withJob(growing, plan, run, (job) =>
    job.map({
      stage: 'trees',
      count: ranges.length,
      cost: count * treeCost(plan),
      item: (i) => ({ grow: ranges[i] }),
      keep(grove) {
        placeThresholds(grove as Grove, features.columns);
        return grove as Grove;
      },
    }),
  );
  return {
    outputs: predictor(plan, groves, features),
    outOfBag: () => outOfBagOutputs(plan, groves),
    async importances(within) {
      const losses = settings.bootstrap
        ? permutationLosses(plan, count, within, groves)
        : permutationLosses({ ...plan, draws: plan.unitCount }, Math.max(count, LEAST_BAGGED_TREES), within);
      return (await losses).mean;
    },
  };
}
