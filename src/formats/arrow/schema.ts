import { RecordBatchReader, Schema, Table, tableToIPC } from 'apache-arrow';

/** A message opens with a marker and its length, and the schema is the first message of a stream. */
const PREFIX_BYTES = 8;

/**
 * Narrows an Arrow schema, in base64 as Parquet files carry it, to `names`. Undefined if it lacks one of them or has a
 * type that the library does not know: Parquet's own types then stand alone.
 */
export function narrowSchema(encoded: string, names: readonly string[]): string | undefined {
  try {
    const { schema } = RecordBatchReader.from(Uint8Array.fromBase64(encoded)).open();
    const byName = new Map(schema.fields.map((field) => [field.name, field]));
    const fields = names.flatMap((name) => byName.get(name) ?? []);
    if (fields.length < names.length) return undefined;
    const stream = tableToIPC(new Table(new Schema(fields, schema.metadata)), 'stream');
    const length = PREFIX_BYTES + new DataView(stream.buffer, stream.byteOffset).getInt32(4, true);
    return stream.subarray(0, length).toBase64();
  } catch {
    return undefined;
  }
}
