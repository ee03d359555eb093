import type { Run } from '../compute/run.js';
import { counted, FeatsiftError, quote } from '../error.js';
import type { ColumnType, Field } from '../table/column.js';
import { vectorElement } from '../table/sql-syntax.js';
import { type Dialect, double, type Engine, query } from './engine.js';

/** A column of an engine's table, as expressions in which the user's names never appear. */
export interface SqlColumn extends Field {
  /** The cell as it is stored. */
  readonly cell: string;
  /** The cell as a double, or as text for a category, with NULL for every kind of gap. */
  readonly value: string;
  /** The same, but with NaN and the infinities left in, which is quicker to compile and to run. */
  readonly unchecked: string;
}

/** A column as DESCRIBE gives it. */
export type Declared = [name: string, type: string];

/** Tables are queried under these names, by position. So case, quotes and dots in the user's names do no harm. */
export const alias = (position: number): string => `c${position}`;

const FLOAT = /^(float|double)$/;
const EXACT = /^(u?(tiny|small|big|huge)?int(eger)?|decimal\(\d+, ?\d+\))$/;
const TIME = /^(date|timestamp[\w ]*)$/;
const LIST = /^array<(.*)>$|^(.*)\[\d*\]$/s;
const VECTOR = /^vector$|^struct\W+type\W+\w+\W+size\W+\w+\W+indices\W.*\Wvalues\W[^,]*$/;
const MAX_ELEMENTS = 100_000;

/** Both engines sort NaN above Infinity, so one comparison finds them both. */
const finite = (number: string): string => `CASE WHEN abs(${number}) < ${double(Infinity)} THEN ${number} END`;

function scalar(dialect: Dialect, name: string, cell: string, type: string): SqlColumn {
  const number = `CAST(${cell} AS DOUBLE)`;
  const column = (kind: ColumnType, value: string): SqlColumn => ({ name, type: kind, cell, value, unchecked: value });
  if (FLOAT.test(type)) return { ...column('number', number), value: finite(number) };
  if (EXACT.test(type)) return column('number', number);
  if (type === 'boolean') return column('boolean', number);
  if (TIME.test(type)) return column('time', dialect.milliseconds(cell, type));
  return column('category', `CAST(${cell} AS STRING)`);
}

function checkLength(name: string, least: number, most: number): void {
  if (least !== most) {
    const problem = `Column ${quote(name)} holds lists of ${least} to ${counted(most, 'value')}.`;
    throw new FeatsiftError('INVALID_DATA', `${problem} Lists must be equally long to be read as features.`);
  }
  if (most > MAX_ELEMENTS) {
    const problem = `Column ${quote(name)} holds lists of ${counted(most, 'value')}.`;
    throw new FeatsiftError('LIMIT_EXCEEDED', `${problem} An engine takes up to ${counted(MAX_ELEMENTS, 'value')}.`);
  }
}

/** The columns of `from`, with each list or vector spread into `name[0]`, `name[1]` and so on. */
export async function columnsOf(engine: Engine, from: string, declared: Declared[], run: Run): Promise<SqlColumn[]> {
  const { dialect } = engine;
  const columns: SqlColumn[][] = [];
  for (const [position, [name, spelt]] of declared.entries()) {
    const [cell, type] = [alias(position), spelt.toLowerCase()];
    const list = LIST.exec(type);
    if (!list && !VECTOR.test(type)) {
      columns.push([scalar(dialect, name, cell, type)]);
      continue;
    }
    const lengthOf = (values: string): string =>
      `CASE WHEN ${values} IS NOT NULL THEN ${dialect.length}(${values}) END`;
    const length = list ? lengthOf(cell) : `coalesce(${cell}.size, ${lengthOf(`${cell}.values`)})`;
    const statement = `SELECT coalesce(min(${length}), 0), coalesce(max(${length}), 0) FROM ${from}`;
    const [[least, most]] = await query<number[]>(engine, statement, run);
    checkLength(name, least, most);
    const element = (i: number): SqlColumn =>
      list
        ? { ...scalar(dialect, `${name}[${i}]`, dialect.element(cell, i), list[1] ?? list[2]), spelling: 'list' }
        : { ...scalar(dialect, `${name}[${i}]`, vectorElement(dialect, cell, i), 'double'), spelling: 'vector' };
    columns.push(Array.from({ length: most }, (_, i) => element(i)));
  }
  return columns.flat();
}
