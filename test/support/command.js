import { spawn } from 'node:child_process';
import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';

export const COMMAND = fileURLToPath(new URL('../../dist/cli.cjs', import.meta.url));
export const LOANS = fileURLToPath(new URL('../../examples/loans.csv', import.meta.url));

/** Resolves to the exit status of a process, or the signal that ended it, and to what it printed. */
export function finished(child) {
  const result = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) {
    child[name].setEncoding('utf8').on('data', (text) => {
      result[name] += text;
    });
  }
  return new Promise((resolve) => child.on('close', (code, signal) => resolve({ status: code ?? signal, ...result })));
}

/** A folder for one test, with loans.csv and `files`, in which to run the built command. */
export function workspace(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'featsift-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const path = (name) => join(folder, name);
  copyFileSync(LOANS, path('loans.csv'));
  for (const [name, content] of Object.entries(files)) writeFileSync(path(name), content);
  /** `line` is split at spaces, and `words` are taken whole. */
  const start = (line, ...words) =>
    spawn(process.execPath, [COMMAND, ...line.split(' ').filter(Boolean), ...words], { cwd: folder });
  const run = (line, ...words) => finished(start(line, ...words));
  const json = async (line, ...words) => {
    const { status, stdout, stderr } = await run(line, ...words, '--json');
    if (status !== 0) throw new Error(stderr);
    return JSON.parse(stdout);
  };
  return { path, start, run, json, read: (name) => readFileSync(path(name), 'utf8') };
}

/** A record of columns as CSV. */
export function csvOf(columns) {
  const values = Object.values(columns);
  const header = Object.keys(columns).map((name) => `"${name.replaceAll('"', '""')}"`);
  return [header, ...values[0].map((_, row) => values.map((column) => column[row]))].map((row) => `${row}\n`).join('');
}

/** Names that a page, a terminal or a spreadsheet might take for more than text. */
export const AWKWARD_NAMES = [
  '<script>window.ran=1</script>',
  '"><img src=x onerror=window.ran=1>',
  '=1+1',
  '@SUM(A1)',
  '-2+3\nx',
  'red\u001b[31m',
  'a&amp;b',
  '価格',
  '__proto__',
];
