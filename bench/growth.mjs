// Prints how each workload's time and memory grow with its table and its threads: growth.mjs [WORKLOAD]...
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { timeApart } from './process.mjs';
import { makeTable, saveTable } from './tables.mjs';
import { workloads } from './workloads.mjs';

const asked = process.argv.slice(2);
const folder = mkdtempSync(join(tmpdir(), 'featsift-bench-'));

function measure(name, table, threads) {
  const path = join(folder, 'table.f64');
  saveTable(path, makeTable(table));
  return timeApart(name, path, table, threads);
}

const times = (ratio) => `${ratio.toFixed(1)}×`;
const megabytes = ({ extra }) => Math.max(0, Math.round(extra / 1e6));
const step = (small, large) => `${times(large.ours / small.ours)}, ${megabytes(small)} to ${megabytes(large)} MB`;
const print = (...cells) => console.log(cells.map((cell) => cell.padEnd(23)).join(' '));

print('', 'ten times the rows', 'ten times the columns', 'second thread', 'first call');
try {
  for (const { name, table, run } of workloads) {
    if (!run || (asked.length > 0 && !asked.includes(name))) continue;
    // Friedman's function needs five columns.
    const narrow = { ...table, columns: Math.max(5, table.columns / 10) };
    const [whole, both] = [measure(name, table, 1), measure(name, table, 2)];
    const wide = 10 * narrow.columns === table.columns ? whole : measure(name, { ...table, columns: 50 }, 1);
    const byRows = step(measure(name, { ...table, rows: table.rows / 10 }, 1), whole);
    print(
      name,
      byRows,
      step(measure(name, narrow, 1), wide),
      times(whole.ours / both.ours),
      times(both.first / both.ours),
    );
  }
} finally {
  rmSync(folder, { recursive: true });
}
