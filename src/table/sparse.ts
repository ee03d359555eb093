import { counted, FeatsiftError } from '../error.js';
import type { Adapter } from './adapter.js';
import type { NumericColumn } from './column.js';
import { isList } from './from-values.js';
import { checkDenseSize } from './lists.js';
import { indexNames, positionalName } from './names.js';

/** A compressed sparse matrix with SciPy's field names. What is not stored is 0, and repeated entries add up. */
export interface SparseMatrix {
  /** Compressed by row or by column. */
  readonly format: 'csr' | 'csc';
  readonly shape: readonly [rows: number, columns: number];
  readonly data: ArrayLike<number>;
  readonly indices: ArrayLike<number>;
  readonly indptr: ArrayLike<number>;
  /** By default x0, x1 and so on. */
  readonly names?: readonly string[];
}

/** The stored entries of one column, each row at most once. */
export interface SparseColumn {
  readonly rows: Int32Array;
  readonly values: Float64Array;
}

export const isSparseMatrix = (data: unknown): data is SparseMatrix =>
  typeof (data as SparseMatrix | null)?.format === 'string' && 'indptr' in (data as object);

function check({ format, shape, data, indices, indptr, names }: SparseMatrix): void {
  const refuse = (problem: string): never => {
    throw new FeatsiftError('INVALID_DATA', `In the sparse matrix, ${problem}.`);
  };
  if (format !== 'csr' && format !== 'csc') refuse('format must be "csr" or "csc"');
  if (shape?.length !== 2 || !shape.every((size) => size >>> 0 === size)) refuse('shape must be [rows, columns]');
  if (![data, indices, indptr].every(isList) || data.length !== indices.length)
    refuse('data and indices must be arrays of one length');
  if (names && names.length !== shape[1]) refuse(`there must be ${counted(shape[1], 'name')}`);
  const [lines, length] = format === 'csr' ? shape : [shape[1], shape[0]];
  if (indptr.length !== lines + 1 || indptr[0] !== 0 || indptr[lines] !== data.length) {
    refuse(`indptr must have ${counted(lines + 1, 'entry', 'entries')}, from 0 to the length of data`);
  }
  for (let i = 0; i < lines; i++) if (!(indptr[i] <= indptr[i + 1])) refuse(`indptr falls at index ${i + 1}`);
  for (let i = 0; i < indices.length; i++) {
    if (indices[i] >>> 0 !== indices[i] || indices[i] >= length)
      refuse(`indices[${i}] is ${indices[i]}, outside the shape`);
  }
}

type Compressed = { data: Float64Array; indices: Int32Array; indptr: Int32Array };

/** The same entries compressed along the other axis, which has `length` lines, with ascending indices. */
function flip({ data, indices, indptr }: Pick<SparseMatrix, keyof Compressed>, length: number): Compressed {
  const starts = new Int32Array(length + 1);
  for (let i = 0; i < indices.length; i++) starts[indices[i] + 1]++;
  for (let j = 0; j < length; j++) starts[j + 1] += starts[j];
  const flipped = { data: new Float64Array(data.length), indices: new Int32Array(data.length), indptr: starts.slice() };
  for (let line = 0; line + 1 < indptr.length; line++) {
    for (let i = indptr[line]; i < indptr[line + 1]; i++) {
      const place = starts[indices[i]]++;
      flipped.data[place] = data[i];
      flipped.indices[place] = line;
    }
  }
  return flipped;
}

/** Adds up, in place, the entries that one column has for one row. */
function mergeRepeats({ data, indices, indptr }: Compressed): void {
  for (let j = 0, from = 0, count = 0; j + 1 < indptr.length; j++) {
    for (const end = indptr[j + 1]; from < end; from++) {
      if (count > indptr[j] && indices[count - 1] === indices[from]) data[count - 1] += data[from];
      else {
        data[count] = data[from];
        indices[count++] = indices[from];
      }
    }
    indptr[j + 1] = count;
  }
}

/** Checks a matrix, and gives its columns by name. */
export function sparseColumns(matrix: SparseMatrix): { names: readonly string[]; stored(name: string): SparseColumn } {
  check(matrix);
  const [rows, columns] = matrix.shape;
  const byColumn = flip(matrix.format === 'csr' ? matrix : flip(matrix, rows), columns);
  mergeRepeats(byColumn);
  const { data, indices, indptr } = byColumn;
  const names = matrix.names ?? Array.from({ length: columns }, (_, j) => positionalName(j));
  const position = indexNames(names);
  return {
    names,
    stored(name) {
      const j = position(name);
      return { rows: indices.subarray(indptr[j], indptr[j + 1]), values: data.subarray(indptr[j], indptr[j + 1]) };
    },
  };
}

export function densify(name: string, { rows, values }: SparseColumn, numRows: number): NumericColumn {
  const dense = new Float64Array(numRows);
  for (let i = 0; i < rows.length; i++) dense[rows[i]] = values[i];
  return { name, type: 'number', values: dense };
}

export function sparseAdapter(matrix: SparseMatrix): Adapter<SparseMatrix> {
  const { names, stored } = sparseColumns(matrix);
  const [numRows] = matrix.shape;
  return {
    numRows,
    columns() {
      checkDenseSize('The sparse matrix', numRows, names.length);
      return names.map((name) => densify(name, stored(name), numRows));
    },
    select(wanted) {
      const columns = wanted.map(stored);
      const indptr = new Int32Array(columns.length + 1);
      for (let j = 0; j < columns.length; j++) indptr[j + 1] = indptr[j] + columns[j].rows.length;
      const byColumn = {
        data: new Float64Array(indptr[columns.length]),
        indices: new Int32Array(indptr[columns.length]),
        indptr,
      };
      columns.forEach(({ rows, values }, j) => {
        byColumn.data.set(values, indptr[j]);
        byColumn.indices.set(rows, indptr[j]);
      });
      const { format } = matrix;
      return {
        format,
        shape: [numRows, wanted.length],
        names: [...wanted],
        ...(format === 'csr' ? flip(byColumn, numRows) : byColumn),
      };
    },
  };
}
