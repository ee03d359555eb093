// Text files with a line for each row.
import { Job } from '../../compute/job.js';
import type { Run } from '../../compute/run.js';
import script from '../../generated/lines.task.js';
import type { Column } from '../../table/column.js';
import type { Table } from '../../table/table.js';
import { isBlank } from '../cells/header.js';
import { type Fetched, inWaves } from '../waves.js';
import { type Layout, type Slice, start } from './lines.task.js';

export interface Spelling extends Layout {
  /** How a label or an ISO 8601 date stands in the file. */
  spell(text: string): string;
  /** The first cell of a row that would otherwise be blank. */
  readonly filler?: string;
}

const DAY = 86_400_000;
const CELLS_PER_SLICE = 30_000;
/** Text is ready, and costs as much to send to a worker as to put in place. */
const NUMBERS_PER_MS = 6000;

/** Gives the function that spells a row's cell. */
function speller(column: Column, { gap, spell }: Spelling): (row: number) => string {
  if (column.type === 'category') {
    const levels = column.levels.map(spell);
    return (row) => levels[column.codes[row]] ?? gap;
  }
  const { type, values } = column;
  const daysOnly = type === 'time' && values.every((time) => !(Math.abs(time % DAY) > 0));
  return (row) => {
    const value = values[row];
    if (!Number.isFinite(value)) return gap;
    if (type !== 'time') return String(type === 'boolean' ? value === 1 : value);
    const text = new Date(value).toISOString();
    return spell(daysOnly ? text.slice(0, text.indexOf('T')) : text);
  };
}

const isBlankAt = (column: Column, row: number): boolean =>
  column.type === 'category' ? isBlank(column.levels[column.codes[row]] ?? '') : !Number.isFinite(column.values[row]);

async function* slicesOf({ numRows, columns }: Table, spelling: Spelling): AsyncGenerator<Fetched<Slice>> {
  const spellers = columns.map((column) => speller(column, spelling));
  const { filler } = spelling;
  const numeric = columns.filter(({ type }) => type === 'number').length;
  const step = Math.max(16, Math.ceil(CELLS_PER_SLICE / columns.length));
  for (let from = 0; from < numRows; from += step) {
    const rows: number[] = [];
    for (let row = from; row < Math.min(numRows, from + step); row++) rows.push(row);
    const item = columns.map((column, j) =>
      column.type === 'number' ? column.values.subarray(from, from + step) : rows.map(spellers[j]),
    );
    const isEmpty = (row: number): boolean => columns.every((column) => isBlankAt(column, row));
    if (filler && rows.some(isEmpty)) item[0] = rows.map((row) => (isEmpty(row) ? filler : spellers[0](row)));
    yield { item, cost: (rows.length * numeric) / NUMBERS_PER_MS };
  }
}

/** The rows of a table as UTF-8, put together on as many threads as pay. */
export async function* linesOf(table: Table, spelling: Spelling, run: Run): AsyncGenerator<Uint8Array> {
  const { openings, ending, gap } = spelling;
  const job = new Job({ start, script }, { openings, ending, gap }, run);
  for await (const [, bytes] of inWaves(job, slicesOf(table, spelling))) yield bytes;
}
