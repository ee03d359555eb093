import type { Run } from '../compute/run.js';
import { FeatsiftError } from '../error.js';
import type { Label } from '../table/levels.js';
import type { Syntax } from '../table/sql-syntax.js';

/** All that the statements in `summaries/` need beyond the SQL that both engines share. */
export interface Dialect extends Syntax {
  /** The most columns that one statement sums side by side. */
  readonly width: number;
  /** How many statements to have running at once. */
  readonly concurrency: number;
  /** The most cells that one statement sorts or groups by value, unless a single column has more. */
  readonly sortedCells: number;
  /** The most accurate aggregate for adding doubles. */
  readonly sum: string;
  /** The function that gives the length of a list. */
  readonly length: string;
  /** A different number for each row. */
  readonly rowNumber: string;
  /** A 64-bit hash, in which NULL counts as a value. */
  hash(values: readonly string[]): string;
  /** Milliseconds since 1970 in UTC, whatever the engine's time zone. `type` is the engine's, in lower case. */
  milliseconds(cell: string, type: string): string;
  /** Select items that turn each row into several: `j` numbers them from 0, and each name has its j-th value. */
  stack(lists: Readonly<Record<string, readonly string[]>>): string;
  /** The query that turns a long form (id, w, j, r) back into one row for each `id`: `w`, and each `r` under its name. */
  pivot(cells: string, names: readonly string[]): string;
  /** The statements that compute a query once and keep it under a name, and that let go of it. */
  store(name: string, query: string): string;
  discard(name: string): string;
}

/** A row of a result: numbers, text and null. */
export type Row = Label[];

export interface Engine {
  readonly dialect: Dialect;
  /** Runs one statement, and resolves only if `visit` has seen its whole result. An abort stops it in the engine. */
  execute(statement: string, run: Run, visit?: (row: Row) => void): Promise<void>;
  close(): Promise<void>;
}

export const closedError = (): FeatsiftError => new FeatsiftError('ENGINE_ERROR', 'The source has been closed.');

export async function query<R = Row>(engine: Engine, statement: string, run: Run): Promise<R[]> {
  const rows: Row[] = [];
  await engine.execute(statement, run, (row) => rows.push(row));
  return rows as R[];
}

/** A literal that both engines read as exactly this double. Without the exponent it would be a decimal. */
export const double = (value: number): string =>
  Number.isFinite(value) ? `(${value.toExponential()})` : `CAST('${value}' AS DOUBLE)`;

/** `items` in runs of at most `size`. */
export const chunks = <Item>(items: readonly Item[], size: number): Item[][] =>
  Array.from({ length: Math.ceil(items.length / size) }, (_, i) => items.slice(i * size, (i + 1) * size));

/** Asks about each of `items`, with as many questions under way as suits the engine. A failure leaves none running. */
export async function askEach<Item>(
  { concurrency }: Dialect,
  items: readonly Item[],
  ask: (item: Item) => Promise<void>,
): Promise<void> {
  const waiting = [...items].reverse();
  async function work(): Promise<void> {
    try {
      while (waiting.length > 0) await ask(waiting.pop() as Item);
    } finally {
      waiting.length = 0;
    }
  }
  const workers = Array.from({ length: concurrency }, work);
  await Promise.allSettled(workers);
  await Promise.all(workers);
}
