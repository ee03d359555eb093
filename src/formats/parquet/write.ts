import type { KeyValue, SchemaElement } from 'hyparquet';
import { ByteWriter, ParquetWriter } from 'hyparquet-writer';
import type { Column } from '../../table/column.js';
import { Table } from '../../table/table.js';
import type { Output } from '../reader.js';
import { stack } from '../stack.js';
import { elementOf } from './element.js';

const ROW_GROUP_CELLS = 2e6;

/** Some rows of a column as the library takes them for `element`. */
export function storedCells(column: Column, element: SchemaElement, from: number, to: number): unknown[] {
  if (column.type === 'category')
    return Array.from(column.codes.subarray(from, to), (code) => column.levels[code] ?? null);
  const { type, values } = column;
  const cells = new Array<unknown>(to - from);
  for (let row = from; row < to; row++) {
    const value = values[row];
    if (Number.isNaN(value) || (type !== 'number' && !Number.isFinite(value))) cells[row - from] = null;
    else if (element.type === 'INT64') cells[row - from] = BigInt(Math.round(type === 'time' ? value * 1000 : value));
    else cells[row - from] = type === 'boolean' ? value === 1 : value;
  }
  return cells;
}

/** The library writes the logical type of an integer so that Arrow rejects the file. The older annotation says the same. */
function withOldIntegerType({ logical_type, ...element }: SchemaElement): SchemaElement {
  if (logical_type?.type !== 'INTEGER') return { ...element, logical_type };
  const converted_type = `${logical_type.isSigned ? '' : 'U'}INT_${logical_type.bitWidth}`;
  return { ...element, converted_type } as SchemaElement;
}

/** `schema` lists the elements of `count` columns, depth first. */
export function startFile(
  writer: ByteWriter,
  count: number,
  schema: readonly SchemaElement[],
  kvMetadata?: KeyValue[],
): ParquetWriter {
  // The writer is typed against an older release of the reader.
  const elements = schema.map(withOldIntegerType) as ParquetWriter['schema'];
  return new ParquetWriter({ writer, schema: [{ name: 'root', num_children: count }, ...elements], kvMetadata });
}

/** Takes what has been written so far. */
export function drain(bytes: ByteWriter): Uint8Array {
  const written = bytes.getBytes().slice();
  bytes.index = 0;
  return written;
}

/** Joins small tables until they fill half a row group. */
async function* joined(batches: AsyncIterable<Table>): AsyncGenerator<Table> {
  let held: Table[] = [];
  const join = (): Table => new Table(held[0].columns.map((_, j) => stack(held.map(({ columns }) => columns[j]))));
  for await (const table of batches) {
    held.push(table);
    if (held.reduce((sum, { numRows }) => sum + numRows, 0) * table.columns.length < ROW_GROUP_CELLS / 2) continue;
    yield join();
    held = [];
  }
  if (held.length > 0) yield join();
}

export async function* write(batches: AsyncIterable<Table>): Output {
  const bytes = new ByteWriter();
  let file: ParquetWriter | undefined;
  for await (const { columns, numRows } of joined(batches)) {
    const elements = columns.map(elementOf);
    file ??= startFile(bytes, columns.length, elements);
    const step = Math.max(1000, Math.ceil(ROW_GROUP_CELLS / columns.length));
    for (let from = 0; from < numRows; from += step) {
      const to = Math.min(numRows, from + step);
      const columnData = columns.map((column, j) => ({
        name: column.name,
        data: storedCells(column, elements[j], from, to),
      }));
      file.write({ columnData, rowGroupSize: step });
      yield drain(bytes);
    }
  }
  file?.finish();
  yield drain(bytes);
  return Number(file?.num_rows ?? 0);
}
