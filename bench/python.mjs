import { spawn, spawnSync } from 'node:child_process';
import { createInterface } from 'node:readline';

export const python = process.env.FEATSIFT_PYTHON ?? 'python3';

/**
 * Starts the process that times baselines. `time` takes a workload's `python`, the `path`, `rows` and `columns` of a
 * saved table, and perhaps for how many `seconds` to repeat the call and a `limit` on the first. It gives `theirs` in
 * seconds, with `stopped` if that is the limit, or a `failure`.
 */
export function openBaselines() {
  if (spawnSync(python, ['-c', 'import sklearn, pandas, scipy, polars']).status !== 0) {
    console.log(`The baselines are not installed for ${python}. Get them with
  micromamba create -n featsift-bench -c conda-forge scikit-learn pandas scipy polars pyarrow statsmodels pyspark openjdk=17 grpcio-status
then activate that environment, or set FEATSIFT_PYTHON to its interpreter.`);
    process.exit(1);
  }
  const child = spawn(python, ['theirs.py'], { cwd: import.meta.dirname, stdio: ['pipe', 'pipe', 'ignore'] });
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  return {
    async time(job) {
      child.stdin.write(`${JSON.stringify(job)}\n`);
      return JSON.parse((await lines.next()).value);
    },
    close() {
      child.stdin.end();
      child.stdout.destroy();
    },
  };
}
