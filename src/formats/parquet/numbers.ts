// A flat column of numbers, page by page. Writers put nearly all such pages through a dictionary, which the library
// would look up into plain arrays; here its page decoders work on typed ones, in a third of the time.
import type { ColumnMetaData, DecodedArray, SchemaElement } from 'hyparquet';
import { parquetHeader, readPage } from 'hyparquet/src/column.js';
import { convert } from 'hyparquet/src/convert.js';
import { decompressPage } from 'hyparquet/src/datapage.js';
import { readRleBitPackedHybrid } from 'hyparquet/src/encoding.js';
import { getSchemaPath } from 'hyparquet/src/schema.js';
import { isInexact } from '../stored-cells.js';

type Decoder = Parameters<typeof readPage>[2];

const readerOf = (bytes: Uint8Array) => ({
  view: new DataView(bytes.buffer, bytes.byteOffset, bytes.length),
  offset: 0,
});

/** False if a number would change an integer. */
function copyCells(cells: DecodedArray, into: Float64Array): boolean {
  if (ArrayBuffer.isView(cells) && typeof cells[0] === 'number') {
    into.set(cells as Float64Array);
    return true;
  }
  for (let i = 0; i < cells.length; i++) {
    const cell = cells[i];
    if (typeof cell === 'number') into[i] = cell;
    else if (isInexact(cell)) return false;
    else into[i] = Number(cell ?? Number.NaN);
  }
  return true;
}

/** A page of version 1: whether each row has a value, the width of an index in bits, and the indices. */
function lookUp(page: Uint8Array, isOptional: boolean, dictionary: Float64Array, into: Float64Array): void {
  const reader = readerOf(page);
  const defined = new Uint8Array(into.length).fill(1);
  if (isOptional) readRleBitPackedHybrid(reader, 1, defined);
  const hasGaps = defined.includes(0);
  const indices = new Uint32Array(hasGaps ? defined.reduce((sum, bit) => sum + bit, 0) : into.length);
  const width = page[reader.offset++];
  if (width > 0) readRleBitPackedHybrid(reader, width, indices, page.length - reader.offset);
  for (let row = 0, next = 0; row < into.length; row++)
    into[row] = defined[row] ? dictionary[indices[next++]] : Number.NaN;
}

/** Undefined if a number would change an integer. */
export function decodeNumbers(
  bytes: Uint8Array,
  rows: number,
  element: SchemaElement,
  { codec, type }: ColumnMetaData,
  { compressors, parsers }: Pick<Decoder, 'compressors' | 'parsers'>,
): Float64Array | undefined {
  const schemaPath = getSchemaPath([{ name: 'root', num_children: 1 }, element], [element.name]);
  const decoder = { pathInSchema: [element.name], element, schemaPath, codec, type, compressors, parsers };
  const reader = readerOf(bytes);
  const values = new Float64Array(rows);
  let dictionary: Float64Array | undefined;
  for (let row = 0; row < rows;) {
    const header = parquetHeader(reader);
    const { encoding, num_values: count = 0 } = header.data_page_header ?? {};
    if (dictionary && encoding?.endsWith('_DICTIONARY')) {
      const packed = bytes.subarray(reader.offset, reader.offset + header.compressed_page_size);
      const page = decompressPage(packed, header.uncompressed_page_size, codec, compressors);
      lookUp(page, element.repetition_type === 'OPTIONAL', dictionary, values.subarray(row, row + count));
      reader.offset += packed.length;
      row += count;
      continue;
    }
    const { data = [] } = readPage(reader, header, decoder, dictionary, 0);
    if (header.type === 'DICTIONARY_PAGE') {
      dictionary = new Float64Array(data.length);
      if (!copyCells(convert(data, decoder), dictionary)) return undefined;
    } else {
      if (!copyCells(data, values.subarray(row))) return undefined;
      row += data.length;
    }
  }
  return values;
}
