// Prints what a cell costs in every method through every interface, and in every reader, writer and plot.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { makeTable as arrowTable } from 'apache-arrow';
import * as featsift from '../dist/index.js';
import { readTable, writeTable } from '../dist/node.js';
import { plot } from '../dist/report.js';
import { duckdb } from '../dist/sql.js';
import { openBrowser } from './browser.mjs';
import { asRecord, makeTable } from './tables.mjs';
import { timeCalls } from './timing.mjs';

const text = (value) => ({ type: 'string', default: value });
const { values: flags, positionals: asked } = parseArgs({
  allowPositionals: true,
  options: { shape: text('factors'), rows: text('10000'), columns: text('40'), classes: text('2'), skip: text('') },
});
const [rows, width] = [Number(flags.rows), Number(flags.columns)];
const SECONDS = 0.2;

const made = makeTable({ rows, columns: width, shape: flags.shape, target: Number(flags.classes) });
const columns = { ...asRecord(made.X), y: made.y };
const names = Object.keys(columns);
const arrays = Array.from({ length: rows }, (_, i) => names.map((name) => columns[name][i]));
const records = arrays.map((row) => Object.fromEntries(names.map((name, j) => [name, row[j]])));
const folder = mkdtempSync(join(tmpdir(), 'featsift-bench-'));
const parquet = join(folder, 'input.parquet');

const fastest = async (call) => (await timeCalls(call, SECONDS)).fastest;
const print = (name, cells) => console.log(name.padEnd(28), cells.map((cell) => String(cell).padEnd(9)).join(' '));
/** These grow a hundred forests or so, which takes minutes through any interface. They run when named. */
const SLOW = /Boruta|Recursive|AutoSelector/;
const wanted = (name) => (asked.length === 0 ? !SLOW.test(name) : asked.includes(name));

/** Nanoseconds for a cell, or a dash where the method refuses this table or interface. */
async function perCell(measure) {
  try {
    const seconds = await measure();
    return seconds === undefined ? '-' : Number(((1e9 * seconds) / rows / width).toPrecision(2));
  } catch (error) {
    if (/FeatsiftError/.test(error) || /^error: (?!.*not foreseen)/.test(error.stderr)) return '-';
    throw error;
  }
}

/** It is also sent to the browser, so it uses nothing around it. */
function call(library, name, X, y) {
  const method = library[name];
  return method.definition.kind === 'scorer' ? method(X, y) : new method().fit(X, y);
}

function timeCommand(name, { kind, command }) {
  if (kind === 'model' || name === 'WoeEncoder') return undefined;
  const words =
    kind === 'scorer' ? ['score', name.replace(/[A-Z]/g, (c) => `-${c.toLowerCase()}`)] : ['select', command];
  const args = [join(import.meta.dirname, '../dist/cli.cjs'), ...words, parquet, '--target', 'y'];
  return fastest(() => execFileSync(process.execPath, args, { stdio: 'pipe', maxBuffer: Infinity }));
}

async function timeMethods(browser, engine) {
  const through = (X, y) => (name) => fastest(() => call(featsift, name, X, y));
  const interfaces = {
    columns: through(columns, 'y'),
    arrays: through(arrays, `x${width}`),
    records: through(records, 'y'),
    Arrow: through(arrowTable(columns), 'y'),
    browser: (name) => browser.time(call, name, SECONDS),
    command: timeCommand,
    DuckDB: through(engine, 'y'),
    async plot(name, { kind }) {
      if (kind === 'model') return undefined;
      const result = await call(featsift, name, columns, 'y');
      return fastest(() => plot(result, { data: columns }));
    },
  };
  for (const name of flags.skip.split(',')) delete interfaces[name];
  print('', Object.keys(interfaces));
  for (const [name, { definition }] of Object.entries(featsift)) {
    if (!['scorer', 'selector', 'model'].includes(definition?.kind) || !wanted(name)) continue;
    const cells = [];
    for (const measure of Object.values(interfaces)) cells.push(await perCell(() => measure(name, definition)));
    print(name, cells);
  }
}

async function timeFiles() {
  print('', ['write', 'read']);
  for (const format of ['csv', 'csv.gz', 'jsonl', 'parquet', 'arrow'].filter(wanted)) {
    const path = join(folder, `table.${format}`);
    const written = await perCell(() => fastest(() => writeTable(path, columns)));
    print(format, [written, await perCell(() => fastest(() => readTable(path)))]);
  }
}

console.log(
  `Nanoseconds for a cell of ${rows} × ${width}, ${flags.shape}. A command reads Parquet in a fresh process.`,
);
await writeTable(parquet, columns);
const [browser, engine] = [await openBrowser(columns), await duckdb(parquet)];
try {
  await timeMethods(browser, engine);
  await timeFiles();
} finally {
  await Promise.all([browser.close(), engine.close()]);
  rmSync(folder, { recursive: true });
}
