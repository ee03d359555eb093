import { counted, FeatsiftError } from '../error.js';

/** What the readers take. docs/input-files.md states the same figures. */
export const LIMITS = {
  cells: 500e6,
  columns: 1e6,
  /** Distinct texts live on the JavaScript heap, whose exhaustion cannot be caught. */
  texts: 10e6,
  rowBytes: 32 << 20,
  /** What is parsed in one piece: a JSON document, or the XML of a workbook. */
  documentBytes: 400e6,
  sheetCells: 50e6,
  /** One column of one Parquet row group, or one Arrow buffer, once decompressed. */
  pieceBytes: 2e9,
  /** Deflate reaches about 1,030 on one repeated byte; a table of nearly all zeros reaches about 300. */
  expansion: 500,
  /** Decompressed bytes that are taken whatever the expansion. */
  freeBytes: 128e6,
};

export const megabytes = (bytes: number): string => counted(bytes / 1e6, 'MB', 'MB');

export const tooLarge = (problem: string): FeatsiftError => new FeatsiftError('LIMIT_EXCEEDED', problem);

export function checkColumns(count: number): void {
  if (count <= LIMITS.columns) return;
  throw tooLarge(
    `The file has over ${counted(LIMITS.columns, 'column')}. Split it, or give a sparse matrix from code.`,
  );
}

export function checkCells(count: number, limit = LIMITS.cells): void {
  if (count <= limit) return;
  const advice = 'Leave it on disk with `engine` duckdb, or raise `maxCells` if there is memory for it.';
  throw tooLarge(`The table has more than ${counted(limit, 'cell')}. ${advice}`);
}
