import { counted, FeatsiftError, quote } from '../error.js';
import { type Adapter, cellFinder, columnsFromAll } from './adapter.js';
import { type ArrowTable, arrowAdapter, isArrowTable } from './arrow.js';
import { type ColumnValues, isList } from './from-values.js';
import { positionalName } from './names.js';
import { isSparseMatrix, type SparseMatrix, sparseAdapter } from './sparse.js';

type ColumnRecord = Readonly<Record<string, ColumnValues>>;
type RowRecords = readonly object[];
type RowArrays = readonly ColumnValues[];

/** A table in a form that is not ours. */
export type Container = ColumnRecord | RowRecords | RowArrays | ArrowTable | SparseMatrix;

function columnRecord(data: ColumnRecord): Adapter<ColumnRecord> {
  const names = Object.keys(data);
  const cellsOf = (name: string): ColumnValues => {
    const cells = data[name];
    if (isList(cells)) return cells;
    throw new FeatsiftError('INVALID_DATA', `Column ${quote(name)} must be an array or a typed array.`);
  };
  return {
    columns: () => columnsFromAll(names, names.map(cellsOf)),
    select(wanted) {
      const find = cellFinder(names, cellsOf);
      return Object.fromEntries(wanted.map((name) => [name, find(name)]));
    },
  };
}

/** Rows whose values are read together, so that they are still in the cache for the next column. */
const ROW_BLOCK = 64;

/** The columns of rows that are arrays of `width` values. A column stays a `Float64Array` while it holds numbers. */
function transpose(count: number, width: number, rowAt: (row: number) => ColumnValues): ColumnValues[] {
  const numbers = Array.from({ length: width }, () => new Float64Array(count));
  const others = new Array<unknown[] | undefined>(width).fill(undefined);
  for (let from = 0; from < count; from += ROW_BLOCK) {
    const block = Array.from({ length: Math.min(ROW_BLOCK, count - from) }, (_, i) => rowAt(from + i));
    for (let j = 0; j < width; j++) {
      const column = numbers[j];
      for (let i = 0; i < block.length; i++) {
        const value = block[i][j];
        if (typeof value === 'number') column[from + i] = value;
        else {
          column[from + i] = Number.NaN;
          if (value === null || value === undefined) continue;
          others[j] ??= new Array(count);
          (others[j] as unknown[])[from + i] = value;
        }
      }
    }
  }
  return numbers.map((column, j) => {
    const cells = others[j];
    return cells ? Array.from(column, (value, row) => cells[row] ?? (Number.isNaN(value) ? null : value)) : column;
  });
}

/** Engines keep a record with more keys as a hash table, whose values are slower to list than to look up. */
const FEW_KEYS = 128;

function rowRecords(rows: readonly Record<string, unknown>[]): Adapter<RowRecords> {
  const keys = new Set<string>();
  let first: string[] | undefined;
  const regular = rows.map((row, index) => {
    if (typeof row !== 'object' || row === null || isList(row)) {
      throw new FeatsiftError('INVALID_DATA', `The row at index ${index} is not a record.`);
    }
    const own = Object.keys(row);
    if (own.length === first?.length && first.every((key, j) => key === own[j])) return true;
    first ??= own;
    for (const key of own) keys.add(key);
    return index === 0;
  });
  const names = [...keys];
  const cell = (row: Record<string, unknown>, name: string): unknown => (Object.hasOwn(row, name) ? row[name] : null);
  const valuesAt = (i: number): unknown[] =>
    regular[i] && names.length <= FEW_KEYS ? Object.values(rows[i]) : names.map((name) => cell(rows[i], name));
  return {
    numRows: rows.length,
    columns: () => columnsFromAll(names, transpose(rows.length, names.length, valuesAt)),
    select(wanted) {
      if (rows.length === 0) return [];
      const columns = wanted.map(cellFinder(names, (name) => rows.map((row) => cell(row, name))));
      return rows.map((_, i) => Object.fromEntries(wanted.map((name, j) => [name, columns[j][i]])));
    },
  };
}

function rowArrays(rows: RowArrays): Adapter<RowArrays> {
  const width = rows[0].length;
  const odd = rows.findIndex((row) => !isList(row) || row.length !== width);
  if (odd >= 0) {
    const problem = `The row at index ${odd} is not an array of ${counted(width, 'value')}, as the first is.`;
    throw new FeatsiftError('INVALID_DATA', problem);
  }
  const names = Array.from({ length: width }, (_, j) => positionalName(j));
  return {
    numRows: rows.length,
    columns: () =>
      columnsFromAll(
        names,
        transpose(rows.length, width, (i) => rows[i]),
      ),
    select(wanted) {
      const positions = new Map(names.map((name, j) => [name, j]));
      const columns = wanted.map(cellFinder(names, (name) => rows.map((row) => row[positions.get(name) as number])));
      return rows.map((_, i) => columns.map((column) => column[i]));
    },
  };
}

export function containerOf(data: Container): Adapter<Container> {
  if (Array.isArray(data)) return isList(data[0]) ? rowArrays(data) : rowRecords(data);
  if (typeof data !== 'object' || data === null || isList(data) || data instanceof Promise || data instanceof Map) {
    const problem = 'The data must be a table, a record of columns, an array of records or an array of arrays.';
    throw new FeatsiftError('INVALID_DATA', data instanceof Promise ? `${problem} Await the promise first.` : problem);
  }
  if (isArrowTable(data)) return arrowAdapter(data);
  return isSparseMatrix(data) ? sparseAdapter(data) : columnRecord(data as ColumnRecord);
}
