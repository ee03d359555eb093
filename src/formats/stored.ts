// What Parquet and Arrow share: their columns come with types, which are trusted unless an option says otherwise.
import { quote } from '../error.js';
import { type Column, cellAt, columnLength } from '../table/column.js';
import { listNameOf } from '../table/lists.js';
import { indexNames } from '../table/names.js';
import { Table } from '../table/table.js';
import { Collector } from './cells/cells.js';
import { typeGrid } from './cells/grid.js';
import { givenTypes, rulesFrom } from './cells/rules.js';
import type { Reading } from './options.js';

const isIndex = (name: string): boolean => /^__index_level_\d+__$/.test(name);

export const readAsLabels = (name: string): string =>
  `Column ${quote(name)} is read as labels, since it holds integers past 2^53, records, or lists of unequal length.`;

/** The file's own columns from which the wanted ones come, in the file's order. */
export function storedNames(present: readonly string[], { columns, onNote }: Reading): string[] {
  const position = indexNames(present);
  if (columns) {
    const has = new Set(present);
    const owner = (name: string): string =>
      (!has.has(name) && has.has(listNameOf(name) ?? name) && listNameOf(name)) || name;
    return [...new Set(columns.map(owner))]
      .sort((a, b) => position(a) - position(b))
      .map((name) => present[position(name)]);
  }
  for (const name of present.filter(isIndex)) onNote?.(`Column ${quote(name)} is pandas' index, and is left out.`);
  return present.filter((name) => !isIndex(name));
}

/** Applies `columns`, `types`, `na`, `labelCase` and `fields` to columns that came with types. */
export async function storedTable(stored: readonly Column[], options: Reading, firstRow = 0): Promise<Table> {
  const whole = new Table(stored);
  if (!options.columns) [...givenTypes(options).keys()].forEach(indexNames(whole.names));
  const table = options.columns ? whole.select(options.columns) : whole;
  const rulesFor = rulesFrom(options);
  const changing = table.columns.filter(({ name, type }) => {
    const rules = rulesFor(name);
    return (rules.type ?? type) !== type || rules.na || (rules.labelCase === 'merge' && type === 'category');
  });
  if (changing.length === 0) return table;
  const read = async (_: unknown, asText: (name: string) => boolean) =>
    changing.map((column) => {
      const collector = new Collector(column.name, { rows: table.numRows, texts: 0 });
      const text = asText(column.name);
      const toNumber = !text && column.type !== 'category';
      for (let row = 0; row < table.numRows; row++)
        collector.add(row, toNumber ? column.values[row] : cellAt(column, row), text);
      return collector.finish(columnLength(column));
    });
  const recorded = new Map(options.fields?.map((field) => [field.name, field]));
  const fields = changing.map((column) => recorded.get(column.name) ?? column);
  const where = (row: number): string => `row ${firstRow + row + 1}`;
  const changed = await typeGrid({ read, where }, { ...options, fields, columns: changing.map(({ name }) => name) });
  const byName = new Map(changed.columns.map((column) => [column.name, column]));
  return new Table(table.columns.map((column) => byName.get(column.name) ?? column));
}

/** The same for some rows of a file, in which a list may be missing throughout, and so has no elements. */
export function storedBatch(stored: readonly Column[], options: Reading, firstRow: number): Promise<Table> {
  const present = new Set(stored.map(({ name }) => name));
  return storedTable(stored, { ...options, columns: options.columns?.filter((name) => present.has(name)) }, firstRow);
}
