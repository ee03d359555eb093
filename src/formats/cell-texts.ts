import type { Column } from '../table/column.js';
import type { Table } from '../table/table.js';

const DAY = 86_400_000;
const CELLS_PER_SLICE = 50_000;

/** Gives the function that spells a row's cell for a text file. `spellText` gets labels and ISO 8601 dates. */
export function cellTexts(column: Column, gap: string, spellText: (text: string) => string): (row: number) => string {
  if (column.type === 'category') {
    const levels = column.levels.map(spellText);
    return (row) => levels[column.codes[row]] ?? gap;
  }
  const { type, values } = column;
  const daysOnly = type === 'time' && values.every((time) => !(Math.abs(time % DAY) > 0));
  return (row) => {
    const value = values[row];
    if (!Number.isFinite(value)) return gap;
    if (type !== 'time') return String(type === 'boolean' ? value === 1 : value);
    const text = new Date(value).toISOString();
    return spellText(daysOnly ? text.slice(0, text.indexOf('T')) : text);
  };
}

/** The rows of a table in runs that are small enough to hold as text. */
export function* slicesOf({ numRows, columns }: Table): Generator<number[]> {
  const step = Math.ceil(CELLS_PER_SLICE / Math.max(1, columns.length));
  for (let from = 0; from < numRows; from += step) {
    yield Array.from({ length: Math.min(step, numRows - from) }, (_, i) => from + i);
  }
}
