import type { Column } from './column.js';
import { type ColumnValues, columnFromValues } from './from-values.js';
import { listNameOf, listSpelling, spreadLists } from './lists.js';
import { unknownColumn } from './names.js';

/** What featsift needs of each kind of container. */
export interface Adapter<Container> {
  readonly numRows?: number;
  columns(): Column[];
  /** The named columns in a container of the same kind, with their cells as they are. */
  select(names: readonly string[]): Container;
}

/** The column that these cells make, or several if they are lists. */
export function columnsFromCells(name: string, cells: ColumnValues): Column[] {
  if (ArrayBuffer.isView(cells)) return [columnFromValues(name, cells)];
  const columns = spreadLists(name, cells).map(([part, values]) => columnFromValues(part, values));
  if (columns[0]?.name === name) return columns;
  const spelling = listSpelling(cells);
  return columns.map((column) => ({ ...column, spelling }));
}

export function columnsFromAll(names: readonly string[], cells: readonly ColumnValues[]): Column[] {
  const columns: Column[] = [];
  // `flatMap` takes several times as long, which shows on a wide table.
  for (let j = 0; j < names.length; j++)
    for (const column of columnsFromCells(names[j], cells[j])) columns.push(column);
  return columns;
}

/** Gives the function that finds the cells of any of `names`, or of an element of one that is a list. */
export function cellFinder(
  names: readonly string[],
  cellsOf: (name: string) => ColumnValues,
): (name: string) => ColumnValues {
  const own = new Set(names);
  const spread = new Map<string, Map<string, ColumnValues>>();
  return (name) => {
    if (own.has(name)) return cellsOf(name);
    const list = listNameOf(name) ?? name;
    const cells =
      own.has(list) && spread.getOrInsertComputed(list, () => new Map(spreadLists(list, cellsOf(list)))).get(name);
    if (!cells) throw unknownColumn(name, names);
    return cells;
  };
}
