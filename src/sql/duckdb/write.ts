import { FeatsiftError, quote } from '../../error.js';
import { caseTwins } from '../../formats/cells/labels.js';
import { outputFormat } from '../../formats/format.js';
import type { WriteOptions } from '../../formats/options.js';
import { replacePath } from '../../node/replace.js';
import { SYNTAX } from '../../table/sql-syntax.js';
import type { SqlColumn } from '../columns.js';
import type { Engine } from '../engine.js';
import type { View } from './view.js';

const { name: quoted, text } = SYNTAX.duckdb;

/** The header goes in as a row of cells, which DuckDB does not rename. */
function asText(columns: readonly SqlColumn[], view: View): string {
  const cells = columns.map(({ cell }) => `CAST(${cell} AS VARCHAR)`);
  const header = columns.map(({ name }) => text(name));
  return `SELECT ${header.join(', ')} UNION ALL SELECT ${cells.join(', ')} FROM ${view.spelt ?? view.from}`;
}

function asTyped(columns: readonly SqlColumn[], view: View): string {
  const names = columns.map(({ name }) => name);
  const renamed = caseTwins(names) ?? names.filter((name) => name === '');
  if (renamed.length > 0) {
    const problem = `DuckDB can write ${renamed.map(quote).join(' beside ')} as a name only to CSV and TSV.`;
    throw new FeatsiftError('INVALID_DATA', `${problem} Choose one of those, or rename the column.`);
  }
  const from = view.narrowed?.(new Set(columns.map(({ cell }) => cell))) ?? view.from;
  return `SELECT ${columns.map(({ cell, name }) => `${cell} AS ${quoted(name)}`).join(', ')} FROM ${from}`;
}

const WRITERS = {
  csv: [asText, 'FORMAT csv, HEADER false'],
  tsv: [asText, "FORMAT csv, HEADER false, DELIMITER '\t'"],
  parquet: [asTyped, 'FORMAT parquet'],
  jsonl: [asTyped, 'FORMAT json'],
} as const;

export async function writeColumns(
  engine: Engine,
  view: View,
  columns: readonly SqlColumn[],
  path: string,
  { format: given, signal }: WriteOptions,
): Promise<void> {
  const format = outputFormat(path, given);
  if (format === 'arrow' || path === '-') {
    throw new FeatsiftError(
      'INVALID_OPTION',
      'DuckDB writes a file whose name ends in .parquet, .csv, .tsv or .jsonl.',
    );
  }
  const [select, settings] = WRITERS[format];
  const compression = /\.gz$/i.test(path) ? ', COMPRESSION gzip' : '';
  const statement = (file: string): string =>
    `COPY (${select(columns, view)}) TO ${text(file)} (${settings}${compression}, USE_TMP_FILE false)`;
  await replacePath(path, (file) => engine.execute(statement(file), { signal }));
}
