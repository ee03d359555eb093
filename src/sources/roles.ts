import { counted, FeatsiftError } from '../error.js';
import { type Given, option } from '../options/option.js';
import { custom, either, text } from '../options/values.js';
import type { Column } from '../table/column.js';
import { type ColumnValues, columnFromValues, isList } from '../table/from-values.js';
import { freeName } from '../table/names.js';
import { isSparseMatrix } from '../table/sparse.js';
import { Table } from '../table/table.js';
import { memorySource } from './memory/source.js';
import { type Data, isSource, type Source } from './source.js';
import { sparseSource } from './sparse/source.js';

/** The name of a column of `X`, or one value for each row. */
export type ColumnRef = string | ColumnValues;

const columnRef = () => either(text(), custom<ColumnValues>('an array', isList));

export const roleOptions = {
  weights: option(columnRef(), 'The column that says how many times each row counts.'),
  groups: option(columnRef(), 'The column whose rows of one value stay together in folds, such as a customer.'),
};

/** The columns that are not features. */
export interface Roles {
  readonly target?: string;
  readonly weights?: string;
  readonly groups?: string;
}

export function sourceOf(data: Data): Source {
  if (isSource(data)) return data;
  return isSparseMatrix(data) ? sparseSource(data) : memorySource(Table.from(data));
}

/** Makes one source of `X` and of whichever of the target, the weights and the groups came as arrays. */
export function assignRoles(
  data: Data,
  refs: { target?: ColumnRef | null } & Given<typeof roleOptions>,
): { source: Source; roles: Roles } {
  const source = sourceOf(data);
  const taken = source.fields.map((field) => field.name);
  const added: Column[] = [];
  const nameOf = (argument: string, ref: ColumnRef | null | undefined): string | undefined => {
    if (ref === undefined || ref === null || typeof ref === 'string') return ref ?? undefined;
    if (!isList(ref) || !source.append) {
      const forms = source.append ? 'an array or the name of a column' : 'the name of a column, on an SQL engine';
      throw new FeatsiftError('INVALID_OPTION', `\`${argument}\` must be ${forms}.`);
    }
    const rows = source.numRows ?? ref.length;
    if (ref.length !== rows) {
      const problem = `\`${argument}\` has ${counted(ref.length, 'value')}, but the table has ${counted(rows, 'row')}.`;
      throw new FeatsiftError('INVALID_DATA', problem);
    }
    const name = freeName(argument, taken);
    added.push(columnFromValues(name, ref));
    return name;
  };
  const roles = {
    target: nameOf('y', refs.target),
    weights: nameOf('weights', refs.weights),
    groups: nameOf('groups', refs.groups),
  };
  return { source: added.length > 0 && source.append ? source.append(added) : source, roles };
}
