import { runOptions } from '../compute/run.js';
import { type Checked, type Given, option } from '../options/option.js';
import { boolean, callback, choice, custom, either, integer, names, text } from '../options/values.js';
import type { ColumnType, Field } from '../table/column.js';

const isObject = (value: unknown): value is Record<string, unknown> => typeof value === 'object' && value !== null;

export const COLUMN_TYPES: readonly unknown[] = ['number', 'category', 'time', 'boolean'] satisfies ColumnType[];

const typesByName = custom<Readonly<Record<string, ColumnType>>>(
  'a record of number, category, time or boolean by column',
  (value) => isObject(value) && Object.values(value).every((type) => COLUMN_TYPES.includes(type)),
);

/** How a file is read. Each is needed only where the file itself leaves a doubt. */
export const readOptions = {
  format: option(
    choice('csv', 'tsv', 'parquet', 'arrow', 'json', 'jsonl', 'excel'),
    'The format of the input. By default, what its first bytes and its extension say.',
  ),
  delimiter: option(text(), 'The character between cells, or "tab". By default, whichever gives even rows.'),
  decimal: option(choice('point', 'comma'), 'The decimal mark. The other mark then groups thousands.'),
  dateOrder: option(choice('dmy', 'mdy', 'ymd'), 'The order of day, month and year in dates such as 03/04/05.'),
  encoding: option(text(), 'The encoding of text that has no byte-order mark, such as windows-1252.', 'utf-8'),
  sheet: option(either(text(), integer(1)), 'The sheet of a workbook: its name, or its position from 1.'),
  header: option(boolean(), 'Whether the first row holds names. Without one, columns are x0, x1 and so on.'),
  skipRows: option(integer(0), 'The number of lines above the header. By default, titles are recognised.'),
  footerRows: option(integer(0, 1000), 'The number of rows at the end, such as totals, that are not data.'),
  padRows: option(boolean(), 'Fill rows that have too few cells with gaps.', false),
  types: option(
    either(names(), typesByName),
    'Types of columns, each as name=type with number, category, time or boolean.',
  ),
  na: option(names(), 'The spellings of a gap besides an empty cell. By default NA, N/A, #N/A, NaN, null and ?.'),
  labelCase: option(choice('keep', 'merge'), 'What to do with labels that differ only in case.'),
  maxCells: option(
    integer(1),
    'The most cells to hold in memory. By default 500 million, or fewer if memory is short.',
  ),
};

/** What only a program gives to a reader. */
export const readContext = {
  columns: option(names(), 'Read only these columns, in this order.'),
  fields: option(
    custom<readonly Field[]>(
      'the columns of a selection',
      (value) => Array.isArray(value) && value.every((field) => isObject(field) && COLUMN_TYPES.includes(field.type)),
    ),
    'The columns that a selection recorded, so that new data is read with the same types and spellings.',
  ),
  onNote: option(callback<(note: string) => void>(), 'Called with each thing that was left out or read as a gap.'),
  ...runOptions,
};

const outputFormat = choice('csv', 'tsv', 'parquet', 'arrow', 'jsonl');

export const writeOptions = {
  format: option(outputFormat, 'The format to write. By default, what the extension says.'),
  signal: runOptions.signal,
  threads: runOptions.threads,
};

export const tableOptions = { ...readOptions, ...readContext };

export const copyOptions = {
  ...tableOptions,
  outFormat: option(outputFormat, 'The format to write. By default, what the extension says.'),
};

export type ReadOptions = Given<typeof tableOptions>;
export type WriteOptions = Given<typeof writeOptions>;
export type CopyOptions = Given<typeof copyOptions>;
export type Reading = Checked<typeof tableOptions>;
export type Format = NonNullable<Reading['format']>;
export type OutputFormat = NonNullable<WriteOptions['format']>;
