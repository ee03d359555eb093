import { counted, FeatsiftError, quote } from '../../error.js';
import type { Reading } from '../options.js';
import { isRecord } from './records.js';

function* zip(names: readonly string[], rows: Iterable<unknown>): Generator<unknown> {
  for (const row of rows) yield Array.isArray(row) ? Object.fromEntries(names.map((name, j) => [name, row[j]])) : row;
}

function checkWidths(rows: readonly unknown[], width: number, { padRows }: Reading): void {
  const odd = rows.findIndex((row) => !Array.isArray(row) || row.length > width || (row.length < width && !padRows));
  if (odd < 0) return;
  const problem = `Row ${odd + 1} is not a list of ${counted(width, 'cell')}. \`padRows\` fills short rows with gaps.`;
  throw new FeatsiftError('INVALID_DATA', problem);
}

function listRecords(rows: readonly unknown[], options: Reading): Iterable<unknown> {
  const [first, ...body] = rows;
  if (!Array.isArray(first)) return rows;
  const hasHeader = options.header ?? first.every((cell) => typeof cell === 'string');
  checkWidths(hasHeader ? body : rows, first.length, options);
  return hasHeader ? zip(first.map(String), body) : rows;
}

function* transposed(
  columns: [string, Record<string, unknown>][],
  keys: Iterable<string | number>,
): Generator<unknown> {
  for (const key of keys) yield Object.fromEntries(columns.map(([name, cells]) => [name, cells[key]]));
}

/** The records of a JSON document in any layout that pandas writes, or of one list of records inside a wrapper. */
export function recordsOf(document: unknown, options: Reading): Iterable<unknown> {
  if (Array.isArray(document)) return listRecords(document, options);
  const entries = isRecord(document) ? Object.entries(document) : [];
  const { columns, data } = Object.fromEntries(entries);
  if (Array.isArray(columns) && Array.isArray(data) && data.every(Array.isArray)) {
    checkWidths(data, columns.length, options);
    return zip(columns.map(String), data);
  }
  const lists = entries.filter((entry): entry is [string, unknown[]] => Array.isArray(entry[1]));
  const tables = lists.filter(([, list]) => isRecord(list[0]));
  if (tables.length === 1) return tables[0][1];
  if (lists.length > 0 && lists.length === entries.length) {
    const odd = lists.find(([, cells]) => cells.length !== lists[0][1].length);
    if (!odd) return transposed(entries as [string, Record<string, unknown>][], lists[0][1].keys());
    throw new FeatsiftError('INVALID_DATA', `Columns ${quote(lists[0][0])} and ${quote(odd[0])} differ in length.`);
  }
  if (entries.length > 0 && entries.every(([, value]) => isRecord(value))) {
    const nested = entries as [string, Record<string, unknown>][];
    const inner = new Set(nested.flatMap(([, cells]) => Object.keys(cells)));
    const isRowNumber = (key: string): boolean => /^\d+$/.test(key);
    if ([...inner].every(isRowNumber)) return transposed(nested, inner);
    if (nested.every(([key]) => isRowNumber(key))) return nested.map(([, record]) => record);
  }
  const problem = 'The JSON is not a table. It must be a list of records, a list of rows or a record of columns.';
  throw new FeatsiftError('INVALID_DATA', `${problem} For one record a line, give \`format\` jsonl.`);
}
