import { FeatsiftError, quote } from '../error.js';
import type { Column, ColumnType } from './column.js';

/** The cells of one column: numbers, bigints, text, booleans or dates, with null, undefined or NaN for a gap. */
export type ColumnValues = ArrayLike<unknown>;

export const isList = (value: unknown): value is ColumnValues =>
  Array.isArray(value) || (ArrayBuffer.isView(value) && 'length' in value);

const isGap = (value: unknown): boolean =>
  value === null || value === undefined || (typeof value === 'number' && !Number.isFinite(value));

function typeOf(value: unknown): ColumnType | undefined {
  if (typeof value === 'number' || typeof value === 'bigint') return 'number';
  if (typeof value === 'string') return 'category';
  if (typeof value === 'boolean') return 'boolean';
  return value instanceof Date ? 'time' : undefined;
}

const KINDS = { number: 'numbers', category: 'text', boolean: 'booleans', time: 'dates' };

function misfit(name: string, type: ColumnType | undefined, value: unknown, row: number): FeatsiftError {
  const problem =
    type && typeOf(value)
      ? `holds ${KINDS[type]}, but ${quote(String(value))} at index ${row}. Give it one kind of value, and null for a gap`
      : `holds something at index ${row} that is not a number, text, a boolean or a date`;
  return new FeatsiftError('INVALID_DATA', `Column ${quote(name)} ${problem}.`);
}

export function categoriesFromValues(name: string, cells: ColumnValues): Column {
  const codes = new Int32Array(cells.length);
  const seen = new Map<string, number>();
  for (let row = 0; row < cells.length; row++) {
    const cell = cells[row];
    if (typeof cell !== 'string') {
      if (!isGap(cell)) throw misfit(name, 'category', cell, row);
      codes[row] = -1;
      continue;
    }
    let code = seen.get(cell);
    if (code === undefined) {
      code = seen.size;
      seen.set(cell, code);
    }
    codes[row] = code;
  }
  return { name, type: 'category', codes, levels: [...seen.keys()] };
}

/** Builds a column from JavaScript values, which must all be of one kind. A `Float64Array` is used in place. */
export function columnFromValues(name: string, cells: ColumnValues): Column {
  if (cells instanceof Float64Array) return { name, type: 'number', values: cells };
  if (ArrayBuffer.isView(cells) && typeof cells[0] === 'number') {
    return { name, type: 'number', values: new Float64Array(cells as ArrayLike<number>) };
  }
  let first = 0;
  while (first < cells.length && isGap(cells[first])) first++;
  const type = first < cells.length ? typeOf(cells[first]) : 'number';
  if (type === undefined) throw misfit(name, type, cells[first], first);
  if (type === 'category') return categoriesFromValues(name, cells);
  const values = new Float64Array(cells.length);
  for (let row = 0; row < cells.length; row++) {
    const cell = cells[row];
    if (typeof cell === 'number' && type === 'number') values[row] = cell;
    else if (isGap(cell)) values[row] = Number.NaN;
    else if (typeOf(cell) === type) values[row] = Number(cell);
    else throw misfit(name, type, cell, row);
  }
  return { name, type, values };
}
