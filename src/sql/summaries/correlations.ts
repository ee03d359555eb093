import { pearson } from '../../math/moments.js';
import type { Correlations, Pair } from '../../sources/source.js';
import { chunks } from '../engine.js';
import { type PairSummary, summarizePairs, type Varying, varyingColumns } from './pairs.js';
import { rankColumns, rankedAfresh } from './ranks.js';
import type { Scan } from './scan.js';

/** Covers the rounding in a bound, and in a caller's test for ties. */
const SLACK = 1e-9;

/** From the summaries of some pairs, the r of at least those that are above `threshold`. */
type Resolve = (summaries: PairSummary[], threshold: number) => Promise<Pair[]>;

const pairOf = ({ left, right, comoments }: PairSummary): Pair => ({
  left: left.position,
  right: right.position,
  r: pearson(comoments),
});

async function correlate(scan: Scan, features: readonly string[], minOverlap: number, resolve: Resolve) {
  const columns = await varyingColumns(scan, features);
  const varying = (positions: readonly number[]): Varying[] => positions.flatMap((i) => columns[i] ?? []);
  return async (left: readonly number[], right: readonly number[], threshold: number): Promise<Pair[]> => {
    const found = new Map<number, Pair>();
    const add = (pair: Pair): unknown => found.set(pair.left * features.length + pair.right, pair);
    if (threshold < 0) for (const i of left) for (const k of right) if (i < k) add({ left: i, right: k, r: 0 });
    await summarizePairs(scan, varying(left), varying(right), async (summaries) => {
      const overlapping = summaries.filter(({ comoments }) => comoments.count >= minOverlap);
      for (const pair of await resolve(overlapping, threshold)) if (Math.abs(pair.r) > threshold - SLACK) add(pair);
    });
    return [...found.values()];
  };
}

export async function pearsonCorrelations(
  scan: Scan,
  features: readonly string[],
  minOverlap: number,
): Promise<Correlations> {
  const above = await correlate(scan, features, minOverlap, async (summaries) => summaries.map(pairOf));
  return { batch: scan.dialect.width, fixedBatch: true, above, close() {} };
}

/**
 * The greatest angle between a pair's fresh ranks and its columns' own. Leaving out rows of weight d moves each centred
 * rank by at most d/2, which turns the vector of ranks by at most asin(d/2 over their standard deviation).
 */
function rankDrift({ left, right, comoments: { count, xx, yy } }: PairSummary): number {
  const angle = (lost: number, squares: number): number =>
    lost > 0 ? Math.asin(Math.min(1, lost / 2 / Math.sqrt(squares / count))) : 0;
  return angle(left.count - count, xx) + angle(right.count - count, yy);
}

/** Ranks each column once. Only a pair with gaps whose r could reach the threshold is ranked afresh. */
export async function spearmanCorrelations(
  scan: Scan,
  features: readonly string[],
  minOverlap: number,
): Promise<Correlations> {
  const { ranked, discard } = await rankColumns(scan, features);
  const resolve: Resolve = async (summaries, threshold) => {
    const pairs = summaries.filter((summary) => rankDrift(summary) === 0).map(pairOf);
    const open = summaries.filter((summary) => {
      const [angle, drift] = [Math.acos(Math.abs(pearson(summary.comoments))), rankDrift(summary)];
      return drift > 0 && Math.cos(Math.max(0, angle - drift)) > threshold - SLACK;
    });
    for (const some of chunks(open, await ranked.sortWidth())) {
      const fresh = await rankedAfresh(
        ranked,
        some.map(({ left, right }) => [left.name, right.name]),
      );
      pairs.push(...some.map((summary, i) => pairOf({ ...summary, comoments: fresh[i] })));
    }
    return pairs;
  };
  try {
    return {
      batch: scan.dialect.width,
      fixedBatch: true,
      above: await correlate(ranked, features, minOverlap, resolve),
      close: discard,
    };
  } catch (error) {
    await Promise.allSettled([discard()]);
    throw error;
  }
}

export async function correlationMatrix(
  scan: Scan,
  features: readonly string[],
  minOverlap: number,
): Promise<Float64Array> {
  const p = features.length;
  const matrix = new Float64Array(p * p);
  for (let i = 0; i < p; i++) matrix[i * p + i] = 1;
  const columns = (await varyingColumns(scan, features)).filter((column) => column !== undefined);
  await summarizePairs(scan, columns, columns, (summaries) => {
    for (const { left, right, r } of summaries.filter(({ comoments }) => comoments.count >= minOverlap).map(pairOf)) {
      matrix[left * p + right] = r;
      matrix[right * p + left] = r;
    }
  });
  return matrix;
}
