import { readFile, writeFile } from 'node:fs/promises';
import { readBytes, writeBytes } from '../formats/index.js';
import type { CopyOptions, ReadOptions, WriteOptions } from '../formats/options.js';
import type { Table, TableLike } from '../table/table.js';

export { type CopyOptions, type ReadOptions, readOptions, type WriteOptions } from '../formats/options.js';

export async function readTable(path: string, options?: ReadOptions): Promise<Table> {
  return readBytes(await readFile(path), options);
}

export async function writeTable(path: string, data: TableLike, options?: WriteOptions): Promise<void> {
  await writeFile(path, new Uint8Array(await (await writeBytes(data, options)).arrayBuffer()));
}

export async function copyColumns(
  input: string,
  output: string,
  names: readonly string[],
  options?: CopyOptions,
): Promise<{ rows: number }> {
  const table = await readTable(input, options);
  await writeTable(output, table.select(names));
  return { rows: table.numRows };
}
