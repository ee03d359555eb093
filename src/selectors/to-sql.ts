import { FeatsiftError, quote } from '../error.js';
import type { Field } from '../table/column.js';
import { type DialectName, SYNTAX, vectorElement } from '../table/sql-syntax.js';
import type { SelectionData } from './selection.js';

const ELEMENT = /^(.*)\[(\d+)\]$/s;
const VECTOR_STRUCT = 'v STRUCT<type: INT, indices: ARRAY<INT>, values: ARRAY<DOUBLE>>';

/** DuckDB ignores case, so of a file's columns "a" and "A" it calls the second "A_1". Its name would find the first. */
function nameInDuckDB(name: string, { columns, features }: SelectionData): string {
  const twins = columns.map((column) => column.name).filter((other) => other.toLowerCase() === name.toLowerCase());
  const stranger = twins.find((twin) => !features.includes(twin));
  if (stranger === undefined) return twins.indexOf(name) > 0 ? `${name}_${twins.indexOf(name)}` : name;
  const problem = `DuckDB cannot tell ${quote(name)} from ${quote(stranger)}, since they differ only in case.`;
  throw new FeatsiftError('INVALID_DATA', `${problem} Rename one.`);
}

function selectItem({ name, spelling }: Field, dialect: DialectName, storedName: string): string {
  const syntax = SYNTAX[dialect];
  const [, list, index] = ELEMENT.exec(name) ?? [];
  const named = (value: string): string => `${value} AS ${syntax.name(name)}`;
  if (list !== undefined && spelling === 'list') return named(syntax.element(syntax.name(list), Number(index)));
  if (list !== undefined && spelling === 'vector') {
    // Spark's SQL reaches the inside of a vector only by way of JSON.
    const inSpark = `from_json(to_json(named_struct('v', ${syntax.name(list)})), '${VECTOR_STRUCT}').v`;
    return named(vectorElement(syntax, dialect === 'spark' ? inSpark : syntax.name(list), Number(index)));
  }
  return storedName === name ? syntax.name(name) : named(syntax.name(storedName));
}

export function selectStatement(selection: SelectionData, from: string, dialect: DialectName): string {
  if (typeof from !== 'string' || !Object.hasOwn(SYNTAX, dialect)) {
    throw new FeatsiftError('INVALID_OPTION', 'toSQL takes the SQL to select from, and then duckdb or spark.');
  }
  if (selection.selected.length === 0 || 'encodings' in selection) {
    const problem = 'encodings' in selection ? 'also encodes its columns. Use its transform' : 'keeps no column';
    throw new FeatsiftError('INVALID_SELECTION', `There is no SELECT for this selection, which ${problem}.`);
  }
  const fields = new Map(selection.columns.map((field) => [field.name, field]));
  const items = selection.selected.map((name) =>
    selectItem(fields.get(name) as Field, dialect, dialect === 'duckdb' ? nameInDuckDB(name, selection) : name),
  );
  return `SELECT ${items.join(', ')} FROM ${from}`;
}
