import { rmSync } from 'node:fs';
import { mkdtemp } from 'node:fs/promises';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import type { DuckDBConnection, DuckDBInstance } from '@duckdb/node-api';
import type { Run } from '../../compute/run.js';
import { FeatsiftError } from '../../error.js';
import { availableMemory } from '../../node/memory.js';
import { SYNTAX } from '../../table/sql-syntax.js';
import { closedError, type Dialect, type Engine, type Row } from '../engine.js';

const dialect: Dialect = {
  ...SYNTAX.duckdb,
  width: 50,
  concurrency: 1,
  sortedCells: 2e6,
  sum: 'kahan_sum',
  length: 'len',
  rowNumber: 'row_number() OVER ()',
  // The inner hash only combines those of its arguments, and the outer one mixes them.
  hash: (values) => `hash(hash(${values.join(', ')}))`,
  milliseconds: (cell) => `epoch_us(${cell}) / 1e3`,
  stack: (lists) =>
    Object.entries({ j: Object.values(lists)[0].map((_, j) => j), ...lists })
      .map(([name, values]) => `unnest([${values.join(', ')}]) AS ${name}`)
      .join(', '),
  // Several times as fast as DuckDB's own PIVOT.
  pivot: (cells, names) =>
    `SELECT w, ${names.map((name, j) => `max(CASE WHEN j = ${j} THEN r END) AS ${name}`).join(', ')} FROM ${cells} GROUP BY id, w`,
  store: (name, query) => `CREATE TABLE ${name} AS ${query}`,
  discard: (name) => `DROP TABLE IF EXISTS ${name}`,
};

export interface DuckDB extends Engine {
  /** Raises the default limit on memory to what it takes to read all of this many columns at once. */
  makeRoom(columns: number, run: Run): Promise<void>;
}

/** DuckDB's needs in megabytes. Each thread has buffers for each column that it reads. What does not fit goes to disk. */
const MEMORY = { perThread: 128, perColumn: 0.4, least: 512 };

function defaultLimit(columns: number): string {
  const needed = availableParallelism() * (MEMORY.perThread + MEMORY.perColumn * columns);
  const machine = availableMemory() / 1e6;
  return `${Math.ceil(Math.max(MEMORY.least, Math.min(needed, 0.8 * machine)))}MB`;
}

const SETTINGS = [
  "TimeZone = 'UTC'",
  "Calendar = 'gregorian'",
  'parquet_metadata_cache = true',
  // It would read a whole row group at once, and those that pyarrow writes can be larger than the memory limit.
  'disable_parquet_prefetching = true',
];
/** An interrupt is lost if it comes before a statement has begun, so it is repeated at this interval. */
const INTERRUPT_MS = 20;

function explain(error: unknown): FeatsiftError {
  // What follows LINE is our statement, and what follows "Possible" is advice on settings that a user cannot reach.
  const message = (error as Error).message.replace(/\s*\n(LINE \d+:|Possible ).*/s, '');
  if (message.includes('Out of Memory')) {
    const advice = 'Raise `memoryLimit`, or lower `threads`.';
    return new FeatsiftError('OUT_OF_MEMORY', `DuckDB: ${message}\n${advice}`, { cause: error });
  }
  return new FeatsiftError('ENGINE_ERROR', `DuckDB: ${message}`, { cause: error });
}

async function loadDuckDB(): Promise<typeof DuckDBInstance> {
  try {
    return (await import('@duckdb/node-api')).DuckDBInstance;
  } catch (error) {
    const advice = 'It is an optional package: npm install @duckdb/node-api';
    throw new FeatsiftError('MISSING_DEPENDENCY', `DuckDB cannot be loaded. ${advice}`, { cause: error });
  }
}

async function runOn(connection: DuckDBConnection, statement: string, visit?: (row: Row) => void): Promise<void> {
  // Not streamed, since a stream that fails halfway looks like one that has ended.
  const result = await connection.run(statement).catch((error) => Promise.reject(explain(error)));
  try {
    for await (const chunk of result) {
      chunk.visitRows((row) => visit?.(row.map((value) => (typeof value === 'bigint' ? Number(value) : value)) as Row));
    }
  } finally {
    result.closeSync();
  }
}

/** A database of its own in this process, which downloads nothing and spills to a private temporary folder. */
export async function startDuckDB(memoryLimit?: string): Promise<DuckDB> {
  const Instance = await loadDuckDB();
  const folder = await mkdtemp(join(tmpdir(), 'featsift-'));
  const removeFolder = (): void => rmSync(folder, { recursive: true, force: true });
  const instance = await Instance.create(':memory:', {
    memory_limit: memoryLimit ?? defaultLimit(0),
    temp_directory: folder,
    autoinstall_known_extensions: 'false',
    autoload_known_extensions: 'false',
    enable_external_file_cache: 'false',
  }).catch((error) => {
    removeFolder();
    throw explain(error);
  });
  const closing = new AbortController();
  const running = new Set<Promise<void>>();
  let threadsSet: number | undefined;

  /** Each statement has a connection of its own, so that an abort stops no other. */
  async function execute(statement: string, { signal, threads }: Run, visit?: (row: Row) => void): Promise<void> {
    const stopped = (): unknown => (signal?.aborted ? signal.reason : closing.signal.reason);
    if (stopped() !== undefined) throw stopped();
    const connection = await instance.connect();
    const watch = setInterval(() => stopped() !== undefined && connection.interrupt(), INTERRUPT_MS);
    try {
      if (threads !== threadsSet) await runOn(connection, threads ? `SET threads = ${threads}` : 'RESET threads');
      threadsSet = threads;
      await runOn(connection, statement, visit);
    } catch (error) {
      throw stopped() ?? error;
    } finally {
      clearInterval(watch);
      connection.closeSync();
    }
  }

  await execute(SETTINGS.map((setting) => `SET GLOBAL ${setting}`).join('; '), {});
  const tracked: Engine['execute'] = (statement, run, visit) => {
    const done = execute(statement, run, visit).finally(() => running.delete(done));
    running.add(done);
    return done;
  };
  return {
    dialect,
    execute: tracked,
    async makeRoom(columns, run) {
      if (!memoryLimit) await tracked(`SET GLOBAL memory_limit = '${defaultLimit(columns)}'`, run);
    },
    async close() {
      if (closing.signal.aborted) return;
      closing.abort(closedError());
      await Promise.allSettled(running);
      instance.closeSync();
      removeFolder();
    },
  };
}
