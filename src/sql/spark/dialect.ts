import { SYNTAX } from '../../table/sql-syntax.js';
import type { Dialect } from '../engine.js';

/** A plain cast to a timestamp would read a date or a local time in the session's zone. */
function milliseconds(cell: string, type: string): string {
  if (type === 'date') return `unix_date(${cell}) * 864e5`;
  if (type === 'timestamp') return `unix_micros(${cell}) / 1e3`;
  return `CAST(CAST(${cell} - TIMESTAMP_NTZ '1970-01-01 00:00:00' AS DECIMAL(24, 6)) * 1000 AS DOUBLE)`;
}

function stack(lists: Readonly<Record<string, readonly string[]>>): string {
  const [names, columns] = [Object.keys(lists), Object.values(lists)];
  // Unlike stack, posexplode makes no object for each row.
  if (columns.length === 1) return `posexplode(array(${columns[0].join(', ')})) AS (j, ${names[0]})`;
  const rows = columns[0].map((_, j) => [j, ...columns.map((values) => values[j])].join(', '));
  return `stack(${rows.length}, ${rows.join(', ')}) AS (j, ${names.join(', ')})`;
}

export const dialect: Dialect = {
  ...SYNTAX.spark,
  // Spark turns a statement into Java methods, and the JVM compiles none that is longer than 8,000 bytes.
  width: 25,
  // One runs while the other is planned, or waits for its last task.
  concurrency: 2,
  sortedCells: 1e9,
  sum: 'sum',
  length: 'size',
  rowNumber: 'monotonically_increasing_id()',
  // xxhash64 skips a NULL, so it would not tell (1, NULL) from (NULL, 1).
  hash: (values) => `xxhash64(${values.map((value) => `xxhash64(${value})`).join(', ')})`,
  milliseconds,
  stack,
  pivot: (cells, names) =>
    `SELECT * FROM ${cells} PIVOT (max(r) FOR j IN (${names.map((name, j) => `${j} AS ${name}`).join(', ')}))`,
  store: (name, query) => `CACHE TABLE ${name} AS ${query}`,
  discard: (name) => `DROP VIEW IF EXISTS ${name}`,
};
