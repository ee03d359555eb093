import { parseOptions } from '../catalog.js';
import { type Run, runOptions } from '../compute/run.js';
import { counted, FeatsiftError, quote } from '../error.js';
import { type OutputFormat, type ReadOptions, readOptions } from '../formats/options.js';
import { columnNames, copyColumns, readTable } from '../node/index.js';
import { checkOptions, option } from '../options/option.js';
import { text } from '../options/values.js';
import { outputColumns } from '../report/output-columns.js';
import type { Selection } from '../selectors/selection.js';
import { roleOptions } from '../sources/roles.js';
import type { Data } from '../sources/source.js';
import type { SqlSource } from '../sql/index.js';
import { duckdbOptions, sparkOptions } from '../sql/options.js';
import { type Field, fieldOf } from '../table/column.js';
import { Table } from '../table/table.js';
import type { Flags } from './flags.js';
import { inform, note, showProgress } from './terminal.js';

const engineOptions = {
  engine: option(text(), 'Leave the table in an engine: duckdb, or Spark Connect as sc://host:port.'),
  memoryLimit: duckdbOptions.memoryLimit,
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
  read(): Promise<Data>;
  /** Reads a second table, with the types of the first. */
  readAlso(file: string): Promise<Data>;
  /** Writes the columns that stay, with their cells as they came. */
  write(selection: Selection, path: string): Promise<void>;
}

function wrote(names: readonly string[], path: string): void {
  if (path !== '-') inform(`Wrote ${counted(names.length, 'column')} to ${quote(path)}.`);
}

function fileInput(file: string, options: ReadOptions, run: Run, outFormat?: OutputFormat): Input {
  let table: Table | undefined;
  return {
    run,
    read: async () => (table = await readTable(file, { ...options, ...run })),
    readAlso: (other) => readTable(other, { ...options, ...run, fields: table?.columns.map(fieldOf) }),
    async write(selection, path) {
      const reading = { ...options, ...run, fields: selection.columns };
      const names = outputColumns(selection, table?.names ?? (await columnNames(file, reading)));
      await copyColumns(file, path, names, { ...reading, outFormat });
      wrote(names, path);
    },
  };
}

type Opener = (table: string, fields?: readonly Field[]) => Promise<SqlSource>;

function engineInput(file: string, open: Opener, run: Run, format?: OutputFormat): Input {
  let source: SqlSource | undefined;
  return {
    run,
    read: async () => (source = await open(file)),
    readAlso: (other) => open(other, source?.fields),
    async write(selection, path) {
      source ??= await open(file, selection.columns);
      const present = source.fields.map(({ name }) => name);
      const names = outputColumns(selection, present);
      await source.select(names).write(path, { format, signal: run.signal });
      wrote(names, path);
    },
  };
}

/** Work in an engine would outlive the process, so the first Ctrl-C cancels it there. A second ends the process. */
function interruption(): AbortSignal {
  const controller = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => controller.abort());
  return controller.signal;
}

/**
 * Runs `work` on the table that `file` and the flags name, and lets go of its engine afterwards. `notes` fills with
 * what the reader says.
 */
export async function withInput(
  file: string,
  flags: Flags,
  work: (input: Input, notes: readonly string[]) => Promise<void>,
): Promise<void> {
  const { engine, memoryLimit, threads } = checkOptions('featsift', engineOptions, parseOptions(engineOptions, flags));
  if (memoryLimit && engine !== 'duckdb')
    throw new FeatsiftError('INVALID_OPTION', '`memoryLimit` needs `engine` duckdb.');
  const notes: string[] = [];
  const onNote = (message: string): void => {
    if (notes.includes(message)) return;
    notes.push(message);
    note(message);
  };
  const options = { ...parseOptions(readOptions, flags), onNote };
  const format = flags.outFormat as OutputFormat | undefined;
  const run = { threads, onProgress: showProgress, signal: engine === undefined ? undefined : interruption() };
  if (engine === undefined) return work(fileInput(file, options, run, format), notes);

  const refused = Object.keys(options).find((name) => !(name in (engine === 'duckdb' ? duckdbOptions : sparkOptions)));
  if (refused) throw new FeatsiftError('INVALID_OPTION', `This \`engine\` cannot honour \`${refused}\`.`);
  const { openEngine } = await import('../sql/index.js');
  const opened: SqlSource[] = [];
  const open: Opener = async (table, fields) => {
    opened.unshift(
      await openEngine(engine, table, { ...options, ...run, fields, ...(memoryLimit && { memoryLimit }) }),
    );
    return opened[0];
  };
  try {
    await work(engineInput(file, open, run, format), notes);
  } finally {
    await Promise.all(opened.map((source) => source.close()));
  }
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
