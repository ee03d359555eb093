import { explainMemory, FeatsiftError, quote } from '../error.js';
import type { Table } from '../table/table.js';
import { inputFormat } from './format.js';
import { bytesInput, chunksOf, collect, type Input, isGzipped } from './input.js';
import type { Format, Reading } from './options.js';
import type { Reader } from './reader.js';

/** Each format's library is loaded when a file first needs it. */
const READERS: Record<Format, () => Promise<Reader>> = {
  csv: () => import('./csv/read.js'),
  tsv: () => import('./csv/read.js'),
  parquet: () => import('./parquet/read.js'),
  arrow: () => import('./arrow/read.js'),
  json: () => import('./json/read.js'),
  jsonl: () => import('./json/read.js'),
  excel: () => import('./excel.js'),
};

/** A file whose format is known. */
export interface Opened {
  readonly input: Input;
  readonly reader: Reader;
  readonly options: Reading & { readonly format: Format };
}

export async function open(input: Input, options: Reading): Promise<Opened> {
  const gzipped = await isGzipped(input);
  let head = await input.read(0, Math.min(input.size, 256));
  if (gzipped) {
    const chunks = chunksOf(input);
    head = (await chunks.next()).value?.bytes ?? new Uint8Array(0);
    await chunks.return(undefined);
  }
  if (head.length === 0) throw new FeatsiftError('INVALID_DATA', `${quote(input.name)} is empty.`);
  const format = options.format ?? inputFormat(input.name, head);
  const seeks = format === 'parquet' || format === 'arrow';
  return {
    input: gzipped && seeks ? bytesInput(await collect(input, chunksOf(input)), input.name) : input,
    reader: await READERS[format](),
    options: { ...options, format },
  };
}

export async function readInput(file: Input, given: Reading): Promise<Table> {
  given.signal?.throwIfAborted();
  try {
    const { input, reader, options } = await open(file, given);
    return await reader.read(input, options);
  } catch (error) {
    throw explainMemory(error);
  }
}

/** The names that `readInput` would give, from as little of the file as shows them. */
export async function readNames(file: Input, given: Reading): Promise<readonly string[]> {
  const { input, reader, options } = await open(file, { ...given, onNote: undefined, onProgress: undefined });
  return reader.names ? reader.names(input, options) : (await reader.read(input, options)).names;
}
