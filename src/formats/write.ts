import { checkpoint, type Run, runOf } from '../compute/run.js';
import { explainMemory, FeatsiftError } from '../error.js';
import { type Field, fieldOf } from '../table/column.js';
import { indexNames, unknownColumn } from '../table/names.js';
import { Table, type TableLike } from '../table/table.js';
import { givenTypes } from './cells/rules.js';
import type { Input } from './input.js';
import type { Format, OutputFormat, Reading } from './options.js';
import { type Opened, open } from './read.js';
import type { Output } from './reader.js';
import { gapColumn } from './stack.js';

type Writer = { write(batches: AsyncIterable<Table>, format: OutputFormat, run: Run): Output };
type Copier = { copy(input: Input, names: readonly string[], format: OutputFormat, options: Reading): Output };

const WRITERS: Record<OutputFormat, () => Promise<Writer>> = {
  csv: () => import('./csv/write.js'),
  tsv: () => import('./csv/write.js'),
  parquet: () => import('./parquet/write.js'),
  arrow: () => import('./arrow/write.js'),
  jsonl: () => import('./json/write.js'),
};

/** Between files of one kind, cells pass through without being read as values. */
const COPIERS: Partial<Record<Format, () => Promise<Copier>>> = {
  csv: () => import('./csv/write.js'),
  parquet: () => import('./parquet/copy.js'),
  arrow: () => import('./arrow/write.js'),
};

const kindOf = (format: Format): Format => (format === 'tsv' ? 'csv' : format);

function checkNames(names: readonly string[]): void {
  if (names.length === 0) throw new FeatsiftError('INVALID_DATA', 'There are no columns to write.');
  indexNames(names);
}

export async function* tableOutput(data: TableLike, format: OutputFormat, run: Run): Output {
  const table = Table.from(data);
  checkNames(table.names);
  const { write } = await WRITERS[format]();
  async function* whole(): AsyncGenerator<Table> {
    yield table;
  }
  return yield* write(whole(), format, run);
}

/** The type of each name. Those that no selection recorded take a first reading of their columns. */
async function fieldsOf({ input, reader, options }: Opened, names: readonly string[]): Promise<Field[]> {
  const known = new Map(options.fields?.map((field) => [field.name, field]));
  const columns = names.filter((name) => !known.has(name));
  if (columns.length > 0)
    for (const column of (await reader.read(input, { ...options, columns })).columns)
      known.set(column.name, fieldOf(column));
  const types = givenTypes(options);
  return names.map((name) => ({ ...(known.get(name) as Field), ...(types.has(name) && { type: types.get(name) }) }));
}

async function* typedBatches(opened: Opened, names: readonly string[]): AsyncGenerator<Table> {
  const { input, reader, options } = opened;
  if (!reader.batches) return yield reader.read(input, { ...options, columns: names });
  const fields = await fieldsOf(opened, names);
  const unseen = new Set(names);
  let any = false;
  // A note on one batch would come again for every other.
  const noted = new Set<string>();
  const onNote = (note: string): void => {
    const subject = /^Column ".*?" /.exec(note)?.[0] ?? note;
    if (!noted.has(subject)) options.onNote?.(note);
    noted.add(subject);
  };
  for await (const table of reader.batches(input, { ...options, fields, columns: names, onNote })) {
    any = true;
    const present = new Set(table.names);
    for (const name of present) unseen.delete(name);
    yield new Table(
      fields.map((field) => (present.has(field.name) ? table.column(field.name) : gapColumn(field, table.numRows))),
    );
  }
  if (!any) yield reader.read(input, { ...options, fields, columns: names });
  else for (const name of unseen) throw unknownColumn(name, await (reader.names?.(input, options) ?? []));
}

/** The named columns of a file in another format or the same, with bounded memory where the formats allow it. */
export async function* copyOutput(file: Input, names: readonly string[], format: OutputFormat, given: Reading): Output {
  checkNames(names);
  try {
    const opened = await open(file, given);
    const copier = kindOf(opened.options.format) === kindOf(format) && COPIERS[kindOf(format)];
    if (copier) return yield* (await copier()).copy(opened.input, names, format, opened.options);
    return yield* (await WRITERS[format]()).write(typedBatches(opened, names), format, runOf(given));
  } catch (error) {
    throw explainMemory(error);
  }
}

/** Hands each piece of an output to `put`, and gives the number of rows. */
export async function pour(output: Output, put: (bytes: Uint8Array) => unknown, signal?: AbortSignal): Promise<number> {
  try {
    for (;;) {
      await checkpoint({ signal });
      const { done, value } = await output.next();
      if (done) return value;
      await put(value);
    }
  } finally {
    await output.return(0);
  }
}
