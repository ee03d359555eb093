import { counted, FeatsiftError, quote } from '../error.js';
import { type Cell, type Column, cellAt, columnLength, takeRows } from './column.js';
import { type Container, containerOf } from './containers.js';
import { indexNames } from './names.js';

/** Any form of table that lives in memory. */
export type TableLike = Table | Container;

/** Named columns of equal length, in a fixed order. A table never changes, and shares its columns with its parts. */
export class Table {
  readonly columns: readonly Column[];
  readonly names: readonly string[];
  readonly numRows: number;
  readonly #position: (name: string) => number;

  /** `numRows` is needed only by a table without columns. */
  constructor(columns: readonly Column[], numRows: number = columns.length > 0 ? columnLength(columns[0]) : 0) {
    const uneven = columns.find((column) => columnLength(column) !== numRows);
    if (uneven) {
      const [odd, first] = [uneven, columns[0]].map(
        (column) => `${quote(column.name)} has ${counted(columnLength(column), 'row')}`,
      );
      throw new FeatsiftError('INVALID_DATA', `Columns must be equally long, but ${first} and ${odd}.`);
    }
    this.columns = columns;
    this.names = columns.map((column) => column.name);
    this.numRows = numRows;
    this.#position = indexNames(this.names);
  }

  /** Takes a record of columns, an array of records, an array of arrays, an Arrow table or a sparse matrix. */
  static from(data: TableLike): Table {
    if (data instanceof Table) return data;
    const container = containerOf(data);
    return new Table(container.columns(), container.numRows);
  }

  column(name: string): Column {
    return this.columns[this.#position(name)];
  }

  /** The named columns, in that order. */
  select(names: readonly string[]): Table {
    return new Table(
      names.map((name) => this.column(name)),
      this.numRows,
    );
  }

  /** The given rows, in that order. */
  take(rows: ArrayLike<number>): Table {
    return new Table(
      this.columns.map((column) => takeRows(column, rows)),
      rows.length,
    );
  }

  /** One column as JavaScript values, with null for a gap. */
  values(name: string): Cell[] {
    const column = this.column(name);
    return Array.from({ length: this.numRows }, (_, row) => cellAt(column, row));
  }

  toRecords(): Record<string, Cell>[] {
    return Array.from({ length: this.numRows }, (_, row) =>
      Object.fromEntries(this.columns.map((column) => [column.name, cellAt(column, row)])),
    );
  }
}
