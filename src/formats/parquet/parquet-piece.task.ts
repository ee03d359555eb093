import type { ColumnChunk, ColumnMetaData, DecodedArray, FileMetaData, SchemaElement } from 'hyparquet';
import { DEFAULT_PARSERS } from 'hyparquet/src/convert.js';
import { parquetRead } from 'hyparquet/src/read.js';
import { compressors } from 'hyparquet-compressors';
import { FeatsiftError } from '../../error.js';
import { columnsFromCells } from '../../table/adapter.js';
import type { Column } from '../../table/column.js';
import { labelOf } from '../stored-cells.js';
import { decodeUtf8 } from '../utf8.js';
import { typeOf } from './element.js';
import { decodeNumbers } from './numbers.js';

/** One top-level column of one row group, as a file of its own. */
export interface Piece {
  readonly schema: SchemaElement[];
  /** Their offsets are into `bytes`. */
  readonly chunks: ColumnChunk[];
  readonly bytes: Uint8Array;
  readonly rows: number;
  readonly asLabels: boolean;
}

/** A piece's columns: none if it is all gaps, several for a list, and undefined if it must be read as labels. */
export type Spread = Column[] | undefined;

const textOrHex = (bytes: Uint8Array): string =>
  decodeUtf8(bytes) ?? `0x${Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('')}`;

/** Times stay milliseconds, with their fractions, and documents stay text. */
const parsers = {
  ...DEFAULT_PARSERS,
  timestampFromMilliseconds: Number,
  timestampFromMicroseconds: (time: bigint) => Number(time) / 1e3,
  timestampFromNanoseconds: (time: bigint) => Number(time / 1000n) / 1e3,
  dateFromDays: (days: number) => days * 86_400_000,
  jsonFromBytes: textOrHex,
  stringFromBytes: textOrHex,
};

async function decode({ schema, chunks, bytes, rows }: Piece): Promise<DecodedArray[]> {
  const group = { columns: chunks, num_rows: BigInt(rows), total_byte_size: 0n };
  const metadata: FileMetaData = {
    version: 2,
    schema: [{ name: 'root', num_children: 1 }, ...schema],
    num_rows: group.num_rows,
    row_groups: [group],
    metadata_length: 0,
  };
  const slice = (from: number, to = bytes.length): ArrayBuffer =>
    (from === 0 && to === bytes.buffer.byteLength ? bytes : new Uint8Array(bytes.subarray(from, to)))
      .buffer as ArrayBuffer;
  const pages: DecodedArray[] = [];
  const onChunk = ({ columnData }: { columnData: DecodedArray }) => pages.push(columnData);
  await parquetRead({ file: { byteLength: bytes.length, slice }, metadata, compressors, parsers, onChunk });
  if (pages.reduce((sum, page) => sum + page.length, 0) !== rows) throw new Error('a column lacks rows');
  return pages;
}

async function spread(piece: Piece): Promise<Spread> {
  const { schema, rows, asLabels } = piece;
  const [{ name, repetition_type }] = schema;
  const type = typeOf(schema.at(-1) as SchemaElement);
  const flat = schema.length === 1 && repetition_type !== 'REPEATED';
  if (flat && type !== 'category' && !asLabels) {
    const chunk = piece.chunks[0].meta_data as ColumnMetaData;
    const values = decodeNumbers(piece.bytes, rows, schema[0], chunk, { compressors, parsers });
    return values && [{ name, type, values }];
  }
  const pages = await decode(piece);
  const cells = ([] as unknown[]).concat(
    ...pages.map((page) => (Array.isArray(page) ? page : Array.from<unknown>(page))),
  );
  if (cells.every((cell) => cell === null || cell === undefined)) return [];
  if (flat || asLabels) return columnsFromCells(name, cells.map(labelOf));
  try {
    const columns = columnsFromCells(name, cells);
    if (columns.length === 0) return undefined;
    return type === 'time' ? columns.map((column) => ('values' in column ? { ...column, type } : column)) : columns;
  } catch (error) {
    if (error instanceof FeatsiftError && error.code === 'INVALID_DATA') return undefined;
    throw error;
  }
}

export function start(): (pieces: Piece[]) => Promise<Spread[]> {
  return async (pieces) => {
    const results = [];
    for (const piece of pieces) results.push(await spread(piece));
    return results;
  };
}
