// Prints each workload's lead over its baseline on tables of other shapes: shapes.mjs [WORKLOAD or CASE]...
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import * as featsift from '../dist/index.js';
import { openBaselines } from './python.mjs';
import { asRecord, makeTable, saveTable } from './tables.mjs';
import { timeCalls } from './timing.mjs';
import { workloads } from './workloads.mjs';

const reshaped =
  (shape) =>
  ({ rows, columns }) => ({ rows: Math.round(0.37 * rows), columns: Math.round(0.7 * columns), shape });

/** How each case changes a workload's own table. */
const CASES = {
  short: () => ({ rows: 100 }),
  tall: () => ({ rows: 1_000_000, columns: 16 }),
  wide: () => ({ rows: 300, columns: 20_000 }),
  ties: reshaped('ties'),
  tails: reshaped('heavy-tails'),
  missing: reshaped('half-missing'),
  alike: reshaped('all-correlated'),
  unlike: reshaped('independent'),
  classes: (table) => ({ ...reshaped('factors')(table), target: 50 }),
  sorted: reshaped('sorted'),
};
/** The workloads that a case does not suit, by their limits or because both sides would take minutes. */
const SKIPPED = {
  short: /sampled/,
  tall: /relief-f($|-number)|rfe|boruta/,
  wide: /clusters|vif|association|kendall|spearman|stepwise|rfe|boruta/,
  classes: /gini|information-value|stepwise|pearson|spearman|kendall|clusters|constant|duplicates|vif|association/,
};
const SECONDS = 0.3;
/** A baseline is stopped once it has taken this many times our time, and two seconds. */
const PATIENCE = 2;

const asked = process.argv.slice(2);
function chosen(all, nameOf) {
  const named = all.filter((item) => asked.includes(nameOf(item)));
  return named.length > 0 ? named : all;
}

const baselines = openBaselines();
const folder = mkdtempSync(join(tmpdir(), 'featsift-bench-'));
const path = join(folder, 'table.f64');

async function race(workload, name) {
  if (SKIPPED[name]?.test(workload.name) || (name === 'classes' && workload.table.target === 'number')) return '';
  const table = { ...workload.table, ...CASES[name](workload.table) };
  const { X, y } = makeTable(table);
  saveTable(path, { X, y });
  const record = asRecord(X);
  const { fastest: ours } = await timeCalls(() => workload.run(featsift, record, y), SECONDS);
  const { rows, columns } = table;
  const job = { python: workload.python, path, rows, columns, seconds: SECONDS, limit: Math.max(2, PATIENCE * ours) };
  const { theirs, stopped, failure } = await baselines.time(job);
  const lead = failure ? '-' : `${stopped ? '>' : ''}${Number((theirs / ours).toPrecision(2))}×`;
  return `${lead} ${Number(((1e9 * ours) / rows / columns).toPrecision(2))}`;
}

const cases = chosen(Object.keys(CASES), (name) => name);
const print = (name, cells) => console.log(name.padEnd(19), cells.map((cell) => cell.padEnd(12)).join(' '));
console.log('Each cell: the lead over the baseline (- if that fails), and our nanoseconds for a cell of the table.');
print('', cases);
try {
  const inMemory = workloads.filter(({ run }) => run);
  for (const workload of chosen(inMemory, ({ name }) => name)) {
    const cells = [];
    for (const name of cases) cells.push(await race(workload, name));
    print(workload.name, cells);
  }
} finally {
  baselines.close();
  rmSync(folder, { recursive: true });
}
