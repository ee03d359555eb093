// Tables that stay in an engine. Both sides read the same Parquet files, and opening them is part of the time.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { freePort } from '../../test/spark/server.js';
import { runApart } from '../process.mjs';
import { makeTable } from '../tables.mjs';

const here = (path) => join(import.meta.dirname, path);
const load = (entry) => import(new URL(`../../dist/${entry}.js`, import.meta.url));

/** A JVM speeds up over its first few calls. */
const ROUNDS = 5;
const FILES = 4;

async function writeParts({ table, folder }) {
  const [{ X, y }, { writeTable }] = [makeTable(table), await load('node')];
  const path = join(folder, 'table');
  mkdirSync(path);
  const columns = [...X.map((column, j) => [`x${j}`, column]), ['y', y]];
  const size = Math.ceil(table.rows / FILES);
  for (let i = 0; i < FILES; i++) {
    const part = columns.map(([name, column]) => [name, column.subarray(i * size, (i + 1) * size)]);
    await writeTable(join(path, `${i}.parquet`), Object.fromEntries(part));
  }
  return path;
}

async function seconds(call) {
  const start = performance.now();
  await call();
  return (performance.now() - start) / 1000;
}

/** The two sides take turns on one Spark. */
const againstSparkMl = (job, makeSelector) => async (tools) => {
  const [featsift, { spark }] = [await load('index'), await load('sql')];
  const [path, port] = [await writeParts(tools), await freePort()];
  const python = spawn(tools.python, [here('../baselines/spark_ml.py'), path, port], {
    cwd: tools.folder,
    stdio: ['pipe', 'pipe', 'ignore'],
  });
  const ended = once(python, 'close');
  const replies = createInterface(python.stdout)[Symbol.asyncIterator]();
  async function reply() {
    if ((await replies.next()).done) throw new Error('Spark has stopped.');
  }
  async function select() {
    const source = await spark(`sc://127.0.0.1:${port}`, `parquet.\`${path}\``);
    await makeSelector(featsift).fit(source, 'y').finally(source.close);
  }
  try {
    if ((await replies.next()).done) return { failure: 'Spark does not start: it needs pyspark 4 and Java 17' };
    const [ours, theirs] = [[], []];
    while (ours.length < ROUNDS) {
      python.stdin.write(`${job}\n`);
      theirs.push(await seconds(reply));
      ours.push(await seconds(select));
    }
    return { ours: Math.min(...ours), first: ours[0], theirs: Math.min(...theirs) };
  } finally {
    python.stdin.end();
    await ended;
  }
};

/** In a process of its own, so that the memory is all that it takes. */
async function onDuckDB({ table: { rows, columns }, folder }) {
  const { DuckDBInstance } = await import('@duckdb/node-api');
  const database = await DuckDBInstance.create(':memory:', { preserve_insertion_order: 'false' });
  const path = join(folder, 'table.parquet');
  const items = Array.from({ length: columns }, (_, j) => `random() + i % 2 * ${j % 2} / 100 AS x${j}`);
  await (await database.connect()).run(`COPY (SELECT ${items}, i % 2 AS y FROM range(${rows}) t(i)) TO '${path}'`);
  database.closeSync();
  const program = `
    import { UnivariateFeatureSelector } from 'featsift';
    import { duckdb } from 'featsift/sql';
    const source = await duckdb(process.argv[1]);
    await new UnivariateFeatureSelector({ selectionMode: 'fdr' }).fit(source, 'y').finally(source.close);
    console.log(JSON.stringify({ ours: performance.now() / 1000, extra: process.resourceUsage().maxRSS * 1024 }));`;
  return JSON.parse(runApart(process.execPath, ['--input-type=module', '-e', program, path]));
}

const table = { rows: 1_000_000, columns: 100 };

export default [
  {
    name: 'spark-univariate',
    table,
    baseline: "Spark ML's UnivariateFeatureSelector",
    goal: 3,
    measure: againstSparkMl('univariate', (lib) => new lib.UnivariateFeatureSelector({ selectionMode: 'fdr' })),
  },
  {
    name: 'spark-pearson',
    table,
    onRequest: true,
    baseline: "Spark ML's Correlation.corr alone",
    goal: 1,
    measure: againstSparkMl('correlation', (lib) => new lib.SmartCorrelatedSelection()),
  },
  {
    name: 'duckdb-univariate',
    table: { rows: 5_500_000, columns: 100 },
    onRequest: true,
    baseline: 'none: 4.4 GB of Parquet, to be done in 1 GB',
    measure: onDuckDB,
  },
];
