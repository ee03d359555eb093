import { stat } from 'node:fs/promises';
import { relative, resolve } from 'node:path';
import type { Run } from '../../compute/run.js';
import { FeatsiftError, quote } from '../../error.js';
import { SYNTAX } from '../../table/sql-syntax.js';
import { type Engine, query } from '../engine.js';

const { text } = SYNTAX.duckdb;

/** Writers leave files such as _SUCCESS and .part-0.crc beside the data. */
const HIDDEN = /(^|[\\/])[._][^=]*?([\\/]|$)/;

/** The pattern that matches only this path. */
const exactly = (path: string): string => path.replace(/[*?[]/g, '[$&]');

async function expand(engine: Engine, given: string, run: Run): Promise<string[]> {
  const matches = async (pattern: string): Promise<string[]> =>
    (await query<string[]>(engine, `SELECT file FROM glob(${text(pattern)}) ORDER BY file`, run)).flat();
  // An absolute path is never taken for a URL, which DuckDB would want an extension for.
  const path = resolve(given);
  const found = await stat(path).catch(() => undefined);
  if (found?.isFile()) return [path];
  const files = found?.isDirectory()
    ? (await matches(`${exactly(path)}/**/*`)).filter((file) => !HIDDEN.test(relative(path, file)))
    : await matches(resolve(exactly(process.cwd()), given));
  if (files.length > 0 && !found?.isFIFO()) return files;
  throw new FeatsiftError(
    'FILE_ERROR',
    `No file matches ${quote(given)}. DuckDB takes local files, folders and patterns.`,
  );
}

/** The files that some paths, folders and patterns stand for, each once. */
export async function findFiles(engine: Engine, given: readonly string[], run: Run): Promise<string[]> {
  const files: string[][] = [];
  for (const entry of given) files.push(await expand(engine, entry, run));
  return [...new Set(files.flat())];
}

/** Files as the first argument of one of DuckDB's readers. */
export const fileList = (files: readonly string[]): string =>
  `[${files.map((file) => text(exactly(file))).join(', ')}]`;
