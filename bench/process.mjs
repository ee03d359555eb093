import { execFileSync } from 'node:child_process';

const RELAY = `const [, program, ...args] = process.argv;
process.exitCode = require('node:child_process').spawnSync(program, args, { stdio: 'inherit' }).status ?? 1;`;

/** Gives what a program prints. A small process starts it, since on Linux a child's peak memory begins at its parent's. */
export const runApart = (program, args) =>
  execFileSync(process.execPath, ['-e', RELAY, '--', program, ...args.map(String)], {
    stdio: 'pipe',
    cwd: import.meta.dirname,
  });

/** Times a workload on the table saved at `path`, in a process of its own: see ours.mjs. */
export const timeApart = (name, path, { rows, columns }, threads = '') =>
  JSON.parse(runApart(process.execPath, ['ours.mjs', name, path, rows, columns, threads]));
