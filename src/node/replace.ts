import { constants, rmSync } from 'node:fs';
import { access, chmod, type FileHandle, open, realpath, rename, stat, writeFile } from 'node:fs/promises';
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

/**
 * Has `write` create a draft beside `path`, and renames it into place, so that a failure or a signal leaves the old file
 * whole. What is not a regular file, such as a pipe, is written directly.
 */
export async function replacePath<T>(path: string, write: (draft: string) => Promise<T>): Promise<T> {
  try {
    const old = await stat(path).catch(() => undefined);
    if (old && !old.isFile()) return await write(path);
    // A rename would get round the protection of a read-only file, and would replace a link instead of its target.
    if (old) await access(path, constants.W_OK);
    const target = old ? await realpath(path) : path;
    const draft = join(dirname(target), `.featsift-${process.pid}-${Math.random().toString(36).slice(2)}.tmp`);
    watch(draft);
    try {
      // A private file's new content is private from its first byte.
      await writeFile(draft, '', { flag: 'wx', mode: old ? 0o600 : 0o666 });
      const result = await write(draft);
      await withFile(draft, 'r+', (file) => file.datasync());
      if (old) await chmod(draft, old.mode);
      await rename(draft, target);
      return result;
    } finally {
      discard(draft);
    }
  } catch (error) {
    throw explainFileError(error, 'write', path);
  }
}

async function withFile<T>(path: string, flags: string, work: (file: FileHandle) => Promise<T>): Promise<T> {
  const file = await open(path, flags);
  try {
    return await work(file);
  } finally {
    await file.close();
  }
}

/** The same for content that comes in pieces. "-" is standard output. */
export function replaceWith<T>(path: string, fill: Fill<T>): Promise<T> {
  if (path === '-' || path === '/dev/stdout') return fill(toStandardOutput);
  return replacePath(path, (draft) => withFile(draft, 'w', (file) => fill((bytes) => file.writeFile(bytes))));
}

export async function replaceFile(path: string, content: string | Uint8Array): Promise<void> {
  await replaceWith(path, (put) => put(content));
}
