/// <reference lib="esnext.disposable" preserve="true" />
import { FeatsiftError } from '../error.js';
import { type WriteOptions, writeOptions } from '../formats/options.js';
import { checkOptions } from '../options/option.js';
import type { Source } from '../sources/source.js';
import { fieldOf } from '../table/column.js';
import { indexNames } from '../table/names.js';
import type { SqlColumn } from './columns.js';
import type { Engine } from './engine.js';
import { type Relation, Scan } from './summaries/scan.js';
import { sqlSummaries } from './summaries/summaries.js';

/** A table that stays in an engine. It can stand wherever `X` is taken. */
export interface SqlSource extends Source, AsyncDisposable {
  /** Shares the engine with this source, so closing either closes both. */
  select(names: readonly string[]): SqlSource;
  /** Has the engine write all rows of these columns, with their cells as they are. */
  write(path: string, options?: WriteOptions): Promise<void>;
  /** Stops what is running and releases all that the engine holds. */
  close(): Promise<void>;
}

export interface OpenTable extends Relation {
  write(columns: readonly SqlColumn[], path: string, options: WriteOptions): Promise<void>;
}

function sqlSource(table: OpenTable): SqlSource {
  const { columns, engine } = table;
  const position = indexNames(columns.map(({ name }) => name));
  return {
    fields: columns.map(fieldOf),
    select: (names) => sqlSource({ ...table, columns: names.map((name) => columns[position(name)]) }),
    summarize: (scope, run) => sqlSummaries(new Scan(table, scope, run)),
    async write(path, options) {
      if (columns.length === 0) throw new FeatsiftError('INVALID_DATA', 'There are no columns to write.');
      await table.write(columns, path, checkOptions('write', writeOptions, options));
    },
    close: () => engine.close(),
    [Symbol.asyncDispose]: () => engine.close(),
  };
}

/** The source of the table that `open` gives. If that fails, nobody else could close the engine, so this does. */
export async function openSource(engine: Engine, open: () => Promise<OpenTable>): Promise<SqlSource> {
  try {
    return sqlSource(await open());
  } catch (error) {
    await engine.close();
    throw error;
  }
}
