import { checkpoint, type Run } from '../../compute/run.js';
import { sequence } from '../../math/random.js';
import { exceeds } from '../../math/ties.js';
import type { Correlations, Pair } from '../../sources/source.js';

/** The pairs above the threshold, by left and then right column. */
async function pairsAbove(
  correlations: Correlations,
  left: number[],
  right: number[],
  threshold: number,
): Promise<Pair[]> {
  const pairs = left.length > 0 && right.length > 0 ? await correlations.above(left, right, threshold) : [];
  return pairs.filter(({ r }) => exceeds(Math.abs(r), threshold)).sort((a, b) => a.left - b.left || a.right - b.right);
}

/**
 * Goes through `count` columns in order: each that is not yet dropped stays, and drops every later one that correlates
 * with it above the threshold. The first `protectedCount` are never dropped. Gives each dropped column's pair with its
 * keeper, by the dropped column's position.
 */
export async function greedyGroups(
  correlations: Correlations,
  count: number,
  protectedCount: number,
  threshold: number,
  run: Run,
): Promise<Map<number, Pair>> {
  const dropped = new Map<number, Pair>();
  const stays = (column: number): boolean => !dropped.has(column);
  const apply = (pairs: Pair[]): void => {
    for (const pair of pairs)
      if (stays(pair.left) && stays(pair.right) && pair.right >= protectedCount) dropped.set(pair.right, pair);
  };
  let waiting = Array.from(sequence(count));
  // Pairs within a batch are wasted on a column that is then dropped, so a batch grows only while most of it stays.
  for (let size = 4; waiting.length > 0;) {
    const batch = waiting.splice(0, correlations.fixedBatch ? correlations.batch : Math.min(size, correlations.batch));
    apply(await pairsAbove(correlations, batch.slice(0, -1), batch.slice(1), threshold));
    const keepers = batch.filter(stays);
    apply(await pairsAbove(correlations, keepers, waiting, threshold));
    waiting = waiting.filter(stays);
    size = Math.max(4, Math.floor((8 * keepers.length ** 2) / batch.length));
    await checkpoint(run, { stage: 'correlations', done: count - waiting.length, total: count });
  }
  return dropped;
}

/** The columns that correlate with any other above the threshold, ascending, found without asking for all such pairs. */
export async function correlatedColumns(
  correlations: Correlations,
  count: number,
  threshold: number,
  run: Run,
): Promise<number[]> {
  const pairs = await greedyGroups(correlations, count, 0, threshold, run);
  const found = new Set([...pairs.values()].flatMap(({ left, right }) => [left, right]));
  const all = Array.from(sequence(count));
  // A keeper that dropped nothing has been held against every other keeper, but not against every dropped column.
  const [alone, dropped] = [all.filter((j) => !found.has(j)), all.filter((j) => pairs.has(j))];
  for (const { right } of await pairsAbove(correlations, dropped, alone, threshold)) found.add(right);
  for (const { left } of await pairsAbove(correlations, alone, dropped, threshold)) found.add(left);
  return all.filter((j) => found.has(j));
}
