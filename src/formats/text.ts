import { FeatsiftError, quote } from '../error.js';
import { type Chunk, chunksOf, type Input } from './input.js';
import { decodeUtf8 } from './utf8.js';

const SUGGESTION = 'Name the encoding: for most files from Windows it is `encoding` windows-1252.';

async function decoderFor(encoding: string): Promise<TextDecoder> {
  // Node's own decoder departs from the browsers' in Shift JIS, EUC-KR and Big5.
  const library = await import('@exodus/bytes/encoding.js');
  try {
    return new library.TextDecoder(encoding, { fatal: true });
  } catch (cause) {
    const problem = `\`encoding\` must be a name such as utf-8, windows-1252 or shift_jis, not ${quote(encoding)}.`;
    throw new FeatsiftError('INVALID_OPTION', problem, { cause });
  }
}

function byteOrderMark([first, second, third]: Uint8Array): string | undefined {
  if (first === 0xef && second === 0xbb && third === 0xbf) return 'utf-8';
  if (first === 0xff && second === 0xfe) return 'utf-16le';
  return first === 0xfe && second === 0xff ? 'utf-16be' : undefined;
}

function transcode(decoder: TextDecoder, bytes?: Uint8Array): Uint8Array {
  try {
    return new TextEncoder().encode(decoder.decode(bytes, { stream: bytes !== undefined }));
  } catch (cause) {
    const problem = `The file is not valid ${decoder.encoding}. Name its real \`encoding\`.`;
    throw new FeatsiftError('INVALID_DATA', problem, { cause });
  }
}

/** A text file in UTF-8, read by its byte-order mark, else by `encoding`. UTF-8 is passed on unchecked. */
export async function* utf8Chunks(input: Input, encoding: string): AsyncGenerator<Chunk> {
  let decoder: TextDecoder | undefined;
  let first = true;
  for await (let { bytes, share } of chunksOf(input)) {
    if (first) {
      const marked = byteOrderMark(bytes);
      if (marked === 'utf-8') bytes = bytes.subarray(3);
      else if ((marked ?? encoding) !== 'utf-8') decoder = await decoderFor(marked ?? encoding);
      first = false;
    }
    yield { bytes: decoder ? transcode(decoder, bytes) : bytes, share };
  }
  if (decoder) yield { bytes: transcode(decoder), share: 1 };
}

/** The text of `bytes`, which begin at line `firstLine` of the file. */
export function textOf(bytes: Uint8Array, firstLine = 1): string {
  const text = decodeUtf8(bytes);
  if (text !== undefined) return text;
  const before = new TextDecoder().decode(bytes).split('\ufffd', 1)[0];
  const line = firstLine + before.split(/\r\n?|\n/).length - 1;
  throw new FeatsiftError('INVALID_DATA', `Line ${line} is not valid UTF-8. ${SUGGESTION}`);
}
