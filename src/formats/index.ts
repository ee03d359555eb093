import Papa from 'papaparse';
import { Table, type TableLike } from '../table/table.js';
import type { CopyOptions, ReadOptions, WriteOptions } from './options.js';

export type FileLike = Uint8Array | Blob;

export async function readBytes(file: FileLike, _options?: ReadOptions): Promise<Table> {
  const text = await new Blob([file as BlobPart]).text();
  return Table.from(Papa.parse<object>(text, { header: true, dynamicTyping: true, skipEmptyLines: true }).data);
}

export async function writeBytes(data: TableLike, _options?: WriteOptions): Promise<Blob> {
  return new Blob([Papa.unparse(Table.from(data).toRecords(), { newline: '\n' }), '\n']);
}

export async function copyBytes(file: FileLike, names: readonly string[], options?: CopyOptions): Promise<Blob> {
  return writeBytes((await readBytes(file, options)).select(names));
}
