import { createReadStream } from 'node:fs';
import { type FileHandle, open, stat, unlink } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { FeatsiftError, quote } from '../error.js';
import { bytesInput, type Input, joinBytes } from '../formats/input.js';
import { explainFileError } from './file-errors.js';

/** A longer stream goes to a temporary file. */
const IN_MEMORY = 16 << 20;

function fileInput(handle: FileHandle, name: string, size: number): Input {
  async function read(from: number, to: number): Promise<Uint8Array> {
    const cutShort = () =>
      new FeatsiftError('FILE_ERROR', `${quote(name)} is cut short, or changed while it was read.`);
    if (from < 0 || to < from || to > size) throw cutShort();
    const bytes = Buffer.allocUnsafeSlow(to - from);
    for (let at = 0; at < bytes.length;) {
      const { bytesRead } = await handle.read(bytes, at, bytes.length - at, from + at);
      if (bytesRead === 0) throw cutShort();
      at += bytesRead;
    }
    return bytes;
  }
  return { name, size, read };
}

/** A file that has no name, so that it goes when the process does, however that ends. */
async function namelessFile(): Promise<FileHandle> {
  const path = join(tmpdir(), `featsift-${crypto.randomUUID()}`);
  const handle = await open(path, 'wx+', 0o600);
  await unlink(path);
  return handle;
}

async function keep(stream: AsyncIterable<Uint8Array>, name: string): Promise<Input> {
  const parts: Uint8Array[] = [];
  let [size, held] = [0, 0];
  let file: FileHandle | undefined;
  for await (const part of stream) {
    parts.push(part);
    size += part.length;
    held += part.length;
    if (held < IN_MEMORY) continue;
    file ??= await namelessFile();
    await file.appendFile(joinBytes(parts.splice(0)));
    held = 0;
  }
  await file?.appendFile(joinBytes(parts));
  return file ? fileInput(file, name, size) : bytesInput(joinBytes(parts), name);
}

/** Standard input and pipes give their bytes only once, so they are kept for later readings. */
const streams = new Map<string, Promise<Input>>();

function streamInput(path: string, signal?: AbortSignal): Promise<Input> {
  if (!streams.has(path)) {
    const stream = path === '-' ? process.stdin : createReadStream(path);
    const stop = (): void => void stream.destroy(signal?.reason);
    signal?.addEventListener('abort', stop);
    const kept = keep(stream, path === '-' ? 'standard input' : path);
    streams.set(
      path,
      kept.finally(() => signal?.removeEventListener('abort', stop)),
    );
  }
  return streams.get(path) as Promise<Input>;
}

export function pathOf(path: string | URL): string {
  if (path instanceof URL && path.protocol === 'file:') return process.getBuiltinModule('node:url').fileURLToPath(path);
  if (typeof path === 'string' && !path.includes('\0')) return path;
  throw new FeatsiftError('INVALID_OPTION', 'A file must be given as a path or a file: URL.');
}

/** Runs `work` on a file, or on standard input for "-". */
export async function withInput<T>(
  path: string,
  signal: AbortSignal | undefined,
  work: (input: Input) => Promise<T>,
): Promise<T> {
  let handle: FileHandle | undefined;
  signal?.throwIfAborted();
  try {
    if (path === '-' || !(await stat(path)).isFile()) return await work(await streamInput(path, signal));
    handle = await open(path);
    return await work(fileInput(handle, path, (await handle.stat()).size));
  } catch (error) {
    throw explainFileError(error, 'read', path);
  } finally {
    await handle?.close();
  }
}
