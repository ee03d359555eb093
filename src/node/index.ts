import { outputFormat } from '../formats/format.js';
import { LIMITS } from '../formats/limits.js';
import {
  type CopyOptions,
  copyOptions,
  type Reading,
  type ReadOptions,
  tableOptions,
  type WriteOptions,
  writeOptions,
} from '../formats/options.js';
import { readInput, readNames } from '../formats/read.js';
import { checkOptions } from '../options/option.js';
import type { Table, TableLike } from '../table/table.js';
import { availableMemory } from './memory.js';
import { pathOf, withInput } from './open.js';

export { type CopyOptions, type ReadOptions, readOptions, type WriteOptions } from '../formats/options.js';

/** A cell takes eight bytes, and as many again to work on. */
const BYTES_PER_CELL = 16;

/** Running out of memory can kill a process without a word, so a table that cannot fit is refused. */
function withinMemory(options: Reading): Reading {
  return {
    ...options,
    maxCells: options.maxCells ?? Math.min(LIMITS.cells, Math.floor(availableMemory() / BYTES_PER_CELL)),
  };
}

/** Reads CSV, TSV, Parquet, Arrow, JSON, JSON Lines or Excel, gzipped or not. "-" is standard input. */
export async function readTable(path: string | URL, options?: ReadOptions): Promise<Table> {
  const reading = withinMemory(checkOptions('readTable', tableOptions, options));
  return withInput(pathOf(path), reading.signal, (input) => readInput(input, reading));
}

/** The names that `readTable` would give, without holding the table. */
export async function columnNames(path: string | URL, options?: ReadOptions): Promise<readonly string[]> {
  const reading = withinMemory(checkOptions('columnNames', tableOptions, options));
  return withInput(pathOf(path), reading.signal, (input) => readNames(input, reading));
}

/** Writes CSV, TSV, Parquet, Arrow or JSON Lines. The old file stays whole until the new one is. */
export async function writeTable(path: string | URL, data: TableLike, options?: WriteOptions): Promise<void> {
  const { format, ...run } = checkOptions('writeTable', writeOptions, options);
  const { save, tableOutput } = await import('./save.js');
  await save(pathOf(path), tableOutput(data, outputFormat(pathOf(path), format), run), run.signal);
}

/** Streams the named columns of one file into another, or into itself, with their cells as they came. */
export async function copyColumns(
  from: string | URL,
  to: string | URL,
  names: readonly string[],
  options?: CopyOptions,
): Promise<{ rows: number }> {
  const { outFormat, ...reading } = checkOptions('copyColumns', copyOptions, options);
  const format = outputFormat(pathOf(to), outFormat);
  const { save, copyOutput } = await import('./save.js');
  const rows = await withInput(pathOf(from), reading.signal, (input) =>
    save(pathOf(to), copyOutput(input, names, format, withinMemory(reading)), reading.signal),
  );
  return { rows };
}
