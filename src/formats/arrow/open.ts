import { CompressionType, compressionRegistry, type RecordBatch, RecordBatchReader, type Schema } from 'apache-arrow';
import { decompressZstd } from 'hyparquet-compressors';
import { chunksOf, damaged, type Input } from '../input.js';
import { checkColumns, LIMITS, megabytes, tooLarge } from '../limits.js';
import { decodeLz4Frame } from './lz4.js';

export interface ArrowFile {
  readonly schema: Schema;
  /** Whether it has the layout of a stream, without a footer. */
  readonly isStream: boolean;
  /** Those that have rows, as they are read. */
  readonly batches: AsyncIterable<RecordBatch>;
}

/** Room for a compressed buffer, whose length the format puts in the eight bytes before it. */
function roomFor(compressed: Uint8Array): Uint8Array {
  const length = Number(new DataView(compressed.buffer).getBigInt64(compressed.byteOffset - 8, true));
  if (length <= LIMITS.pieceBytes) return new Uint8Array(length);
  throw tooLarge(
    `A column takes more than ${megabytes(LIMITS.pieceBytes)} in one batch. Write the file in smaller batches.`,
  );
}

function registerCodecs(): void {
  const decoders = [
    [CompressionType.LZ4_FRAME, decodeLz4Frame],
    [CompressionType.ZSTD, decompressZstd],
  ] as const;
  for (const [type, decode] of decoders) {
    const encode = compressionRegistry.get(type)?.encode;
    compressionRegistry.set(type, { encode, decode: (bytes) => decode(bytes, roomFor(bytes)) });
  }
}

/** The library reads a file by its footer only through something that looks like one of Node's file handles. */
const asFileHandle = (input: Input) => ({
  fd: 0,
  stat: async () => ({ size: input.size }),
  close: async () => {},
  async read(buffer: Uint8Array, offset: number, length: number, position: number) {
    const bytes = await input.read(position, Math.min(input.size, position + length));
    buffer.set(bytes, offset);
    return { buffer, bytesRead: bytes.length };
  },
});

async function* bytesOf(input: Input): AsyncGenerator<Uint8Array> {
  for await (const { bytes } of chunksOf(input)) yield bytes;
}

export async function openArrow(input: Input): Promise<ArrowFile> {
  registerCodecs();
  const fail = (error: unknown): never => {
    throw damaged(input, 'Arrow', error);
  };
  const hasSignatureAt = async (at: number) =>
    at >= 0 && String.fromCharCode(...(await input.read(at, at + 6))) === 'ARROW1';
  const isStream = !(await hasSignatureAt(0));
  if (!isStream && !(await hasSignatureAt(input.size - 6))) fail(new Error('its footer is missing'));
  const source = (isStream ? bytesOf(input) : asFileHandle(input)) as AsyncIterable<Uint8Array>;
  const reader = await RecordBatchReader.from(source).catch(fail);
  await reader.open().catch(fail);
  const schema = reader.schema ?? fail(new Error('it has no schema'));
  checkColumns(schema.fields.length);
  async function* batches(): AsyncGenerator<RecordBatch> {
    try {
      for await (const batch of reader) if (batch.numRows > 0) yield batch;
    } catch (error) {
      fail(error);
    }
  }
  return { schema, isStream, batches: batches() };
}
