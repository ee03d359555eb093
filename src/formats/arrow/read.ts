import { Table as ArrowTable, DataType, type RecordBatch, type Schema } from 'apache-arrow';
import { checkpoint } from '../../compute/run.js';
import { FeatsiftError } from '../../error.js';
import type { Column } from '../../table/column.js';
import { columnFromValues } from '../../table/from-values.js';
import { Table } from '../../table/table.js';
import type { Input } from '../input.js';
import { checkCells } from '../limits.js';
import type { Reading } from '../options.js';
import { readAsLabels, storedBatch, storedNames, storedTable } from '../stored.js';
import { isInexact, labelOf } from '../stored-cells.js';
import { openArrow } from './open.js';

function columnsOf(table: ArrowTable, j: number, { onNote }: Reading): readonly Column[] {
  const { name, type } = table.schema.fields[j];
  const cells = (): unknown[] => Array.from(table.getChildAt(j) ?? []);
  try {
    const { columns } = Table.from(table.selectAt([j]));
    const [column] = columns;
    const isWide =
      DataType.isInt(type) && 'values' in column && column.values.some((value) => Math.abs(value) >= 2 ** 53);
    if (!isWide || !cells().some(isInexact)) return columns;
  } catch (error) {
    if (!(error instanceof FeatsiftError && error.code === 'INVALID_DATA')) throw error;
  }
  onNote?.(readAsLabels(name));
  return [columnFromValues(name, cells().map(labelOf))];
}

const namesOf = (schema: Schema): string[] => schema.fields.map(({ name }) => name);

function convert(table: ArrowTable, options: Reading): Column[] {
  const wanted = new Set(storedNames(namesOf(table.schema), options));
  return table.schema.fields.flatMap(({ name }, j) => (wanted.has(name) ? columnsOf(table, j, options) : []));
}

export async function read(input: Input, options: Reading): Promise<Table> {
  const { schema, batches } = await openArrow(input);
  const all: RecordBatch[] = [];
  let rows = 0;
  for await (const batch of batches) {
    rows += batch.numRows;
    checkCells(rows * batch.numCols, options.maxCells);
    all.push(batch);
    await checkpoint(options);
  }
  return storedTable(convert(all.length > 0 ? new ArrowTable(all) : new ArrowTable(schema), options), options);
}

export async function* batches(input: Input, options: Reading): AsyncGenerator<Table> {
  let firstRow = 0;
  for await (const batch of (await openArrow(input)).batches) {
    yield storedBatch(convert(new ArrowTable(batch), options), options, firstRow);
    firstRow += batch.numRows;
  }
}

export async function names(input: Input, options: Reading): Promise<string[]> {
  const { schema, batches } = await openArrow(input);
  for await (const batch of batches) return convert(new ArrowTable(batch), options).map(({ name }) => name);
  return storedNames(namesOf(schema), options);
}
