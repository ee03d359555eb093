import { counted, FeatsiftError, quote } from '../error.js';
import { type ColumnValues, isList } from './from-values.js';

/** The most cells that a sparse matrix or a vector column may take up once every zero is written out. */
const MAX_DENSE_CELLS = 5e8;

/** A vector as Spark ML stores it: `type` is 1 for a dense one, and 0 for a sparse one with `size` and `indices`. */
interface SparkVector {
  readonly type: number;
  readonly size?: number | null;
  readonly indices?: ColumnValues | null;
  readonly values: ColumnValues;
}

const isSparkVector = (cell: unknown): cell is SparkVector =>
  typeof cell === 'object' && cell !== null && 'type' in cell && 'values' in cell && isList(cell.values);

export function checkDenseSize(subject: string, rows: number, columns: number): void {
  if (rows * columns <= MAX_DENSE_CELLS) return;
  const size = `${counted(rows, 'row')} by ${counted(columns, 'column')}`;
  const problem = `${subject} would have ${size} as a dense table, past the limit of ${counted(MAX_DENSE_CELLS, 'cell')}.`;
  throw new FeatsiftError(
    'LIMIT_EXCEEDED',
    `${problem} Narrow it first: a univariate scorer takes a sparse matrix as it is.`,
  );
}

function widthOf(cell: unknown): number | undefined {
  if (isList(cell)) return cell.length;
  if (!isSparkVector(cell)) return undefined;
  return cell.type === 0 ? Number(cell.size) : cell.values.length;
}

/** How the elements of a list column are marked, so that SQL can address them. */
export function listSpelling(cells: ColumnValues): 'list' | 'vector' {
  return Array.prototype.some.call(cells, isSparkVector) ? 'vector' : 'list';
}

/** The list column that a name such as `vector[3]` would have come from. */
export const listNameOf = (name: string): string | undefined => /^(.*)\[\d+\]$/s.exec(name)?.[1];

/**
 * Spreads a column of equally long lists, or of Spark's vectors, into the columns `name[0]`, `name[1]` and so on. A
 * missing list is a gap in each. Any other column comes back as it is.
 */
export function spreadLists(name: string, cells: ColumnValues): [name: string, cells: ColumnValues][] {
  let first = 0;
  while (first < cells.length && (cells[first] === null || cells[first] === undefined)) first++;
  const width = widthOf(cells[first]);
  if (width === undefined) return [[name, cells]];
  checkDenseSize(`Column ${quote(name)}`, cells.length, width);
  const numeric = !Array.isArray(cells[first]);
  const blank = (): Record<number, unknown> & ColumnValues =>
    numeric ? new Float64Array(cells.length) : new Array(cells.length).fill(0);
  const columns = Array.from({ length: width }, blank);
  const write = (j: number, row: number, value: unknown): void => {
    columns[j][row] = numeric ? Number(value ?? Number.NaN) : value;
  };
  for (let row = 0; row < cells.length; row++) {
    const cell = cells[row] ?? new Array(width).fill(null);
    const { values, indices } = isSparkVector(cell) ? cell : { values: cell as ColumnValues, indices: null };
    const sparse = isSparkVector(cell) && cell.type === 0;
    if (widthOf(cell) !== width || (sparse && Array.from(indices ?? []).some((j) => !(Number(j) in columns)))) {
      const problem = `Column ${quote(name)} holds lists of ${counted(width, 'value')}, but not at index ${row}.`;
      throw new FeatsiftError('INVALID_DATA', `${problem} Lists must be equally long to be read as features.`);
    }
    for (let i = 0; i < values.length; i++) write(sparse ? Number(indices?.[i]) : i, row, values[i]);
  }
  return columns.map((column, j) => [`${name}[${j}]`, column]);
}
