import { counted, FeatsiftError } from '../error.js';
import { sum } from '../math/sum.js';
import { type Column, numbersOf, withoutInfinities } from '../table/column.js';
import { Table } from '../table/table.js';
import type { Roles } from './roles.js';
import type { Summaries } from './source.js';

/** The rows that a method works on, in memory, with NaN as the only numeric gap. */
export interface Rows {
  readonly features: Table;
  /** Never has gaps. */
  readonly target?: Column;
  /** All above 0. */
  readonly weights?: Float64Array;
  readonly groups?: Column;
  /** Each row's position in the user's table, unless they are the same. */
  readonly positions?: Int32Array;
}

const MAX_REPEATED_CELLS = 2e8;

export async function readRows(summaries: Summaries, features: readonly string[], roles: Roles): Promise<Rows> {
  const others = Object.values(roles).filter((name) => name !== undefined);
  const { table, positions } = await summaries.rows([...new Set([...features, ...others])]);
  const column = (name: string): Column => withoutInfinities(table.column(name));
  return {
    features: new Table(features.map(column), table.numRows),
    target: roles.target === undefined ? undefined : column(roles.target),
    weights: roles.weights === undefined ? undefined : numbersOf(column(roles.weights)),
    groups: roles.groups === undefined ? undefined : column(roles.groups),
    positions,
  };
}

/** The table with each row as often as its weight says, for methods that know no weights of their own. */
export function repeatRows(method: string, table: Table, weights: Float64Array): Table {
  if (!weights.every(Number.isInteger)) {
    throw new FeatsiftError('INVALID_OPTION', `${method} takes only whole numbers as \`weights\`.`);
  }
  const total = sum(weights);
  if (total * table.columns.length > MAX_REPEATED_CELLS) {
    const problem = `${method} repeats rows by their \`weights\`, and ${counted(total, 'row')} are too many.`;
    throw new FeatsiftError('LIMIT_EXCEEDED', `${problem} The limit is ${counted(MAX_REPEATED_CELLS, 'cell')}.`);
  }
  const rows = new Int32Array(total);
  for (let row = 0, end = 0; row < weights.length; end += weights[row++]) rows.fill(row, end, end + weights[row]);
  return table.take(rows);
}
