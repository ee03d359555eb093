import type { Run } from '../compute/run.js';
import { binOf, cutsFromEdges, edgePositions } from '../math/bins.js';
import { bestFirst } from '../math/ties.js';
import type { Examples } from '../models/examples.js';
import { chi2 } from '../scorers/chi2.js';
import { reliefF } from '../scorers/relief-f.js';
import { testByType } from '../selectors/univariate/tests.js';
import { openStudy, type Study } from '../sources/study.js';
import { identifierLimit, type TargetNeed } from '../sources/target.js';

/** Names, from the most promising down. */
export type Ranking = readonly string[];

/** A numeric target is cut into this many classes for the test on bins. */
const TARGET_BINS = 4;
const ROWS_PER_BIN = 20;
const RELIEF_ROWS = 1000;

export const ranking = (names: readonly string[], scores: ArrayLike<number>): Ranking =>
  bestFirst(scores).map((j) => names[j]);

/** In part of a table, the target can be left with one value, or with hardly two rows in a class. */
function isScorable({ y, classes }: Examples): boolean {
  const distinct = new Set(y).size;
  return distinct > 1 && (!classes || distinct <= identifierLimit(y.length));
}

function binned(y: Float64Array): Float64Array {
  const sorted = y.slice().sort();
  const edges = edgePositions(y.length, TARGET_BINS).map((position) => sorted[position]);
  // The greatest value is an edge too if all the others are the least one, so that there are always two classes.
  const cuts = cutsFromEdges(edges[0] === edges.at(-1) ? [edges[0], edges[0]] : edges);
  return y.map((value) => binOf(value, cuts));
}

/** The columns by the evidence for a trend in each alone, and by the evidence for any curve, with a gap as a level. */
export async function singleViews(examples: Examples, run: Run): Promise<Ranking[]> {
  if (!isScorable(examples)) return [];
  const { features, y, classes } = examples;
  const accepts = { features: ['number', 'category'], target: classes ? 'classes' : 'number' } as const;
  const study = await openStudy<TargetNeed>(features, y, { ...run, method: 'AutoSelector', accepts });
  const trends = (await testByType(study as Study<'any'>, 'auto')).map(({ logP }) => -logP);
  const nBins = Math.min(10, Math.max(3, Math.floor(y.length / ROWS_PER_BIN)));
  const curves = await chi2(features, classes ? y : binned(y), { ...run, nBins });
  return [
    ranking(study.features, trends),
    ranking(
      curves.features,
      curves.logPValues.map((logP) => -logP),
    ),
  ];
}

/** The columns by ReliefF, which sees those that matter only together. It sharpens as noise columns go. */
export async function interactionView(examples: Examples, randomState: number, run: Run): Promise<Ranking[]> {
  if (!isScorable(examples)) return [];
  const labelType = examples.classes ? 'categorical' : 'continuous';
  const settings = { ...run, labelType, nSamples: RELIEF_ROWS, randomState } as const;
  const { features, scores } = await reliefF(examples.features, examples.y, settings);
  return [ranking(features, scores)];
}

/** Lets the rankings take turns to name their best remaining one of `names`, so that what any one sees early comes early. */
export function interleave(names: readonly string[], rankings: readonly Ranking[]): Ranking {
  const waiting = new Set(names);
  const places = rankings.map(() => 0);
  const order: string[] = [];
  while (rankings.some((ranked, i) => places[i] < ranked.length)) {
    for (const [i, ranked] of rankings.entries()) {
      while (places[i] < ranked.length && !waiting.delete(ranked[places[i]])) places[i]++;
      if (places[i] < ranked.length) order.push(ranked[places[i]]);
    }
  }
  return [...order, ...waiting];
}
