import type { Run } from '../compute/run.js';
import { weightedVariance } from '../math/vectors.js';
import { type Examples, withFeatures } from '../models/examples.js';
import { type Judged, judge } from './judge.js';
import { interactionView, interleave, type Ranking, ranking, singleViews } from './views.js';

export interface SearchSettings {
  /** Features that are in every set. */
  readonly keep: readonly string[];
  readonly maxFeatures: number;
  readonly randomState: number;
}

/** One set of features that the search judged. */
export interface Stage extends Omit<Judged, 'forest'> {
  /** From the most important down. */
  readonly features: Ranking;
  readonly importances: ReadonlyMap<string, number>;
}

export interface Found {
  readonly chosen: Stage;
  /** The sets on the way down from all features. Each holds the next. */
  readonly path: readonly Stage[];
}

/** With more features than this, a forest alone overlooks some, and the other views have a say. */
const MANY = 16;
/** Up to this many chosen features are each put to the test of being left out. */
const MAX_PRUNED = 24;
/** The bounds on the R² that a smaller set may give up. */
const [LEAST_SLACK, MOST_SLACK] = [0.002, 0.01];

function nextSize(size: number): number {
  if (size > 8 * MANY) return Math.ceil(size / 3);
  if (size > 2 * MANY) return Math.ceil(size * 0.6);
  return Math.min(size - 1, Math.round(size * 0.8));
}

/** ln of the number of ways to choose k of p, up to its peak. */
function logChoices(p: number, k: number): number {
  let total = 0;
  for (let i = 0; i < Math.min(k, p / 2); i++) total += Math.log((p - i) / (i + 1));
  return total;
}

/** Searches `examples`, which have at least one feature, for the smallest set that predicts as well as the best. */
export async function search(examples: Examples, settings: SearchSettings, run: Run): Promise<Found> {
  const { keep, maxFeatures, randomState } = settings;
  const { y, weights, features: table } = examples;
  const free = (names: readonly string[]): string[] => names.filter((name) => !keep.includes(name));

  async function stageOf(wanted: readonly string[], leaf?: number): Promise<Stage> {
    const members = new Set(wanted);
    const names = table.names.filter((name) => members.has(name));
    const { forest, ...judged } = await judge(withFeatures(examples, names), randomState, run, leaf);
    const values = await forest.importances(run);
    return {
      ...judged,
      features: ranking(names, values),
      importances: new Map(names.map((name, j) => [name, values[j]])),
    };
  }

  // The features were picked on the rows that now judge them, so the best k of p noise columns seem to lower the loss by a
  // share of about ln C(p, k) / n. That is charged back, as in the extended BIC (Chen and Chen, 2008).
  const charged = ({ loss, features }: Stage): number =>
    loss * Math.exp(logChoices(table.names.length - keep.length, features.length - keep.length) / y.length);

  function isAsGood(stage: Stage, best: Stage): boolean {
    const differences = stage.losses.map((loss, row) => loss - best.losses[row]);
    const standardError = Math.sqrt(weightedVariance(differences, weights) / y.length);
    return charged(stage) <= charged(best) + Math.min(MOST_SLACK, Math.max(LEAST_SLACK, standardError));
  }

  const singles = table.names.length > MANY ? await singleViews(examples, run) : [];
  let stage = await stageOf(table.names);
  const path = [stage];
  while (stage.features.length > Math.max(1, keep.length)) {
    const { features, leaf } = stage;
    const size = Math.max(nextSize(features.length), features.length > maxFeatures ? maxFeatures : 1, keep.length);
    let order = features;
    if (features.length > MANY) {
      const interactions = await interactionView(withFeatures(examples, features), randomState, run);
      order = interleave(features, [features, ...interactions, features, ...singles]);
    }
    stage = await stageOf([...keep, ...free(order)].slice(0, size), leaf);
    path.push(stage);
  }

  const allowed = path.filter(({ features }) => features.length <= maxFeatures);
  let best = allowed.reduce((a, b) => (charged(b) <= charged(a) ? b : a));
  let chosen = allowed.findLast((candidate) => isAsGood(candidate, best)) as Stage;
  // Importance is shared among correlated features, so one that ranks high can still be needless.
  for (const feature of chosen.features.length <= MAX_PRUNED ? free(chosen.features).reverse() : []) {
    if (chosen.features.length === 1) break;
    const without = await stageOf(
      chosen.features.filter((name) => name !== feature),
      chosen.leaf,
    );
    if (isAsGood(without, best)) chosen = without;
    if (charged(without) < charged(best)) best = without;
  }
  return { chosen, path };
}
