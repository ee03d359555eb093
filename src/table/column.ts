/** A `time` is milliseconds since 1970 in UTC, and a `boolean` is 0 or 1: both count as numbers in a statistic. */
export type NumericType = 'number' | 'time' | 'boolean';
export type ColumnType = NumericType | 'category';

/** A column without its cells. */
export interface Field {
  readonly name: string;
  readonly type: ColumnType;
  /** How the cells were written, where that can differ. A selection records it, to read new data alike. */
  readonly spelling?: string;
}

/** NaN and ±Infinity are gaps. */
export interface NumericColumn extends Field {
  readonly type: NumericType;
  readonly values: Float64Array;
}

/** Each code is a position in `levels`, or −1 for a gap. Levels are distinct, in no set order, and may be unused. */
export interface CategoryColumn extends Field {
  readonly type: 'category';
  readonly codes: Int32Array;
  readonly levels: readonly string[];
}

export type Column = NumericColumn | CategoryColumn;

/** One value of a column, with null for a gap. */
export type Cell = number | string | boolean | Date | null;

export const columnLength = (column: Column): number =>
  (column.type === 'category' ? column.codes : column.values).length;

export const fieldOf = ({ name, type, spelling }: Field): Field =>
  spelling === undefined ? { name, type } : { name, type, spelling };

export function cellAt(column: Column, row: number): Cell {
  if (column.type === 'category') return column.levels[column.codes[row]] ?? null;
  const value = column.values[row];
  if (!Number.isFinite(value)) return null;
  if (column.type === 'number') return value;
  return column.type === 'time' ? new Date(value) : value === 1;
}

/** The given rows of a column, in that order. */
export function takeRows<C extends Column>(column: C, rows: ArrayLike<number>): C;
export function takeRows(column: Column, rows: ArrayLike<number>): Column {
  if (column.type === 'category') {
    const codes = new Int32Array(rows.length);
    for (let i = 0; i < rows.length; i++) codes[i] = column.codes[rows[i]];
    return { ...column, codes };
  }
  const values = new Float64Array(rows.length);
  for (let i = 0; i < rows.length; i++) values[i] = column.values[rows[i]];
  return { ...column, values };
}

/** A column's numbers, or a category's codes as numbers with NaN for a gap. */
export function numbersOf(column: Column): Float64Array {
  if (column.type !== 'category') return column.values;
  const values = new Float64Array(column.codes);
  for (let i = 0; i < values.length; i++) if (values[i] < 0) values[i] = Number.NaN;
  return values;
}

function hasInfinity(values: Float64Array): boolean {
  const n = values.length;
  let i = 0;
  // A finite sum clears eight values at one test.
  for (; i + 8 <= n; i += 8) {
    const half = values[i] + values[i + 1] + (values[i + 2] + values[i + 3]);
    if (!(Math.abs(half + (values[i + 4] + values[i + 5] + (values[i + 6] + values[i + 7]))) < Infinity)) break;
  }
  for (; i < n; i++) if (Math.abs(values[i]) === Infinity) return true;
  return false;
}

/** The column with NaN as its only kind of gap. It is copied only if it holds an infinity. */
export function withoutInfinities(column: Column): Column {
  if (column.type === 'category') return column;
  const { values } = column;
  if (!hasInfinity(values)) return column;
  return { ...column, values: values.map((value) => (Number.isFinite(value) ? value : Number.NaN)) };
}
