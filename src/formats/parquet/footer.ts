import type { ColumnChunk, ColumnMetaData, FileMetaData, SchemaElement, SchemaTree } from 'hyparquet';
import { parquetMetadataAsync, parquetSchema } from 'hyparquet/src/metadata.js';
import { damaged, type Input } from '../input.js';
import { checkColumns } from '../limits.js';

/** A top-level column of a file. A nested one is stored as several leaves. */
export interface Stored {
  /** Its part of the schema, depth first. */
  readonly schema: SchemaElement[];
  /** Its leaves in each row group. */
  readonly chunks: ColumnMetaData[][];
}

export interface Footer {
  readonly metadata: FileMetaData;
  readonly names: readonly string[];
  readonly groupRows: readonly number[];
  column(name: string): Stored;
}

const elementsOf = ({ element, children }: SchemaTree): SchemaElement[] => [element, ...children.flatMap(elementsOf)];

/** Where a leaf's pages lie in the file. Some writers give 0 for a page that is not there. */
export function byteRange(chunk: ColumnMetaData): [from: number, to: number] {
  const from = Math.min(Number(chunk.dictionary_page_offset || Infinity), Number(chunk.data_page_offset));
  return [from, from + Number(chunk.total_compressed_size)];
}

/** A leaf's description once its pages start at `offset`, without what points elsewhere in the old file. */
export function movedChunk(chunk: ColumnMetaData, offset: number): ColumnChunk {
  const { type, encodings, path_in_schema, codec, num_values, total_uncompressed_size, total_compressed_size } = chunk;
  const shift = BigInt(offset - byteRange(chunk)[0]);
  const meta_data = {
    ...{ type, encodings, path_in_schema, codec, num_values, total_uncompressed_size, total_compressed_size },
    // An offset of 0 means "none", so a dictionary at the very start is left for the reader to find.
    data_page_offset: offset === 0 ? 0n : chunk.data_page_offset + shift,
    dictionary_page_offset: chunk.dictionary_page_offset ? chunk.dictionary_page_offset + shift : undefined,
  };
  return { file_offset: 0n, meta_data };
}

export async function readFooter(input: Input): Promise<Footer> {
  const slice = async (from: number, to = input.size) => new Uint8Array(await input.read(from, to)).buffer;
  const metadata = await parquetMetadataAsync({ byteLength: input.size, slice }).catch((error) => {
    throw damaged(input, 'Parquet', error);
  });
  const { children } = parquetSchema(metadata);
  checkColumns(children.length);
  const groups = metadata.row_groups.filter(({ num_rows }) => num_rows > 0);
  const columns = new Map<string, Stored>(
    children.map((child) => [child.element.name, { schema: elementsOf(child), chunks: groups.map(() => []) }]),
  );
  for (const [g, group] of groups.entries()) {
    for (const { meta_data } of group.columns)
      if (meta_data) columns.get(meta_data.path_in_schema[0])?.chunks[g].push(meta_data);
  }
  return {
    metadata,
    names: children.map(({ element }) => element.name),
    groupRows: groups.map(({ num_rows }) => Number(num_rows)),
    column: (name) => columns.get(name) as Stored,
  };
}
