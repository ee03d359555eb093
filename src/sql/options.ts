import { runOptions } from '../compute/run.js';
import { readContext, readOptions } from '../formats/options.js';
import { option } from '../options/option.js';
import { custom, text } from '../options/values.js';

const { format, delimiter, decimal, header, skipRows, padRows, types, na, labelCase } = readOptions;
const { fields, onNote } = readContext;

const size = custom<string>(
  'a size such as 4GB',
  (value) => typeof value === 'string' && /^\d+(\.\d+)? ?[KMGT]i?B$/i.test(value),
  'text',
);

/** What every engine takes. A Spark table has its own types, so there `fields` changes nothing. */
const context = { fields, onNote, ...runOptions };

export const duckdbOptions = {
  memoryLimit: option(
    size,
    'The most memory for DuckDB, which spills the rest to disk. By default 128MB a core, at least 512MB.',
  ),
  format,
  delimiter,
  decimal,
  header,
  skipRows,
  padRows,
  types,
  na,
  labelCase,
  ...context,
};

export const sparkOptions = {
  ca: option(text(), "The certificate, in PEM, to trust under TLS in place of Node's own authorities."),
  ...context,
};
