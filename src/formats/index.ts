// Files as bytes, for a browser. src/node does the same for paths.
import { checkOptions } from '../options/option.js';
import type { Table, TableLike } from '../table/table.js';
import { bytesInput, type Input } from './input.js';
import {
  type CopyOptions,
  copyOptions,
  type ReadOptions,
  tableOptions,
  type WriteOptions,
  writeOptions,
} from './options.js';
import { readInput } from './read.js';
import type { Output } from './reader.js';
import { copyOutput, pour, tableOutput } from './write.js';

/** The name of a `File` hints at its format. */
export type FileLike = Uint8Array | Blob;

function inputOf(file: FileLike): Input {
  if (!(file instanceof Blob)) return bytesInput(file, 'The input');
  const read = async (from: number, to: number) => new Uint8Array(await file.slice(from, to).arrayBuffer());
  return { name: (file as File).name ?? 'The input', size: file.size, read };
}

async function blobOf(output: Output, signal?: AbortSignal): Promise<Blob> {
  const parts: BlobPart[] = [];
  await pour(output, (bytes) => parts.push(bytes as BlobPart), signal);
  return new Blob(parts);
}

export async function readBytes(file: FileLike, options?: ReadOptions): Promise<Table> {
  return readInput(inputOf(file), checkOptions('readBytes', tableOptions, options));
}

/** Writes CSV unless `format` says otherwise. */
export async function writeBytes(data: TableLike, options?: WriteOptions): Promise<Blob> {
  const { format = 'csv', ...run } = checkOptions('writeBytes', writeOptions, options);
  return blobOf(tableOutput(data, format, run), run.signal);
}

/** The named columns of a file, with their cells as they came. Writes CSV unless `outFormat` says otherwise. */
export async function copyBytes(file: FileLike, names: readonly string[], options?: CopyOptions): Promise<Blob> {
  const { outFormat = 'csv', ...reading } = checkOptions('copyBytes', copyOptions, options);
  return blobOf(copyOutput(inputOf(file), names, outFormat, reading), reading.signal);
}
