import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DuckDBInstance } from '@duckdb/node-api';
import { afterAll } from 'vitest';

const folder = mkdtempSync(join(tmpdir(), 'featsift-test-'));
const database = await DuckDBInstance.create();
afterAll(() => {
  database.closeSync();
  rmSync(folder, { recursive: true });
});

let made = 0;

/** A path in a folder of its own, which goes when the tests end. */
export const newPath = (name) => join(mkdtempSync(join(folder, `${made++}-`)), name);

export function textFile(name, content) {
  const path = newPath(name);
  writeFileSync(path, content);
  return path;
}

/** The names and rows of a statement's result, from a DuckDB that featsift has had no hand in. */
export async function runSql(statement) {
  const connection = await database.connect();
  const result = await connection.runAndReadAll(statement).finally(() => connection.closeSync());
  return { names: result.columnNames(), rows: result.getRowsJson() };
}

export async function parquetOfQuery(query, path = newPath('table.parquet')) {
  await runSql(`COPY (${query}) TO '${path}'`);
  return path;
}

const SQL_TYPES = { string: 'VARCHAR', boolean: 'BOOLEAN', object: 'TIMESTAMP' };

function columnSql(name, cells) {
  const values = Array.from(cells);
  const type = SQL_TYPES[typeof values.find((cell) => cell !== null && !Number.isNaN(cell))] ?? 'DOUBLE';
  const spelt = (cell) => (cell instanceof Date ? cell.toISOString() : Object.is(cell, -0) ? '-0' : String(cell));
  const list = JSON.stringify(values.map((cell) => (cell === null ? null : spelt(cell)))).replaceAll("'", "''");
  return `unnest(from_json('${list}', '["VARCHAR"]'))::${type} AS "${name.replaceAll('"', '""')}"`;
}

/** A Parquet file of a record of columns, in which NaN, the infinities and null all stay what they are. */
export const parquetOf = (columns) =>
  parquetOfQuery(`SELECT ${Object.entries(columns).map(([name, cells]) => columnSql(name, cells))}`);
