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
interface Tried extends Judged {
  readonly features: readonly string[];
}

/** A set with its features from the most important down. */
export interface Stage extends Omit<Tried, 'forest'> {
  readonly importances: ReadonlyMap<string, number>;
}

export interface Found {
  readonly chosen: Stage;
  /** The sets on the way down from all features. Each holds the next. */
  readonly path: readonly Stage[];
}

type Scored = Pick<Tried, 'features' | 'loss' | 'losses'>;

/** With more features than this, a forest alone overlooks some, and the other views have a say. */
const MANY = 16;
/** The way down ends after two sets in a row whose R² is this far below the best. */
const HOPELESS = 0.05;
/** The bounds on the R² that a smaller set may give up. */
const [LEAST_SLACK, MOST_SLACK] = [0.002, 0.01];
/** Pruning ends when this many features in a row have proved needed. */
const MAX_REFUSALS = 3;

function nextSize(size: number): number {
  if (size > 8 * MANY) return Math.ceil(size / 3);
  if (size > MANY) return Math.ceil((size * 2) / 3);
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

  async function trySet(wanted: readonly string[], leaf?: number): Promise<Tried> {
    const members = new Set(wanted);
    const features = table.names.filter((name) => members.has(name));
    return { ...(await judge(withFeatures(examples, features), randomState, run, leaf)), features };
  }

  async function ranked({ forest, features, ...judged }: Tried): Promise<Stage> {
    const values = await forest.importances(run);
    const importances = new Map(features.map((name, j) => [name, values[j]]));
    return { ...judged, features: ranking(features, values), importances };
  }

  // The features were picked on the rows that now judge them, so even the best k of p noise columns seem to lower the
  // loss, by a share that grows as ln C(p, k) / n. It is charged back, as in the extended BIC (Chen and Chen, 2008).
  const charged = ({ loss, features }: Scored): number =>
    loss * Math.exp(logChoices(table.names.length - keep.length, features.length - keep.length) / y.length);

  function isAsGood(set: Scored, best: Scored): boolean {
    const differences = set.losses.map((loss, row) => loss - best.losses[row]);
    const standardError = Math.sqrt(weightedVariance(differences, weights) / y.length);
    return charged(set) <= charged(best) + Math.min(MOST_SLACK, Math.max(LEAST_SLACK, standardError));
  }

  /** The next smaller set, by all views while the features are many and then by the forest alone. */
  async function shrink({ features, leaf }: Stage, singles: readonly Ranking[]): Promise<Stage> {
    const size = Math.max(nextSize(features.length), features.length > maxFeatures ? maxFeatures : 1, keep.length);
    let order = features;
    if (features.length > MANY) {
      const interactions = await interactionView(withFeatures(examples, features), randomState, run);
      order = interleave(features, [features, ...interactions, features, ...singles]);
    }
    return ranked(await trySet([...keep, ...free(order)].slice(0, size), leaf));
  }

  /** Importance is shared among correlated features, so a needless one can outrank a needed one. Each is tried. */
  async function prune(start: Stage, bestOnPath: Stage): Promise<Stage> {
    let [best, refusals]: [Scored, number] = [bestOnPath, 0];
    let pruned: Tried | undefined;
    for (const feature of free(start.features).reverse()) {
      const { features, leaf } = pruned ?? start;
      if (features.length === 1 || refusals === MAX_REFUSALS) break;
      const others = features.filter((name) => name !== feature);
      const without = await trySet(others, leaf);
      [pruned, refusals] = isAsGood(without, best) ? [without, 0] : [pruned, refusals + 1];
      if (charged(without) < charged(best)) best = without;
    }
    return pruned ? ranked(pruned) : start;
  }

  const singles = table.names.length > MANY ? await singleViews(examples, run) : [];
  const path: Stage[] = [];
  let best: Stage | undefined;
  for (let stage = await ranked(await trySet(table.names)); ; stage = await shrink(stage, singles)) {
    path.push(stage);
    if (stage.features.length <= maxFeatures && !(best && charged(best) < charged(stage))) best = stage;
    const bar = best ? charged(best) + HOPELESS : Infinity;
    const isHopeless = path.slice(-2).every((recent) => charged(recent) > bar);
    if (best && (isHopeless || stage.features.length <= Math.max(1, keep.length))) break;
  }
  const smallest = path.findLast((stage) => isAsGood(stage, best)) as Stage;
  return { chosen: smallest.features.length > 2 * MANY ? smallest : await prune(smallest, best), path };
}
