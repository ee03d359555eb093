import {
  Table as ArrowTable,
  AsyncByteQueue,
  Bool,
  type Data,
  DataType,
  Field,
  Float64,
  makeData,
  RecordBatch,
  RecordBatchFileWriter,
  RecordBatchStreamWriter,
  type RecordBatchWriter,
  Schema,
  Struct,
  TimestampMicrosecond,
  Utf8,
  util,
} from 'apache-arrow';
import { arrowAdapter } from '../../table/arrow.js';
import { type CategoryColumn, type Column, numbersOf } from '../../table/column.js';
import type { Table } from '../../table/table.js';
import type { Input } from '../input.js';
import type { Output } from '../reader.js';
import { openArrow } from './open.js';

const BATCH_CELLS = 2e6;

/** Holds what the writer has put out until it is taken. */
class Outbox extends AsyncByteQueue {
  readonly parts: Uint8Array[] = [];

  override write(bytes: Uint8Array): void {
    this.parts.push(bytes);
  }
}

async function* encode(batches: AsyncIterable<RecordBatch>, writer: RecordBatchWriter): Output {
  const outbox = new Outbox();
  let total: number | undefined;
  for await (const batch of batches) {
    if (total === undefined) writer.reset(outbox, batch.schema);
    writer.write(batch);
    total = (total ?? 0) + batch.numRows;
    yield* outbox.parts.splice(0);
  }
  writer.finish();
  yield* outbox.parts;
  return total ?? 0;
}

function presence(values: Float64Array): { length: number; nullBitmap: Uint8Array } {
  const nullBitmap = new Uint8Array(Math.ceil(values.length / 64) * 8);
  for (let i = 0; i < values.length; i++) if (Number.isFinite(values[i])) nullBitmap[i >> 3] |= 1 << (i & 7);
  return { length: values.length, nullBitmap };
}

/** Arrow's builder would encode a level again for every cell. */
function textData(column: CategoryColumn): Data {
  const { codes, levels } = column;
  const encoded = new Map<number, Uint8Array>([[-1, new Uint8Array(0)]]);
  const [encoder, valueOffsets] = [new TextEncoder(), new Int32Array(codes.length + 1)];
  for (let i = 0; i < codes.length; i++) {
    if (!encoded.has(codes[i])) encoded.set(codes[i], encoder.encode(levels[codes[i]]));
    valueOffsets[i + 1] = valueOffsets[i] + (encoded.get(codes[i]) as Uint8Array).length;
  }
  const data = new Uint8Array(valueOffsets[codes.length]);
  for (let i = 0; i < codes.length; i++) data.set(encoded.get(codes[i]) as Uint8Array, valueOffsets[i]);
  return makeData({ ...presence(numbersOf(column)), type: new Utf8(), valueOffsets, data });
}

function dataOf(column: Column, from: number, to: number): Data {
  if (column.type === 'category') return textData({ ...column, codes: column.codes.subarray(from, to) });
  const values = column.values.subarray(from, to);
  const common = presence(values);
  if (column.type === 'number') return makeData({ ...common, type: new Float64(), data: values });
  if (column.type === 'boolean') return makeData({ ...common, type: new Bool(), data: util.packBools(values) });
  const data = BigInt64Array.from(values, (time) => (Number.isFinite(time) ? BigInt(Math.round(time * 1000)) : 0n));
  return makeData({ ...common, type: new TimestampMicrosecond('UTC'), data });
}

async function* recordBatches(tables: AsyncIterable<Table>): AsyncGenerator<RecordBatch> {
  for await (const { columns, numRows } of tables) {
    const step = Math.max(1000, Math.ceil(BATCH_CELLS / columns.length));
    for (let from = 0; from === 0 || from < numRows; from += step) {
      const length = Math.min(step, numRows - from);
      const children = columns.map((column) => dataOf(column, from, from + length));
      const fields = columns.map(({ name }, j) => new Field(name, children[j].type, true));
      yield new RecordBatch(new Schema(fields), makeData({ type: new Struct(fields), length, children }));
    }
  }
}

export const write = (tables: AsyncIterable<Table>): Output =>
  encode(recordBatches(tables), new RecordBatchFileWriter());

/** Arrow to Arrow, with the types as they are. */
export async function* copy(input: Input, names: readonly string[]): Output {
  const { schema, isStream, batches } = await openArrow(input);
  const narrow = (table: ArrowTable): ArrowTable => arrowAdapter(table).select(names) as ArrowTable;
  async function* narrowed(): AsyncGenerator<RecordBatch> {
    let any = false;
    for await (const batch of batches) {
      any = true;
      yield* narrow(new ArrowTable(batch)).batches;
    }
    if (!any) yield new RecordBatch(narrow(new ArrowTable(schema)).schema, undefined);
  }
  // Only a stream may replace a dictionary between batches.
  const staysStream = isStream && schema.fields.some(({ type }) => DataType.isDictionary(type));
  return yield* encode(narrowed(), staysStream ? new RecordBatchStreamWriter() : new RecordBatchFileWriter());
}
