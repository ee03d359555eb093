import { parseOptions } from '../catalog.js';
import { type Run, runOptions } from '../compute/run.js';
import { counted, FeatsiftError, quote } from '../error.js';
import { type CopyOptions, readOptions } from '../formats/options.js';
import { columnNames, copyColumns, readTable } from '../node/index.js';
import { checkOptions, option } from '../options/option.js';
import { text } from '../options/values.js';
import { outputColumns } from '../report/output-columns.js';
import type { Selection } from '../selectors/selection.js';
import { roleOptions } from '../sources/roles.js';
import type { Data } from '../sources/source.js';
import type { Field } from '../table/column.js';
import { Table } from '../table/table.js';
import type { Flags } from './flags.js';
import { inform, note, showProgress } from './terminal.js';

const engineOptions = {
  engine: option(text(), 'Leave the table in an engine: duckdb, or Spark Connect as sc://host:port.'),
  memoryLimit: option(text(), 'The most memory that DuckDB may take, such as 4GB.'),
  threads: runOptions.threads,
};

/** The flags of every command that reads a table. */
export const inputFlags = { Reading: readOptions, Computing: engineOptions };

export const targetOptions = { target: option(text(), 'The column to predict.'), ...roleOptions };

export const FILE_HELP =
  'CSV, TSV, Parquet, Arrow, JSON or Excel, or - for standard input. On Spark, a table or SELECT.';

/** The table that a command works on, in a file or in an engine. */
export interface Input {
  readonly run: Run;
  /** What the reader had to say. */
  readonly notes: readonly string[];
  read(): Promise<Data>;
  /** Reads a second table, with the types of the first. */
  readAlso(file: string): Promise<Data>;
  /** Writes the columns that stay, with their cells as they came. */
  write(selection: Selection, path: string): Promise<void>;
}

function fileInput(file: string, reading: CopyOptions, run: Run): Input {
  const notes: string[] = [];
  const onNote = (message: string): void => {
    if (notes.includes(message)) return;
    notes.push(message);
    note(message);
  };
  const { outFormat, ...options } = { ...reading, ...run, onNote };
  let fields: readonly Field[] | undefined;
  return {
    run,
    notes,
    async read() {
      const table = await readTable(file, options);
      fields = table.columns;
      return table;
    },
    readAlso: (other) => readTable(other, { ...options, fields }),
    async write(selection, path) {
      const copying = { ...options, fields: selection.columns };
      const present = fields?.map(({ name }) => name) ?? (await columnNames(file, copying));
      const names = outputColumns(selection, present);
      await copyColumns(file, path, names, { ...copying, outFormat });
      if (path !== '-') inform(`Wrote ${counted(names.length, 'column')} to ${quote(path)}.`);
    },
  };
}

/** Runs `work` on the table that `file` and the flags name, and lets go of its engine afterwards. */
export async function withInput<T>(file: string, flags: Flags, work: (input: Input) => Promise<T>): Promise<T> {
  const { engine, memoryLimit, threads } = checkOptions('featsift', engineOptions, parseOptions(engineOptions, flags));
  const reading = parseOptions(readOptions, flags);
  const run = { threads, onProgress: showProgress };
  if (engine === undefined) {
    if (memoryLimit) throw new FeatsiftError('INVALID_OPTION', '`memoryLimit` needs `engine` duckdb.');
    return work(fileInput(file, { ...reading, outFormat: flags.outFormat as CopyOptions['outFormat'] }, run));
  }
  throw new FeatsiftError('INVALID_OPTION', 'This build has no `engine`.');
}

/**
 * Tries `work` on a table without columns. Methods check their options before they look at the data, so a wrong one
 * shows at once, and not after a long read.
 */
export async function rehearse(work: (data: Data) => Promise<unknown>): Promise<void> {
  await work(new Table([])).catch((error) => {
    if (error.code === 'INVALID_OPTION' || error.code === 'UNKNOWN_OPTION') throw error;
  });
}
