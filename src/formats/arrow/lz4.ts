// LZ4 frames, which pyarrow writes by default. Their blocks refer back into earlier ones, which the decoder in
// hyparquet-compressors cannot follow, and lz4js gives wrong values without complaint.

const [BLOCK_CHECKSUM, CONTENT_SIZE, DICTIONARY] = [16, 8, 1];
const STORED = 2 ** 31;

/** Decodes one block into `out` from `start` on, and gives where it ended. */
function decodeBlock(block: Uint8Array, out: Uint8Array, start: number): number {
  let from = 0;
  let at = start;
  const extended = (nibble: number): number => {
    let length = nibble;
    for (let byte = nibble === 15 ? 255 : 0; byte === 255; length += byte) byte = block[from++];
    return length;
  };
  while (from < block.length) {
    const token = block[from++];
    const literals = extended(token >> 4);
    if (!(at + literals <= out.length)) throw new Error('an LZ4 block is too long');
    for (const end = from + literals; from < end;) out[at++] = block[from++];
    if (from >= block.length) break;
    const distance = block[from++] | (block[from++] << 8);
    const end = at + extended(token & 15) + 4;
    if (distance === 0 || distance > at || !(end <= out.length)) throw new Error('an LZ4 match is out of range');
    for (; at < end; at++) out[at] = out[at - distance];
  }
  return at;
}

export function decodeLz4Frame(frame: Uint8Array, out: Uint8Array): Uint8Array {
  const view = new DataView(frame.buffer, frame.byteOffset, frame.length);
  const flags = frame[4];
  let from = 7 + (flags & CONTENT_SIZE ? 8 : 0) + (flags & DICTIONARY ? 4 : 0);
  let at = 0;
  for (let size = view.getUint32(from, true); size > 0; size = view.getUint32(from, true)) {
    const block = frame.subarray(from + 4, from + 4 + (size % STORED));
    if (size >= STORED) out.set(block, at);
    at = size >= STORED ? at + block.length : decodeBlock(block, out, at);
    from += 4 + block.length + (flags & BLOCK_CHECKSUM ? 4 : 0);
  }
  if (at !== out.length) throw new Error('an LZ4 frame is too short');
  return out;
}
