import { Inflation } from '../compute/inflation.js';
import { borrow, compile } from '../compute/kernel.js';
import { checkpoint, type Run } from '../compute/run.js';
import { figure } from '../error.js';
import kernel, { type Exports } from '../generated/inverse.kernel.js';
import { option } from '../options/option.js';
import { number } from '../options/values.js';
import { pairwiseOf } from '../sources/pairwise.js';
import { checkMatrixSize, varyingColumns } from './full-matrix.js';
import { defaultOverlap, overlapOptions } from './overlap.js';
import type { Decision } from './selection.js';
import { defineSelector } from './selector.js';

const MAX_COLUMNS = 5000;
/** Factors this close are tied: an inverse is not exact to the usual 1e-12. */
const TIE = 1e-9;
/** Updates lose the digits by which the highest factor has fallen, so past this fall the inverse is built anew. */
const LONGEST_FALL = 1e5;

interface Plan {
  readonly count: number;
  /** The most columns that the rows allow to be independent. */
  readonly rank: number;
  readonly protectedCount: number;
  readonly threshold: number;
}

/** Gives each column's factor when it was dropped or at the end, and the dropped columns in order. */
async function eliminate(inflation: Inflation, { count, rank, protectedCount, threshold }: Plan, run: Run) {
  const vifs = new Array<number>(count).fill(Infinity);
  const dropped: number[] = [];
  async function build(columns: number[]): Promise<void> {
    inflation.clear();
    for (const [done, column] of columns.entries()) {
      const independent = inflation.size < rank && inflation.add(column);
      if (!independent && column >= protectedCount) dropped.push(column);
      await checkpoint(run, { stage: 'inverse', done: done + 1, total: columns.length });
    }
  }
  await build([...vifs.keys()]);
  for (let peak = 0; ; await checkpoint(run)) {
    const factors = inflation.factors();
    for (const { column, vif } of factors) vifs[column] = vif;
    const candidates = factors.filter(({ column }) => column >= protectedCount);
    const highest = candidates.reduce((most, { vif }) => Math.max(most, vif), 0);
    if (candidates.length > 0 && peak > LONGEST_FALL * highest) {
      peak = 0;
      await build(factors.map(({ column }) => column));
      continue;
    }
    const worst = candidates.findLast(({ vif }) => vif >= highest * (1 - TIE));
    if (!worst || highest < threshold * (1 - TIE)) return { vifs, dropped };
    peak = Math.max(peak, highest);
    inflation.remove(worst.column);
    dropped.push(worst.column);
  }
}

/** Drops the column with the highest variance inflation factor until all are under the threshold. */
export const VifSelector = defineSelector({
  name: 'VifSelector',
  command: 'vif',
  summary: 'drop columns that the others together explain, by variance inflation',
  seeks: 'redundancy',
  options: {
    threshold: option(number(1.001), 'Drop columns until every variance inflation factor is under this.', 10),
    ...overlapOptions,
  },
  accepts: () => ({ features: ['number'], target: 'none', weights: 'counts' }),

  async select(study, { threshold, minOverlap, keep }) {
    const { varying, constants } = await varyingColumns(study);
    checkMatrixSize('VifSelector', varying.length, MAX_COLUMNS);
    const protectedOnes = varying.filter((name) => keep?.includes(name));
    const order = [...new Set([...protectedOnes, ...varying])];
    const matrix = await pairwiseOf(study.summaries).correlationMatrix(order, minOverlap ?? defaultOverlap(study.size));
    const rank = Math.min(order.length, study.size.rows - 1);
    const { space, giveBack } = borrow<Exports>(compile(kernel));
    const plan = { count: order.length, rank, protectedCount: protectedOnes.length, threshold };
    const { vifs, dropped } = await eliminate(new Inflation(space, matrix, rank), plan, study.run).finally(giveBack);

    const steps = new Map(dropped.map((column, i) => [column, i + 1]));
    const judged = order.map((feature, j): Decision & { vif: number; step?: number } => {
      const [vif, step] = [vifs[j], steps.get(j)];
      if (step) {
        const reason =
          vif < Infinity
            ? `VIF ${figure(vif)}, the highest at step ${step}`
            : 'a linear combination of earlier columns';
        return { feature, outcome: 'dropped', reason, vif, step };
      }
      return {
        feature,
        outcome: 'kept',
        reason: `VIF ${figure(vif)}, ${vif < threshold ? `under ${threshold}` : 'but kept on request'}`,
        vif,
      };
    });
    const decisions: (Decision & { vif?: number; step?: number })[] = [...constants, ...judged];
    const none = `Every variance inflation factor is under ${threshold}. Lower \`threshold\` to drop more.`;
    return { decisions, details: {}, notes: dropped.length === 0 ? [none] : [] };
  },
});
