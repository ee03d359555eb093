// Parquet and JSON, whose cells come with their types.
import type { Run } from '../../compute/run.js';
import { FeatsiftError, quote } from '../../error.js';
import { alias, type Declared } from '../columns.js';
import { type Engine, query } from '../engine.js';
import type { DuckDB } from './engine.js';
import { fileList } from './files.js';
import { storedCopy, type View } from './view.js';

async function describeFiles(engine: Engine, reader: string, run: Run): Promise<View> {
  const declared = await query<Declared>(engine, `DESCRIBE SELECT * FROM ${reader}`, run);
  // Not a stored view, which DuckDB binds for every statement in a time that grows with the square of its columns.
  return { declared, from: `${reader} AS input(${declared.map((_, i) => alias(i)).join(', ')})` };
}

/** A file's own names for its columns. DuckDB changes one that is empty, or that differs from another only in case. */
async function parquetNames(engine: Engine, file: string, run: Run): Promise<string[]> {
  const statement = `SELECT name, coalesce(num_children, 0) FROM parquet_schema(${fileList([file])})`;
  const [, ...tree] = await query<[string, number]>(engine, statement, run);
  const names: string[] = [];
  let nested = 0;
  for (const [name, children] of tree) {
    if (nested === 0) names.push(name);
    else nested--;
    nested += children;
  }
  return names;
}

/** Several files are matched by name and widened to a common type. Otherwise the first one's types would round the rest. */
const combining = (files: readonly string[]): string =>
  files.length > 1 ? 'union_by_name = true' : 'hive_partitioning = false';

export async function viewParquet(engine: Engine, files: readonly string[], run: Run): Promise<View> {
  const view = await describeFiles(engine, `read_parquet(${fileList(files)}, ${combining(files)})`, run);
  const names = await parquetNames(engine, files[0], run);
  return { ...view, declared: view.declared.map(([name, type], i) => [names[i] ?? name, type]) };
}

export async function viewJson(engine: DuckDB, files: readonly string[], run: Run): Promise<View> {
  const everyRow =
    'sample_size = -1, maximum_sample_files = -1, map_inference_threshold = -1, field_appearance_threshold = 0';
  const view = await describeFiles(engine, `read_json(${fileList(files)}, ${everyRow}, ${combining(files)})`, run);
  await engine.makeRoom(view.declared.length, run);
  for (const [i, [name, type]] of view.declared.entries()) {
    if (type !== 'JSON') continue;
    const [[example] = []] = await query(
      engine,
      `SELECT ${alias(i)} FROM ${view.from} WHERE ${alias(i)} IS NOT NULL LIMIT 1`,
      run,
    );
    if (example === undefined) continue;
    throw new FeatsiftError(
      'INVALID_DATA',
      `Column ${quote(name)} holds several kinds of value. Give it one, and null for a gap.`,
    );
  }
  return { ...view, table: storedCopy(engine, view.from) };
}
