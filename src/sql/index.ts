import { FeatsiftError } from '../error.js';
import { tableOptions } from '../formats/options.js';
import { checkOptions, type Given } from '../options/option.js';
import { duckdbOptions, sparkOptions } from './options.js';
import type { SqlSource } from './source.js';
import { parseAddress } from './spark/address.js';

export type { SqlSource };
export type DuckDBOptions = Given<typeof duckdbOptions>;
export type SparkOptions = Given<typeof sparkOptions>;

const isText = (value: unknown): boolean => typeof value === 'string' && value.trim() !== '';

/** Opens Parquet, CSV, TSV or JSON files as one table in DuckDB. Each entry is a file, a folder or a pattern. */
export async function duckdb(files: string | readonly string[], options?: DuckDBOptions): Promise<SqlSource> {
  const { memoryLimit, ...reading } = checkOptions('duckdb', duckdbOptions, options);
  const paths = [files].flat();
  if (paths.length === 0 || !paths.every(isText)) {
    throw new FeatsiftError('INVALID_OPTION', 'duckdb takes a path, a folder or a pattern, or a list of them.');
  }
  const { openDuckDB } = await import('./duckdb/open.js');
  return openDuckDB(paths, checkOptions('duckdb', tableOptions, reading), memoryLimit);
}

/** Opens a table, or a SELECT, on the Spark Connect server at `url`: `sc://host:15002/;use_ssl=true;token=TOKEN`. */
export async function spark(url: string, tableOrQuery: string, options?: SparkOptions): Promise<SqlSource> {
  const checked = checkOptions('spark', sparkOptions, options);
  const address = parseAddress(url);
  if (!isText(tableOrQuery)) throw new FeatsiftError('INVALID_OPTION', 'spark takes the name of a table, or a SELECT.');
  const { openSpark } = await import('./spark/open.js');
  return openSpark(address, tableOrQuery, checked);
}

/** Opens `input` on the engine that a setting names: `duckdb`, or the URL of a Spark Connect server. */
export async function openEngine(
  engine: string,
  input: string,
  options?: DuckDBOptions & SparkOptions,
): Promise<SqlSource> {
  if (engine === 'duckdb') return duckdb(input, options);
  if (/^sc:/i.test(engine)) return spark(engine, input, options);
  // The value is not repeated, since it may be a mistyped URL with a token.
  throw new FeatsiftError('INVALID_OPTION', '`engine` must be duckdb, or a URL such as sc://host:15002.');
}
