import { FeatsiftError, quote } from '../error.js';
import { assignRoles, type ColumnRef } from '../sources/roles.js';
import { type Data, isSource } from '../sources/source.js';
import { type Cell, type Column, cellAt, numbersOf, withoutInfinities } from '../table/column.js';
import { Table } from '../table/table.js';
import { classFinder, takeNumbers } from './examples.js';
import type { Truth } from './metrics.js';

/** What a model remembers of a training column: its levels, if it is a category. */
export interface Expected {
  readonly name: string;
  readonly levels?: readonly string[];
}

export const expectedOf = (column: Column): Expected =>
  column.type === 'category' ? { name: column.name, levels: column.levels } : { name: column.name };

/** Predictions are made at once, so their rows must be in memory. */
export function tableOf(X: Data): Table {
  if (!isSource(X)) return Table.from(X);
  if (X.table) return X.table;
  throw new FeatsiftError('INVALID_DATA', 'Predicting and encoding need rows in memory, not on an SQL engine.');
}

/** A column of new rows, as text or as numbers like in training. A column that holds only gaps can be either. */
export function columnLike(table: Table, name: string, text: boolean): Column {
  const column = withoutInfinities(table.column(name));
  if ((column.type === 'category') === text) return column;
  const values = numbersOf(column);
  if (values.every(Number.isNaN)) {
    const codes = new Int32Array(values.length).fill(-1);
    return text ? { name, type: 'category', codes, levels: [] } : { name, type: 'number', values };
  }
  const [now, before] = text ? ['numbers', 'text'] : ['text', 'numbers'];
  throw new FeatsiftError('INVALID_DATA', `Column ${quote(name)} holds ${now}, but held ${before} in training.`);
}

/** The expected columns of new rows, with categories coded as in training. A level that is new becomes a gap. */
export function conform(table: Table, expected: readonly Expected[]): Table {
  const columns = expected.map(({ name, levels }) => {
    const column = columnLike(table, name, levels !== undefined);
    if (column.type !== 'category' || !levels || column.levels === levels) return column;
    const known = new Map(levels.map((level, code) => [level, code]));
    const recoded = column.levels.map((level) => known.get(level) ?? -1);
    return { ...column, levels, codes: column.codes.map((code) => (code < 0 ? -1 : recoded[code])) };
  });
  return new Table(columns, table.numRows);
}

/** The new rows that have a target and a weight above 0, with the target coded by the training rows' `classes`. */
export function labelledRows(
  X: Data,
  refs: { target: ColumnRef | null | undefined; weights?: ColumnRef },
  classes?: readonly Cell[],
): { table: Table; truth: Truth } {
  const { source, roles } = assignRoles(tableOf(X), refs);
  if (roles.target === undefined) throw new FeatsiftError('INVALID_OPTION', 'A score needs `y`: the true values.');
  const table = tableOf(source);
  const target = columnLike(table, roles.target, typeof classes?.[0] === 'string');
  const values = numbersOf(target);
  const weights = roles.weights === undefined ? undefined : numbersOf(columnLike(table, roles.weights, false));
  const rows = [...values.keys()].filter((row) => !Number.isNaN(values[row]) && weights?.[row] !== 0);
  if (rows.length === 0) throw new FeatsiftError('INVALID_DATA', 'No row to be scored has a target and a weight.');
  if (weights && !rows.every((row) => weights[row] > 0)) {
    throw new FeatsiftError('INVALID_DATA', `The weights ${quote(roles.weights ?? '')} are negative or missing.`);
  }
  const find = classes && classFinder(classes);
  const y = Float64Array.from(rows, (row) => (find ? find(cellAt(target, row)) : values[row]));
  if (classes && y.includes(-1)) {
    const label = quote(String(cellAt(target, rows[y.indexOf(-1)])));
    throw new FeatsiftError('INVALID_TARGET', `The class ${label} was not among the training rows.`);
  }
  const truth = { y, classes, weights: weights && takeNumbers(weights, rows) };
  return { table: rows.length < table.numRows ? table.take(rows) : table, truth };
}
