import { FeatsiftError, quote } from '../error.js';
import { LIMITS, megabytes, tooLarge } from './limits.js';

/** A file, wherever it lives. It can be read any number of times. */
export interface Input {
  /** Its extension hints at the format. */
  readonly name: string;
  readonly size: number;
  /** The bytes from `from` up to `to`, which the caller must not change. */
  read(from: number, to: number): Promise<Uint8Array>;
}

/** A piece of a file's content, and the share of the file that lies before the piece's end. */
export interface Chunk {
  readonly bytes: Uint8Array;
  readonly share: number;
}

const CHUNK_BYTES = 1 << 20;
/** Small, since a piece may grow a thousandfold. */
const GZIP_BYTES = 1 << 15;

export const bytesInput = (bytes: Uint8Array, name: string): Input => ({
  name,
  size: bytes.length,
  read: async (from, to) => bytes.subarray(from, to),
});

export function joinBytes(parts: readonly Uint8Array[]): Uint8Array {
  // A plain view, since one of Node's buffers has methods that behave otherwise.
  if (parts.length === 1) return new Uint8Array(parts[0].buffer, parts[0].byteOffset, parts[0].length);
  const whole = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}

/** Puts a library's complaint about a file into our words, and leaves our own errors and an abort as they are. */
export function damaged(input: Input, kind: string, error: unknown): unknown {
  if (error instanceof FeatsiftError || !(error instanceof Error) || /allocation failed/.test(error.message))
    return error;
  const problem = `${quote(input.name)} cannot be read as ${kind}: it is cut short, damaged or of another format`;
  return new FeatsiftError('FILE_ERROR', `${problem} (${error.message.replace(/\s+/g, ' ')}).`, { cause: error });
}

export async function isGzipped(input: Input): Promise<boolean> {
  const [first, second] = await input.read(0, Math.min(2, input.size));
  return first === 0x1f && second === 0x8b;
}

async function* slices(input: Input, step: number): AsyncGenerator<Chunk> {
  for (let from = 0; from < input.size; from += step) {
    const to = Math.min(input.size, from + step);
    yield { bytes: await input.read(from, to), share: to / input.size };
  }
}

async function* gunzipped(input: Input): AsyncGenerator<Chunk> {
  const { readable, writable } = new DecompressionStream('gzip');
  const writer = writable.getWriter();
  let share = 0;
  // One write at a time, since Node's stream would queue the whole file.
  const feed = async (): Promise<void> => {
    for await (const slice of slices(input, GZIP_BYTES)) {
      share = slice.share;
      await writer.write(slice.bytes as Uint8Array<ArrayBuffer>);
    }
    await writer.close();
  };
  // The reading end reports every failure, so that of the abort itself is of no interest.
  feed().catch((error) => writer.abort(error).catch(() => {}));
  let parts: Uint8Array[] = [];
  let [total, given] = [0, 0];
  try {
    for await (const part of readable) {
      parts.push(part);
      total += part.length;
      if (total - given < CHUNK_BYTES) continue;
      if (total > Math.max(LIMITS.freeBytes, LIMITS.expansion * share * input.size)) {
        const problem = `expands to over ${megabytes(LIMITS.freeBytes)} and ${LIMITS.expansion} times its size`;
        throw tooLarge(`${quote(input.name)} ${problem}. If it is a table, decompress it first.`);
      }
      yield { bytes: joinBytes(parts), share };
      [parts, given] = [[], total];
    }
  } catch (error) {
    throw damaged(input, 'gzip', error);
  }
  if (total > given) yield { bytes: joinBytes(parts), share: 1 };
}

/** The content from its start, decompressed if it is gzipped. */
export async function* chunksOf(input: Input): AsyncGenerator<Chunk> {
  yield* (await isGzipped(input)) ? gunzipped(input) : slices(input, CHUNK_BYTES);
}

/** All of `chunks`, for a format that cannot be read in pieces. */
export async function collect(input: Input, chunks: AsyncIterable<Chunk>): Promise<Uint8Array> {
  const parts: Uint8Array[] = [];
  let total = 0;
  for await (const { bytes } of chunks) {
    parts.push(bytes);
    total += bytes.length;
    if (total <= LIMITS.documentBytes) continue;
    const advice = 'Save it as CSV, JSON Lines or Parquet without gzip, which are read in pieces.';
    throw tooLarge(`${quote(input.name)} holds more than ${megabytes(LIMITS.documentBytes)}. ${advice}`);
  }
  return joinBytes(parts);
}
