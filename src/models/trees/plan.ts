import { sequence } from '../../math/random.js';
import { mean } from '../../math/sum.js';
import { codeLevels } from '../../table/levels.js';
import type { Examples } from '../examples.js';
import { balancedWeights } from '../metrics.js';
import type { Keys } from './keys.js';
import { type ForestSettings, featuresPerSplit } from './options.js';

/** All that a thread needs to grow any tree of a forest. */
export interface Plan {
  readonly keys: Keys;
  readonly y: Float64Array;
  readonly weights: Float64Array;
  /** 0 for a numeric target. */
  readonly classCount: number;
  readonly seed: number;
  /** The unit that each row is drawn with: itself, or its group. */
  readonly units: Int32Array;
  readonly unitCount: number;
  /** The units that a tree draws, or 0 for each one once. */
  readonly draws: number;
  readonly entropy: boolean;
  readonly featuresPerSplit: number;
  readonly maxDepth: number;
  readonly minSplitWeight: number;
  readonly minLeafWeight: number;
  readonly minImpurityDecrease: number;
}

function drawCount({ bootstrap, maxSamples }: ForestSettings, unitCount: number): number {
  if (!bootstrap) return 0;
  const size = maxSamples ?? 1;
  return Math.max(1, Math.min(unitCount, Math.round(size > 1 ? size : size * unitCount)));
}

export function planForest(keys: Keys, examples: Examples, settings: ForestSettings): Plan {
  const { y, classes } = examples;
  const { minSamplesSplit, minSamplesLeaf, minImpurityDecrease } = settings;
  const n = y.length;
  const weights = settings.classWeight ? balancedWeights(examples) : (examples.weights ?? new Float64Array(n).fill(1));
  const groups = examples.groups && codeLevels(examples.groups);
  const unitCount = groups?.labels.length ?? n;
  // A weight counts as that many rows, unless weights are so small that the mean one has to stand for a row.
  const rowWeight = Math.min(1, mean(weights)) * (1 - 1e-9);
  return {
    keys,
    y,
    weights,
    classCount: classes?.length ?? 0,
    seed: settings.randomState,
    units: groups?.codes ?? sequence(n),
    unitCount,
    draws: drawCount(settings, unitCount),
    entropy: (settings.criterion ?? 'gini') !== 'gini',
    featuresPerSplit: featuresPerSplit(settings.maxFeatures, keys.tops.length),
    maxDepth: Math.min(settings.maxDepth ?? n, n),
    minSplitWeight: minSamplesSplit > 2 ? minSamplesSplit * rowWeight : 0,
    minLeafWeight: minSamplesLeaf > 1 ? minSamplesLeaf * rowWeight : 0,
    minImpurityDecrease,
  };
}

/** Roughly the milliseconds that one tree takes to grow. */
export function treeCost({ y, draws, unitCount, featuresPerSplit, maxDepth }: Plan): number {
  const rows = y.length * (draws > 0 ? 1 - Math.exp(-draws / unitCount) : 1);
  return 4e-6 * rows * (featuresPerSplit + 2) * Math.min(maxDepth, Math.log2(rows + 1));
}
