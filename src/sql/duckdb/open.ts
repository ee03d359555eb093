import { FeatsiftError, quote } from '../../error.js';
import { inputFormat } from '../../formats/format.js';
import type { Reading } from '../../formats/options.js';
import { withInput } from '../../node/open.js';
import { columnsOf } from '../columns.js';
import { openSource, type SqlSource } from '../source.js';
import { type DuckDB, startDuckDB } from './engine.js';
import { findFiles } from './files.js';
import { viewText } from './text-files.js';
import { viewJson, viewParquet } from './typed-files.js';
import type { View } from './view.js';
import { writeColumns } from './write.js';

const SIGNATURE_BYTES = 256;

async function viewFiles(engine: DuckDB, files: string[], reading: Reading): Promise<View> {
  const format =
    reading.format ??
    (await withInput(files[0], reading.signal, async (input) =>
      inputFormat(input.name, await input.read(0, Math.min(input.size, SIGNATURE_BYTES))),
    ));
  if (format === 'csv' || format === 'tsv') return viewText(engine, files, { ...reading, format });
  if (format === 'arrow' || format === 'excel') {
    const advice = 'Read it without `engine`, or save it as Parquet.';
    throw new FeatsiftError(
      'FILE_ERROR',
      `DuckDB reads Parquet, CSV, TSV and JSON, but not ${quote(files[0])}. ${advice}`,
    );
  }
  const refused = (['types', 'na', 'labelCase'] as const).find((name) => reading[name] !== undefined);
  if (refused) throw new FeatsiftError('INVALID_OPTION', `DuckDB honours \`${refused}\` only for CSV and TSV.`);
  return (format === 'parquet' ? viewParquet : viewJson)(engine, files, reading);
}

export async function openDuckDB(paths: readonly string[], reading: Reading, memoryLimit?: string): Promise<SqlSource> {
  const engine = await startDuckDB(memoryLimit);
  return openSource(engine, async () => {
    const view = await viewFiles(engine, await findFiles(engine, paths, reading), reading);
    return {
      engine,
      ...(view.table ?? { from: view.from }),
      columns: await columnsOf(engine, view.from, view.declared, reading),
      write: (columns, path, options) => writeColumns(engine, view, columns, path, options),
    };
  });
}
