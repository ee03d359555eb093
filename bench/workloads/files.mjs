// Whole processes, from a file on disk to printed scores.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { makeTable, saveTable } from '../tables.mjs';

const here = (path) => join(import.meta.dirname, path);
const baselines = here('../baselines/files.py');

async function race({ python, fastest }, path, target, peer) {
  const command = [here('../../dist/cli.cjs'), 'score', 'f-classif', path, '--target', target];
  const ours = await fastest(() => execFileSync(process.execPath, command, { stdio: 'pipe' }));
  const theirs = await fastest(() => execFileSync(python, [baselines, peer, path, target], { stdio: 'pipe' }));
  return { ours, theirs };
}

/** Python writes the file, so that it is as users have it. */
const written = (name, writer) => (tools) => {
  const [raw, path] = [join(tools.folder, 'table.f64'), join(tools.folder, name)];
  saveTable(raw, makeTable(tools.table));
  execFileSync(tools.python, [baselines, writer, raw, path, String(tools.table.rows)]);
  return race(tools, path, 'y', 'with_polars');
};

const large = { table: { rows: 100_000, columns: 200 }, baseline: 'polars + scikit-learn' };

export default [
  { name: 'csv-file', ...large, goal: 1.5, measure: written('table.csv', 'write_short_csv') },
  { name: 'csv-file-all-digits', ...large, goal: 1.5, onRequest: true, measure: written('table.csv', 'write_csv') },
  { name: 'parquet-file', ...large, goal: 2, measure: written('table.parquet', 'write_parquet') },
  {
    name: 'iris-file',
    baseline: 'pandas + scikit-learn',
    goal: 10,
    measure: (tools) => race(tools, here('../../test/data/iris.csv'), 'species', 'with_pandas'),
  },
];
