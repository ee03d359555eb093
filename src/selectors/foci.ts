import { figure } from '../error.js';
import { best, exceeds } from '../math/ties.js';
import { option } from '../options/option.js';
import { integer, nullable, number } from '../options/values.js';
import { type Dependence, dependenceOptions, withDependence } from '../scorers/dependence.js';
import type { Column } from '../table/column.js';
import type { Decision } from './selection.js';
import { defineSelector } from './selector.js';

export interface FociFigures {
  /** How much T rose when the column was added or, for a dropped one, would have when it was last tried. */
  readonly gain: number;
  /** Its place in `order`, from 1. */
  readonly rank: number;
}

interface Search {
  readonly chosen: Column[];
  readonly scorePath: number[];
  /** The gain of each column when it was last tried. */
  readonly gains: Map<Column, number>;
}

function isConstant(column: Column): boolean {
  const cells: Float64Array | Int32Array = column.type === 'category' ? column.codes : column.values;
  return cells.every((cell) => cell === cells[0] || Object.is(cell, cells[0]));
}

async function forwardSearch(
  dependence: Dependence,
  columns: readonly Column[],
  first: readonly Column[],
  maxFeatures: number,
  minDelta: number | null,
): Promise<Search> {
  const search: Search = { chosen: [], scorePath: [], gains: new Map() };
  const { chosen, scorePath, gains } = search;
  while (chosen.length < Math.max(first.length, Math.min(maxFeatures, columns.length))) {
    const forced = first[chosen.length];
    const candidates = forced ? [forced] : columns.filter((column) => !chosen.includes(column));
    const scores = await dependence(chosen, candidates);
    const current = scorePath.at(-1) ?? 0;
    for (const [i, column] of candidates.entries()) gains.set(column, scores[i] - current);
    const top = best(scores);
    // T is on a scale of 1, so rounding is judged against that: near 0 it would pass for a gain.
    if (!forced && minDelta !== null && !exceeds(1 + scores[top], 1 + current + minDelta)) break;
    chosen.push(candidates[top]);
    scorePath.push(scores[top]);
  }
  return search;
}

/**
 * Feature ordering by conditional independence (Azadkia and Chatterjee, 2021): adds the column on which, together with
 * those chosen, the target depends most, in any way at all, until none adds to that.
 */
export const FOCISelector = defineSelector({
  name: 'FOCISelector',
  command: 'foci',
  summary: 'add columns while the dependence of the target on them grows, with no model',
  seeks: 'relevance',
  options: {
    maxFeatures: option(integer(1), 'Stop at this many columns.'),
    minDelta: option(nullable(number()), 'Stop when the score gains no more than this. With null, never.', 0),
    ...dependenceOptions,
  },
  accepts: () => ({ features: ['number', 'category'], target: 'any', weights: 'repeat' }) as const,

  async select(study, { maxFeatures = Infinity, minDelta, standardize, keep = [] }) {
    const { features, target } = await study.rows();
    const columns = features.columns.filter((column) => !isConstant(column));
    const first = [...new Set(keep)].flatMap((name) => columns.filter((column) => column.name === name));
    const { chosen, scorePath, gains } = await withDependence(target as Column, standardize, study.run, (dependence) =>
      forwardSearch(dependence, columns, first, maxFeatures, minDelta),
    );

    const varying = new Set(columns);
    const decisions = features.columns.map((column): Decision & Partial<FociFigures> => {
      const [feature, step, gain] = [column.name, chosen.indexOf(column), gains.get(column)];
      if (step >= 0) {
        const how = step < first.length ? 'kept on request' : 'chosen';
        const change = `T from ${figure(scorePath[step - 1] ?? 0)} to ${figure(scorePath[step])}`;
        return {
          feature,
          outcome: 'kept',
          reason: `${how} at step ${step + 1}, taking ${change}`,
          gain,
          rank: step + 1,
        };
      }
      if (!varying.has(column)) return { feature, outcome: 'dropped', reason: 'constant' };
      const reason =
        chosen.length >= maxFeatures
          ? `not among the first ${maxFeatures} chosen`
          : `adding it would change T by ${figure(gain as number)}, which is not above ${minDelta}`;
      return { feature, outcome: 'dropped', reason, gain };
    });
    const none = `No column raises T by more than ${minDelta} on its own. Set \`minDelta\` to null, with \`maxFeatures\`, to search on.`;
    return {
      decisions,
      details: { order: chosen.map(({ name }) => name), scorePath },
      notes: chosen.length === 0 && columns.length > 0 ? [none] : [],
    };
  },
});
