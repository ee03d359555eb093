import { withKernel } from '../compute/kernel.js';
import countsKernel from '../generated/counts.kernel.js';
import { binOf } from '../math/bins.js';
import { evidence } from '../math/evidence.js';
import { findCuts } from '../sources/memory/counting.js';
import { type Column, numbersOf } from '../table/column.js';
import { codeLevels } from '../table/levels.js';
import type { Table } from '../table/table.js';
import type { Examples } from './examples.js';
import { type Fold, foldsOf } from './folds.js';
import { columnLike } from './new-rows.js';

/** How a column's values are told apart: as `levels`, or by the `cuts` at which a new bin begins. */
interface Binning {
  readonly levels?: readonly (string | number)[];
  readonly cuts?: readonly number[];
}

/** One column's weight of evidence for the second of two classes. */
export interface WoeTable extends Binning {
  readonly feature: string;
  /** One for each level or bin, and last the gap's. */
  readonly weights: readonly number[];
}

export const slotCount = ({ levels, cuts = [] }: Binning): number => (levels ? levels.length : cuts.length + 1) + 1;

function binningOf(column: Column, nBins: number, weights?: Float64Array): Binning {
  const isText = column.type === 'category';
  const levels = codeLevels(column, isText ? Infinity : nBins + 1)?.labels.filter((label) => label !== null);
  if (levels && (isText || levels.length <= nBins)) return { levels };
  const values = numbersOf(column);
  const cuts = withKernel(countsKernel, (space) =>
    findCuts(space, { x: space.put(values), weights: space.put(weights), n: values.length }, nBins),
  );
  // The first cut is the least training value. A new value below it belongs in the first bin too.
  return { cuts: Array.from(cuts.subarray(1)) };
}

/** Each row's position in a table's `weights`, or −1 for a level that training did not see. */
function slotsOf(column: Column, binning: Binning): Int32Array {
  const { levels, cuts = [] } = binning;
  const gap = slotCount(binning) - 1;
  if (levels) {
    const known = new Map(levels.map((level, slot) => [level, slot]));
    const { codes, labels } = codeLevels(column);
    const slots = labels.map((label) => (label === null ? gap : (known.get(label) ?? -1)));
    return codes.map((code) => slots[code]);
  }
  const values = numbersOf(column);
  const slots = new Int32Array(values.length);
  for (let row = 0; row < slots.length; row++) slots[row] = Number.isNaN(values[row]) ? gap : binOf(values[row], cuts);
  return slots;
}

/** Folds for `learnWoe`: `count` of them, or as many as the rows or their groups allow. */
export function encodingFolds(examples: Examples, count: number, randomState: number): Fold[] {
  const units = examples.groups ? codeLevels(examples.groups).labels.length : examples.y.length;
  return foldsOf(examples, { cv: Math.max(2, Math.min(count, units)), randomState });
}

/**
 * A training column's table, and its own rows encoded from the other `folds` only. From the table itself, each row
 * would carry its own target, and a random column of many levels would seem to predict it.
 */
export function learnWoe(
  column: Column,
  { y, weights }: Examples,
  nBins: number,
  folds: readonly Fold[],
): { table: WoeTable; informationValue: number; values: Float64Array } {
  const binning = binningOf(column, nBins, weights);
  const slots = slotsOf(column, binning);
  const evidenceFrom = (rows?: Int32Array) => {
    const counts = new Float64Array(2 * slotCount(binning));
    for (let i = 0; i < (rows ?? slots).length; i++) {
      const row = rows ? rows[i] : i;
      counts[2 * slots[row] + y[row]] += weights ? weights[row] : 1;
    }
    return evidence(counts);
  };
  const values = new Float64Array(folds.length > 0 ? slots.length : 0);
  for (const { train, test } of folds) {
    const others = evidenceFrom(train).weights;
    for (let i = 0; i < test.length; i++) values[test[i]] = others[slots[test[i]]];
  }
  const whole = evidenceFrom();
  const table = { feature: column.name, ...binning, weights: whole.weights };
  return { table, informationValue: whole.informationValue, values };
}

/** Encodes a column of new rows. */
export function applyWoe(table: WoeTable, rows: Table): Float64Array {
  const { feature, levels, weights } = table;
  const isText = levels?.length === 0 ? rows.column(feature).type === 'category' : typeof levels?.[0] === 'string';
  const slots = slotsOf(columnLike(rows, feature, isText), table);
  return new Float64Array(slots).map((slot) => (slot < 0 ? 0 : weights[slot]));
}
