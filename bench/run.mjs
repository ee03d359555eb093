import { mkdtempSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { timeApart } from './process.mjs';
import { openBaselines, python } from './python.mjs';
import { makeTable, SHAPES, saveTable } from './tables.mjs';
import { timeCalls } from './timing.mjs';
import { workloads } from './workloads.mjs';

const text = { type: 'string' };
const { values: flags, positionals: names } = parseArgs({
  allowPositionals: true,
  options: {
    list: { type: 'boolean' },
    shape: text,
    rows: text,
    columns: text,
    classes: text,
    rounds: { ...text, default: '3' },
  },
});

function stop(message, status) {
  console.log(message);
  process.exit(status);
}

const known = workloads.map(({ name }) => name);
const unknown = names.find((name) => !known.includes(name));
const listing = `Workloads: ${known.join(' ')}\nShapes: ${Object.keys(SHAPES).join(' ')}`;
if (flags.list) stop(listing, 0);
if (unknown || !SHAPES[flags.shape ?? 'factors']) stop(`Unknown: ${unknown ?? flags.shape}\n${listing}`, 2);

const baselines = openBaselines();

function tableOf({ table }) {
  if (!table) return undefined;
  const { rows = table.rows, columns = table.columns, shape = table.shape, classes } = flags;
  const target = classes && table.target !== 'number' ? Number(classes) : table.target;
  return { ...table, rows: Number(rows), columns: Number(columns), shape, target };
}

/** A baseline that takes more seconds than this gets one round. */
const SLOW = 2;

async function inMemory(workload, table, folder) {
  const { rows, columns } = table;
  const path = join(folder, 'table.f64');
  saveTable(path, makeTable(table));
  const [ours, theirs] = [[], []];
  const best = () => ({ ...ours[0], ours: Math.min(...ours.map((result) => result.ours)) });
  // The two sides take turns, so that a busy moment on the machine does not fall on one alone.
  while (ours.length < Number(flags.rounds) && !(theirs[0] > SLOW)) {
    ours.push(timeApart(workload.name, path, table));
    const result = await baselines.time({ python: workload.python, path, rows, columns });
    if (result.failure) return { ...best(), ...result };
    theirs.push(result.theirs);
  }
  return { ...best(), theirs: Math.min(...theirs) };
}

const fastest = async (call) => (await timeCalls(call)).fastest;
const seconds = (time) => (time === undefined ? '' : `${Number(time.toPrecision(3))} s`);
const WIDTHS = [24, 14, 10, 10, 10, 7, 5, 8];
const print = (cells) => console.log(cells.map((cell, i) => String(cell).padEnd(WIDTHS[i] ?? 0)).join(' '));

console.log(`${cpus().length} × ${cpus()[0].model}, Node ${process.version}`);
print(['workload', 'table', 'featsift', 'first call', 'baseline', 'ratio', 'goal', 'memory', '']);
for (const workload of workloads.filter(({ name, onRequest }) =>
  names.length > 0 ? names.includes(name) : !onRequest,
)) {
  const folder = mkdtempSync(join(tmpdir(), 'featsift-bench-'));
  const table = tableOf(workload);
  try {
    const { ours, first, theirs, extra, failure } = await (workload.measure?.({ table, folder, python, fastest }) ??
      inMemory(workload, table, folder));
    const { name, goal, baseline } = workload;
    const missed = theirs / ours < goal ? ', GOAL MISSED' : '';
    const heavy = extra > table?.rows * table?.columns * 8 + 100e6 ? ', TOO MUCH MEMORY' : '';
    print([
      ...[name, table ? `${table.rows} × ${table.columns}` : '', seconds(ours), seconds(first), seconds(theirs)],
      ...[
        theirs ? `${(theirs / ours).toFixed(1)}×` : '',
        goal ? `${goal}×` : '',
        extra === undefined ? '' : `${Math.max(0, Math.round(extra / 1e6))} MB`,
      ],
      `${failure ?? baseline}${missed}${heavy}`,
    ]);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
baselines.close();
