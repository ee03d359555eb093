import { constants, rmSync } from 'node:fs';
import { access, open, realpath, rename, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { explainFileError } from './file-errors.js';

/** Produces a file's content through `put`, whose promise it must await. */
export type Fill<T> = (put: (bytes: Uint8Array | string) => Promise<unknown>) => Promise<T>;

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
const drafts = new Set<string>();

function discard(draft: string): void {
  rmSync(draft, { force: true });
  drafts.delete(draft);
  if (drafts.size > 0) return;
  process.off('exit', discardAll);
  for (const signal of SIGNALS) process.off(signal, onSignal);
}

function discardAll(): void {
  for (const draft of drafts) discard(draft);
}

/** Ends the process as the signal would have. If the program handles it too, the program decides. */
function onSignal(signal: NodeJS.Signals): void {
  if (process.listenerCount(signal) > 1) return;
  discardAll();
  process.kill(process.pid, signal);
}

function watch(draft: string): void {
  if (drafts.size === 0) {
    process.on('exit', discardAll);
    // First in line, so that a listener that is called only once is still counted.
    for (const signal of SIGNALS) process.prependListener(signal, onSignal);
  }
  drafts.add(draft);
}

const toStandardOutput = (bytes: Uint8Array | string): Promise<void> =>
  new Promise((resolve, reject) => process.stdout.write(bytes, (error) => (error ? reject(error) : resolve())));

async function writeInto<T>(path: string, flags: string, fill: Fill<T>, mode?: number): Promise<T> {
  const handle = await open(path, flags, mode);
  try {
    if (mode !== undefined) await handle.chmod(mode);
    const result = await fill((bytes) => handle.writeFile(bytes));
    if (flags === 'wx') await handle.datasync();
    return result;
  } finally {
    await handle.close();
  }
}

/** Writes beside `path` and renames into place, so that a failure or a signal leaves the old file whole. */
export async function replaceWith<T>(path: string, fill: Fill<T>): Promise<T> {
  try {
    if (path === '-' || path === '/dev/stdout') return await fill(toStandardOutput);
    const old = await stat(path).catch(() => undefined);
    if (old && !old.isFile()) return await writeInto(path, 'w', fill);
    // A rename would get round the protection of a read-only file, and would replace a link instead of its target.
    if (old) await access(path, constants.W_OK);
    const target = old ? await realpath(path) : path;
    const draft = join(dirname(target), `.featsift-${process.pid}-${Math.random().toString(36).slice(2)}.tmp`);
    watch(draft);
    try {
      const result = await writeInto(draft, 'wx', fill, old && old.mode & 0o777);
      await rename(draft, target);
      return result;
    } finally {
      discard(draft);
    }
  } catch (error) {
    throw explainFileError(error, 'write', path);
  }
}

export async function replaceFile(path: string, content: string | Uint8Array): Promise<void> {
  await replaceWith(path, (put) => put(content));
}
