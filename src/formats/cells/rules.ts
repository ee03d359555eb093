import { FeatsiftError, quote } from '../../error.js';
import type { ColumnType, Field } from '../../table/column.js';
import { COLUMN_TYPES, type Reading } from '../options.js';
import type { DateOrder } from './dates.js';
import type { Mark } from './numbers.js';

/** The options that settled how one column was read. A field records them in the form of a query string. */
export interface Spelling {
  readonly decimal?: Mark;
  readonly dateOrder?: DateOrder;
  readonly labelCase?: 'keep' | 'merge';
  readonly na?: readonly string[];
}

/** What is known about a column besides its cells. */
export interface Rules extends Spelling {
  readonly type?: ColumnType;
  /** The user named the type, and so accepts that cells of another kind become gaps. */
  readonly forced: boolean;
  /** The mark of the file that a selection was fitted on. It only breaks a tie. */
  readonly recordedMark?: Mark;
}

export function spell({ na = [], ...others }: Spelling): { spelling?: string } {
  const pairs = [...Object.entries(others), ...na.map((word) => ['na', word])].filter(
    ([, value]) => value !== undefined,
  );
  return pairs.length === 0 ? {} : { spelling: String(new URLSearchParams(pairs as string[][])) };
}

function recorded(field?: Field): Spelling {
  if (!field?.spelling) return {};
  const query = new URLSearchParams(field.spelling);
  return { ...Object.fromEntries(query), na: query.has('na') ? query.getAll('na') : undefined };
}

/** The `types` option as a map, whichever way it was written. */
export function givenTypes({ types = [] }: Reading): Map<string, ColumnType> {
  if (!Array.isArray(types)) return new Map(Object.entries(types as Record<string, ColumnType>));
  const pairs = types.map((entry: string) => {
    const [, name, type] = /^(.*)[=:](\w+)$/s.exec(entry) ?? [];
    if (COLUMN_TYPES.includes(type)) return [name, type as ColumnType] as const;
    const problem = `\`types\` takes name=type with number, category, time or boolean, not ${quote(entry)}.`;
    throw new FeatsiftError('INVALID_OPTION', problem);
  });
  return new Map(pairs);
}

/** Gives the rules for each column: the options first, then what a selection recorded. */
export function rulesFrom(options: Reading): (name: string) => Rules {
  const types = givenTypes(options);
  const fields = new Map(options.fields?.map((field) => [field.name, field]));
  return (name) => {
    const field = fields.get(name);
    const before = recorded(field);
    return {
      type: types.get(name) ?? field?.type,
      forced: types.has(name),
      decimal: options.decimal,
      recordedMark: before.decimal,
      dateOrder: options.dateOrder ?? before.dateOrder,
      labelCase: options.labelCase ?? before.labelCase,
      na: options.na?.length === 0 ? [''] : (options.na ?? before.na),
    };
  };
}
