import type { Run } from '../../compute/run.js';
import { indexNames } from '../../table/names.js';
import type { Table } from '../../table/table.js';
import { FORMULA } from '../cells/cells.js';
import type { Input } from '../input.js';
import { linesOf } from '../lines/write.js';
import type { OutputFormat, Reading } from '../options.js';
import type { Output } from '../reader.js';
import { MODE } from './csv-block.task.js';
import { findDialect } from './dialect.js';
import { FILLER, joinRows, quoteCell } from './rows.js';
import { modesOf, scanBlocks } from './scan.js';

const encode = (text: string): Uint8Array => new TextEncoder().encode(text);

/** An apostrophe keeps a spreadsheet from running the text, and our reader takes it off again. */
const defused = (text: string): string => (FORMULA.test(text) ? `'${text}` : text);

export async function* write(batches: AsyncIterable<Table>, format: OutputFormat, run: Run): Output {
  const delimiter = format === 'tsv' ? '\t' : ',';
  const spell = (text: string): string => quoteCell(defused(text), delimiter);
  let total: number | undefined;
  for await (const table of batches) {
    if (total === undefined) yield encode(joinRows([table.names.map(defused)], delimiter));
    const openings = table.names.map((_, j) => (j > 0 ? delimiter : ''));
    yield* linesOf(table, { openings, ending: '\n', gap: '', spell, filler: FILLER }, run);
    total = (total ?? 0) + table.numRows;
  }
  return total ?? 0;
}

/** Copies columns from one delimited file to another, with their cells as they are. */
export async function* copy(input: Input, names: readonly string[], format: OutputFormat, options: Reading): Output {
  const dialect = await findDialect(input, options);
  const position = indexNames(dialect.names.filter((name) => name !== undefined));
  const named = [...dialect.names.keys()].filter((j) => dialect.names[j] !== undefined);
  const picks = Int32Array.from(names, (name) => named[position(name)]);
  // Semicolons stay, since they go with the decimal commas in the cells.
  const delimiter = format === 'tsv' ? '\t' : dialect.delimiter === ';' ? ';' : ',';
  yield encode(joinRows([names], delimiter));
  const work = { modes: modesOf(dialect, () => MODE.skip), copy: { picks, delimiter } };
  let total = 0;
  for await (const { content, rows } of scanBlocks<Uint8Array>(input, dialect, work, options)) {
    yield content;
    total += rows;
  }
  return total;
}
