// Times one workload in a process of its own: ours.mjs NAME FILE ROWS COLUMNS [THREADS].
// The file holds each column, then y.
import { openSync, readSync } from 'node:fs';
import * as featsift from '../dist/index.js';
import { timeCalls } from './timing.mjs';
import { workloads } from './workloads.mjs';

const [name, path, rows, columns, threads] = process.argv.slice(2);
if (threads) Object.defineProperty(navigator, 'hardwareConcurrency', { value: Number(threads) });
const file = openSync(path);
function nextColumn() {
  const column = new Float64Array(Number(rows));
  readSync(file, column);
  return column;
}
const X = Object.fromEntries(Array.from({ length: Number(columns) }, (_, j) => [`x${j}`, nextColumn()]));
const y = nextColumn();

const { run } = workloads.find((workload) => workload.name === name);
const before = process.memoryUsage.rss();
let extra;
const { first, fastest } = await timeCalls(async () => {
  await run(featsift, X, y);
  extra ??= process.resourceUsage().maxRSS * 1024 - before;
});
console.log(JSON.stringify({ ours: fastest, first, extra }));
