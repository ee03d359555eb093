import { chunks, mapPieces, withJob } from '../../../compute/job.js';
import midranksScript from '../../../generated/midranks.task.js';
import rankKernel from '../../../generated/rank-correlation.kernel.js';
import rankScript from '../../../generated/rank-correlation.task.js';
import ranksKernel from '../../../generated/ranks.kernel.js';
import type { CorrelationMethod, Correlations, Pair } from '../../source.js';
import type { Frame } from '../frame.js';
import { type Midranks, start as startMidranks } from './midranks.task.js';
import { exactPearson, type Positions } from './pearson-pairs.js';
import { start as startRankCorrelation } from './rank-correlation.task.js';
import { buildScreen, type Screen } from './screen.js';

const ranking = { kernel: ranksKernel, script: midranksScript, start: startMidranks };
const rankCorrelating = { kernel: rankKernel, script: rankScript, start: startRankCorrelation };

/** Each pair of one of `left` and a later one of `right`. */
export const laterPairs = (left: readonly number[], right: readonly number[]): Positions[] =>
  left.flatMap((i) => right.filter((j) => i < j).map((j): Positions => [i, j]));

function exactOnRanks(
  frame: Frame,
  ranks: readonly Midranks[],
  pairs: Positions[],
  method: 'spearman' | 'kendall',
  minOverlap: number,
): Promise<Pair[]> {
  const cost = frame.cost(pairs.length, method === 'kendall' ? 5 : 3);
  const runs = chunks(pairs.length, cost).map(([from, to]) => pairs.slice(from, to));
  return withJob(rankCorrelating, { method, rows: frame.size.rows, minOverlap }, frame.run, async (job) => {
    const results = await job.map({
      count: runs.length,
      cost,
      item(i) {
        const flat = runs[i].flat();
        const places = new Map([...new Set(flat)].map((j, place) => [j, place]));
        return {
          columns: Array.from(places.keys(), (j) => ranks[j]),
          pairs: Int32Array.from(flat, (j) => places.get(j) as number),
        };
      },
      keep: (values, i) => runs[i].map(([left, right], k) => ({ left, right, r: values[k] })),
    });
    return results.flat();
  });
}

/** Screens pairs on 16-bit copies where the method allows, and computes exactly what that leaves open. */
export async function memoryCorrelations(
  frame: Frame,
  features: readonly string[],
  method: CorrelationMethod,
  minOverlap: number,
): Promise<Correlations> {
  const count = features.length;
  frame.checkCells(count);
  const numbers = (j: number): Float64Array => frame.numbers(features[j]);
  const ranks =
    method === 'pearson'
      ? []
      : await mapPieces(ranking, undefined, frame.run, {
          stage: 'ranks',
          count,
          cost: frame.cost(count, 6),
          item: numbers,
        });
  let screen: Screen | undefined;
  return {
    batch: method === 'kendall' ? 32 : 256,
    async above(left, right, threshold) {
      // Daniels' inequality, 3τ ≤ 2ρ + 1, lets Spearman's screen serve Kendall. It holds for tau-b with ties too.
      const bar = method === 'kendall' ? (3 * threshold - 1) / 2 : threshold;
      if (bar >= 0) {
        screen ??= await (method === 'pearson'
          ? buildScreen(frame, count, numbers, false, (j) => frame.moments.get(features[j]))
          : buildScreen(frame, count, (j) => ranks[j], true));
      }
      const open = screen && bar >= 0 ? await screen.open(left, right, bar) : laterPairs(left, right);
      return method === 'pearson'
        ? exactPearson(frame, numbers, open, minOverlap)
        : exactOnRanks(frame, ranks, open, method, minOverlap);
    },
    close: () => screen?.close(),
  };
}
