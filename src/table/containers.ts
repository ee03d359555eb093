import { counted, FeatsiftError, quote } from '../error.js';
import type { Column } from './column.js';
import { type ColumnValues, columnFromValues, isList } from './from-values.js';
import { indexNames, positionalName } from './names.js';

export type ColumnRecord = Readonly<Record<string, ColumnValues>>;
export type RowRecords = readonly object[];
export type RowArrays = readonly ColumnValues[];

/** A table in a form that is not ours. */
export type Container = ColumnRecord | RowRecords | RowArrays;

/** What featsift needs of each kind of container. */
export interface Adapter {
  readonly numRows?: number;
  columns(): Column[];
  /** The named columns in a container of the same kind, with their cells as they are. */
  select(names: readonly string[]): Container;
}

function columnRecord(data: ColumnRecord): Adapter {
  const names = Object.keys(data);
  const position = indexNames(names);
  const cells = (name: string): ColumnValues => {
    const values = data[names[position(name)]];
    if (isList(values)) return values;
    throw new FeatsiftError('INVALID_DATA', `Column ${quote(name)} must be an array or a typed array.`);
  };
  return {
    columns: () => names.map((name) => columnFromValues(name, cells(name))),
    select: (wanted) => Object.fromEntries(wanted.map((name) => [name, cells(name)])),
  };
}

function rowRecords(rows: readonly Record<string, unknown>[]): Adapter {
  const keys = new Set<string>();
  rows.forEach((row, index) => {
    if (typeof row !== 'object' || row === null || isList(row)) {
      throw new FeatsiftError('INVALID_DATA', `The row at index ${index} is not a record.`);
    }
    for (const key of Object.keys(row)) keys.add(key);
  });
  const names = [...keys];
  const cell = (row: Record<string, unknown>, name: string): unknown => (Object.hasOwn(row, name) ? row[name] : null);
  return {
    numRows: rows.length,
    columns: () =>
      names.map((name) =>
        columnFromValues(
          name,
          rows.map((row) => cell(row, name)),
        ),
      ),
    select(wanted) {
      if (rows.length > 0) wanted.forEach(indexNames(names));
      return rows.map((row) => Object.fromEntries(wanted.map((name) => [name, cell(row, name)])));
    },
  };
}

function rowArrays(rows: RowArrays): Adapter {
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
      names.map((name, j) =>
        columnFromValues(
          name,
          rows.map((row) => row[j]),
        ),
      ),
    select(wanted) {
      const positions = wanted.map(indexNames(names));
      return rows.map((row) => positions.map((j) => row[j]));
    },
  };
}

export function containerOf(data: Container): Adapter {
  if (Array.isArray(data)) return isList(data[0]) ? rowArrays(data) : rowRecords(data);
  if (typeof data === 'object' && data !== null && !isList(data) && !(data instanceof Promise)) {
    return columnRecord(data as ColumnRecord);
  }
  const problem = 'The data must be a table, a record of columns, an array of records or an array of arrays.';
  throw new FeatsiftError('INVALID_DATA', data instanceof Promise ? `${problem} Await the promise first.` : problem);
}
