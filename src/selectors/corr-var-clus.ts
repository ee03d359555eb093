import { checkpoint } from '../compute/run.js';
import { figure, quote } from '../error.js';
import { averageLinkage, flatClusters, type Merge } from '../math/linkage.js';
import { bestFirst, exceeds } from '../math/ties.js';
import { option } from '../options/option.js';
import { boolean, integer, number } from '../options/values.js';
import { gini } from '../scorers/gini.js';
import { acceptsOf, scorerValues, scoreWith } from '../scorers/scorer.js';
import { pairwiseOf } from '../sources/pairwise.js';
import type { Study } from '../sources/study.js';
import { checkMatrixSize, varyingColumns } from './full-matrix.js';
import { defaultOverlap, overlapOptions } from './overlap.js';
import type { Decision } from './selection.js';
import { defineSelector } from './selector.js';

const MAX_COLUMNS = 15_000;

export interface ClusterMember {
  readonly feature: string;
  /** From 1, in the order of each cluster's first column. */
  readonly cluster: number;
  /** The absolute Gini, or the score by `rankBy`. */
  readonly gini: number;
  /** From 1, within the cluster. */
  readonly rank: number;
}

export interface Clustering {
  /** The clustered columns in input order. Their positions are the leaves of `linkage`. */
  readonly clusters: readonly ClusterMember[];
  /** The whole tree, by rising height. */
  readonly linkage: readonly Merge[];
  /** The height at which the tree was cut. */
  readonly cutHeight: number;
}

function toDistances(row: Float64Array, signed: boolean): void {
  for (let j = 0; j < row.length; j++) row[j] = 1 - (signed ? row[j] : Math.abs(row[j]));
}

async function cluster(study: Study, features: string[], signed: boolean, minOverlap: number): Promise<Merge[]> {
  const distances = await pairwiseOf(study.summaries).correlationMatrix(features, minOverlap);
  for (let i = 0; i < features.length; i++)
    toDistances(distances.subarray(i * features.length + i, (i + 1) * features.length), signed);
  const linkage: Merge[] = [];
  for (const merge of averageLinkage(distances, features.length)) {
    if (linkage.push(merge) % 128 === 0)
      await checkpoint(study.run, { stage: 'clusters', done: linkage.length, total: features.length - 1 });
  }
  return linkage;
}

/** Each cluster's members from the best down, with those to be kept in front. */
function rankClusters(
  features: string[],
  labels: number[],
  scores: Map<string, number>,
  keep: Set<string>,
): ClusterMember[][] {
  const members: string[][] = [];
  labels.forEach((label, j) => {
    members[label] ??= [];
    members[label].push(features[j]);
  });
  return members.map((names, label) =>
    bestFirst(names.map((name) => scores.get(name) ?? -Infinity))
      .map((i) => names[i])
      .sort((a, b) => Number(keep.has(b)) - Number(keep.has(a)))
      .map((feature, place) => ({
        feature,
        cluster: label + 1,
        gini: scores.get(feature) ?? -Infinity,
        rank: place + 1,
      })),
  );
}

function decide(members: ClusterMember[], measure: string): (Decision & ClusterMember)[] {
  const [leader] = members;
  return members.map((member) => {
    const own = `${measure} ${figure(member.gini)}`;
    if (member !== leader) {
      const reason = `cluster ${member.cluster} is represented by ${quote(leader.feature)} (${own} against ${figure(leader.gini)})`;
      return { ...member, outcome: 'dropped', reason };
    }
    const place = members.length > 1 ? `first of ${members.length}` : 'alone';
    return { ...member, outcome: 'kept', reason: `${place} in cluster ${member.cluster} (${own})` };
  });
}

/** Clusters the numeric columns by their correlations, and keeps the most predictive of each cluster. */
export const CorrVarClus = defineSelector({
  name: 'CorrVarClus',
  command: 'clusters',
  summary: 'cluster correlated columns, and keep the most predictive of each cluster',
  seeks: 'redundancy',
  options: {
    maxCorrelation: option(number(0, 1), 'Merge clusters whose mean correlation is at least this.', 0.5),
    maxClusters: option(integer(1), 'Merge on until there are no more clusters than this.'),
    signed: option(boolean(), 'Cluster on 1 − r in place of 1 − |r|, which parts a column from its negative.', false),
    rankBy: option(scorerValues(), 'Rank within clusters by this scorer. The default, the Gini, needs two classes.'),
    ...overlapOptions,
  },

  accepts: ({ rankBy }) => ({
    features: ['number'],
    target: rankBy ? ('any' as const) : ('twoClasses' as const),
    weights: acceptsOf(rankBy ?? gini).weights && 'counts',
  }),

  async select(study, { maxCorrelation, maxClusters = Infinity, signed, rankBy, minOverlap, keep }) {
    const { varying, constants } = await varyingColumns(study);
    checkMatrixSize('CorrVarClus', varying.length, MAX_COLUMNS);
    const { features: scored, scores } = await scoreWith(rankBy ?? gini, study, varying);
    const linkage = await cluster(study, varying, signed, minOverlap ?? defaultOverlap(study.size));

    const belowCut = linkage.filter(({ height }) => !exceeds(height, 1 - maxCorrelation)).length;
    const merges = linkage.slice(0, Math.max(belowCut, varying.length - maxClusters));
    const cutHeight = Math.max(1 - maxCorrelation, merges.at(-1)?.height ?? 0);
    const scoreOf = new Map(scored.map((feature, j) => [feature, scores[j]]));
    const ranked = rankClusters(varying, flatClusters(merges, varying.length), scoreOf, new Set(keep));

    const members = new Map(ranked.flat().map((member) => [member.feature, member]));
    const details: Clustering = {
      clusters: varying.map((name) => members.get(name) as ClusterMember),
      linkage,
      cutHeight,
    };
    const decisions: (Decision & Partial<ClusterMember>)[] = [
      ...constants,
      ...ranked.flatMap((group) => decide(group, rankBy ? 'score' : 'Gini')),
    ];
    const alone = `Every column is a cluster of its own at a correlation of ${maxCorrelation}. Lower \`maxCorrelation\` to merge some.`;
    return { decisions, details, notes: varying.length > 1 && merges.length === 0 ? [alone] : [] };
  },
});
