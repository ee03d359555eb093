import type { FeatsiftError } from '../../error.js';
import { type Chunk, type Input, joinBytes } from '../input.js';
import { LIMITS, megabytes, tooLarge } from '../limits.js';
import type { Reading } from '../options.js';
import { utf8Chunks } from '../text.js';
import type { Dialect } from './dialect.js';

const QUOTE = 34;

export const longRow = (): FeatsiftError =>
  tooLarge(
    `A row is longer than ${megabytes(LIMITS.rowBytes)}. Look for a quote that is never closed, or check \`format\`.`,
  );

/** Gives the function that finds, chunk after chunk, the end of the last whole row; 0 if none ends in the chunk. */
function rowEnds(delimiter: number, newline: number): (bytes: Uint8Array) => number {
  let inQuotes = false;
  // A quote opens at the start of a cell, and right after a closing one, which makes a doubled quote.
  let mayOpen = true;
  return (bytes) => {
    if (!inQuotes && !bytes.includes(QUOTE)) {
      if (bytes.length > 0) mayOpen = bytes.at(-1) === delimiter || bytes.at(-1) === newline;
      return bytes.lastIndexOf(newline) + 1;
    }
    let end = 0;
    let quoted = inQuotes;
    let opens = mayOpen;
    for (let i = 0; i < bytes.length; i++) {
      const byte = bytes[i];
      if (byte === QUOTE) {
        opens ||= quoted;
        if (opens) quoted = !quoted;
      } else if (!quoted) {
        opens = byte === delimiter || byte === newline;
        if (byte === newline) end = i + 1;
      }
    }
    [inQuotes, mayOpen] = [quoted, opens];
    return end;
  };
}

function withoutFooter(block: Uint8Array, count: number, delimiter: number, newline: number): Uint8Array {
  let end = block.length;
  for (let left = count; left > 0 && end > 0;) {
    const start = end < 2 ? 0 : block.lastIndexOf(newline, end - 2) + 1;
    if (block.subarray(start, end).some((byte) => byte > 32 && byte !== delimiter && byte !== QUOTE)) left--;
    end = start;
  }
  return block.subarray(0, end);
}

/** The data of a file in blocks of whole rows, each ending in a line end. There is at least one, which may be empty. */
export async function* blocksOf(input: Input, dialect: Dialect, options: Reading): AsyncGenerator<Chunk> {
  const [delimiter, newline] = [dialect.delimiter.charCodeAt(0), dialect.newline.charCodeAt(0)];
  const lastEnd = rowEnds(delimiter, newline);
  let linesToSkip = dialect.firstLine - 1;
  let rest: Uint8Array[] = [];
  // A block waits for the next, so that the footer is whole when the file ends.
  const held: Chunk[] = [];
  for await (let { bytes, share } of utf8Chunks(input, options.encoding)) {
    while (linesToSkip > 0 && bytes.length > 0) {
      const end = bytes.indexOf(newline) + 1;
      bytes = bytes.subarray(end || bytes.length);
      if (end > 0) linesToSkip--;
    }
    const end = lastEnd(bytes);
    if (end > 0) {
      held.push({ bytes: joinBytes([...rest, bytes.subarray(0, end)]), share });
      rest = [];
    }
    if (end < bytes.length) rest.push(bytes.subarray(end));
    if (rest.reduce((sum, part) => sum + part.length, 0) > LIMITS.rowBytes) throw longRow();
    if (held.length > 2) yield held.shift() as Chunk;
  }
  if (rest.length > 0) rest.push(Uint8Array.of(newline));
  const last = joinBytes([...held.map(({ bytes }) => bytes), ...rest]);
  yield { bytes: withoutFooter(last, options.footerRows ?? 0, delimiter, newline), share: 1 };
}
