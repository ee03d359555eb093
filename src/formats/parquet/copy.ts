// Parquet to Parquet. A column's pages are copied without being decoded, so its type and its values cannot change.
import type { ColumnChunk, KeyValue, SchemaElement } from 'hyparquet';
import { ByteWriter, type ParquetWriter } from 'hyparquet-writer';
import type { Column } from '../../table/column.js';
import { listNameOf } from '../../table/lists.js';
import { unknownColumn } from '../../table/names.js';
import type { Input } from '../input.js';
import type { Reading } from '../options.js';
import type { Output } from '../reader.js';
import { storedNames } from '../stored.js';
import { elementOf, typeOf } from './element.js';
import { byteRange, type Footer, movedChunk, readFooter } from './footer.js';
import { drain, startFile, storedCells } from './write.js';

const SLICE_BYTES = 1 << 22;

/** Arrow and Spark note types that Parquet lacks, such as time zones and vectors, in schemas of their own. */
async function narrowedNotes(notes: readonly KeyValue[], names: readonly string[]): Promise<KeyValue[]> {
  const kept: KeyValue[] = [];
  for (const { key, value = '' } of notes) {
    if (key === 'pandas') kept.push({ key, value });
    if (key === 'ARROW:schema') {
      const { narrowSchema } = await import('../arrow/schema.js');
      const narrowed = narrowSchema(value, names);
      if (narrowed) kept.push({ key, value: narrowed });
    }
    if (key === 'org.apache.spark.sql.parquet.row.metadata') {
      const byName = new Map(JSON.parse(value).fields.map((field: { name: string }) => [field.name, field]));
      const fields = names.map((name) => byName.get(name));
      if (fields.every(Boolean)) kept.push({ key, value: JSON.stringify({ type: 'struct', fields }) });
    }
  }
  return kept;
}

/** The schema of one element of a list, such as `vector[3]`, which becomes a column of its own. */
function listElement(footer: Footer, name: string): SchemaElement {
  const leaf = footer.column(listNameOf(name) as string).schema.at(-1) as SchemaElement;
  const type = typeOf(leaf);
  const isPlain = type === 'number' && !leaf.converted_type && !leaf.logical_type;
  return { ...elementOf({ name, type }), ...(isPlain && { type: leaf.type }) };
}

/** Encodes the list elements of one row group, and gives their chunks without ending the group. */
function writeElements(
  file: ParquetWriter,
  elements: readonly SchemaElement[],
  columns: readonly Column[],
  rows: number,
): ColumnChunk[] {
  const spread = new Map(columns.map((column) => [column.name, column]));
  const columnData = elements.map((element) => {
    const { name } = element;
    const column = spread.get(name);
    // A list that is missing from every row of this group has not spread.
    if (!column && spread.get(listNameOf(name) as string)?.type !== 'number')
      throw unknownColumn(name, [...spread.keys()]);
    return {
      name,
      data: column ? storedCells(column, element, 0, rows) : new Array(rows).fill(null),
      offsetIndex: false,
    };
  });
  file.write({ columnData, rowGroupSize: rows });
  return file.row_groups.pop()?.columns ?? [];
}

export async function* copy(input: Input, names: readonly string[], _: unknown, options: Reading): Output {
  const footer = await readFooter(input);
  const whole = new Set(footer.names);
  const elementNames = names.filter((name) => !whole.has(name));
  const lists = storedNames(footer.names, { ...options, columns: elementNames });
  const elements = new Map(elementNames.map((name) => [name, listElement(footer, name)]));
  const schema = names.flatMap((name) => elements.get(name) ?? footer.column(name).schema);
  const bytes = new ByteWriter();
  const file = startFile(
    bytes,
    names.length,
    schema,
    await narrowedNotes(footer.metadata.key_value_metadata ?? [], names),
  );
  for (const [group, rows] of footer.groupRows.entries()) {
    const written = new Map<string, ColumnChunk[]>();
    if (elements.size > 0) {
      const { readPart } = await import('./read.js');
      const columns = await readPart(
        { input, footer, names: lists, groups: [group] },
        { ...options, onProgress: undefined },
      );
      const chunks = writeElements(file, [...elements.values()], columns, rows);
      for (const [j, name] of elementNames.entries()) written.set(name, [chunks[j]]);
    }
    yield drain(bytes);
    for (const name of names.filter((name) => whole.has(name))) {
      const moved: ColumnChunk[] = [];
      for (const chunk of footer.column(name).chunks[group]) {
        const [from, to] = byteRange(chunk);
        moved.push(movedChunk(chunk, bytes.offset));
        for (let at = from; at < to; at += SLICE_BYTES) yield input.read(at, Math.min(to, at + SLICE_BYTES));
        bytes.offset += to - from;
      }
      written.set(name, moved);
    }
    const columns = names.flatMap((name) => written.get(name) ?? []);
    const size = columns.reduce((sum, { meta_data }) => sum + (meta_data?.total_uncompressed_size ?? 0n), 0n);
    file.row_groups.push({
      columns,
      num_rows: BigInt(rows),
      total_byte_size: size,
    } as ParquetWriter['row_groups'][number]);
    options.onProgress?.({ stage: 'reading', done: group + 1, total: footer.groupRows.length });
  }
  const total = footer.groupRows.reduce((sum, rows) => sum + rows, 0);
  file.num_rows = BigInt(total);
  file.finish();
  yield drain(bytes);
  return total;
}
