import type { Run } from '../../compute/run.js';
import type { Scope, Size } from '../../sources/source.js';
import type { Label } from '../../table/levels.js';
import { indexNames } from '../../table/names.js';
import type { SqlColumn } from '../columns.js';
import { askEach, chunks, type Dialect, double, type Engine, query, type Row } from '../engine.js';

/** A table in an engine. */
export interface Relation {
  readonly engine: Engine;
  /** What the columns' values are selected from. */
  readonly from: string;
  readonly columns: readonly SqlColumn[];
  /** Makes `from` ready to be queried, where that is dear enough to put off. */
  load?(run: Run): Promise<void>;
}

const isPresent = (value: Label): boolean => typeof value === 'string' || Number.isFinite(value);

const GLANCE = { rows: 64, columns: 1000, ahead: 200 };

/**
 * The rows of a relation that are in a scope, and the two shapes in which statements read them. `wide` has the columns
 * side by side, and `long` has one row for each cell. In both, `w` is the row's weight.
 */
export class Scan {
  readonly relation: Relation;
  readonly scope: Scope;
  readonly run: Run;
  readonly dialect: Dialect;
  readonly weighted: boolean;
  readonly #position: (name: string) => number;
  readonly #weight: string;
  readonly #hasTarget: string;
  readonly #inScope: string;
  readonly #remembered = new Map<string, Map<string, unknown>>();
  #size?: Promise<Size>;

  constructor(relation: Relation, scope: Scope, run: Run) {
    this.relation = relation;
    this.scope = scope;
    this.run = run;
    this.dialect = relation.engine.dialect;
    this.weighted = scope.weights !== undefined;
    this.#position = indexNames(relation.columns.map(({ name }) => name));
    this.#weight = scope.weights === undefined ? double(1) : this.value(scope.weights);
    this.#hasTarget = scope.target === undefined ? 'TRUE' : `${this.value(scope.target)} IS NOT NULL`;
    this.#inScope = `${this.#hasTarget} AND ${this.#weight} > 0`;
  }

  column(name: string): SqlColumn {
    return this.relation.columns[this.#position(name)];
  }

  value(name: string): string {
    return this.column(name).value;
  }

  /** A subquery of `items`, which are expressions with aliases. */
  wide(items: readonly string[]): string {
    return `(SELECT ${[...items, `${this.#weight} AS w`].join(', ')} FROM ${this.relation.from} WHERE ${this.#inScope})`;
  }

  /** A subquery with a row for each position `j` in the equally long `lists`, and with `others` beside them. */
  long(lists: Readonly<Record<string, readonly string[]>>, others: readonly string[] = []): string {
    return this.wide([...others, this.dialect.stack(lists)]);
  }

  /** The long form of the named columns, with their values as `x`. */
  cells(names: readonly string[], others?: readonly string[]): string {
    return this.long({ x: names.map((name) => this.value(name)) }, others);
  }

  /** The aggregate Σ w·term. */
  sum(term: string): string {
    return `${this.dialect.sum}(${this.weighted ? `w * (${term})` : term})`;
  }

  /** The weight of the rows where `term` is present. */
  count(term = '1'): string {
    return this.weighted ? `${this.dialect.sum}(CASE WHEN ${term} IS NOT NULL THEN w END)` : `count(${term})`;
  }

  async query<R = Row>(statement: string): Promise<R[]> {
    await this.relation.load?.(this.run);
    return query<R>(this.relation.engine, statement, this.run);
  }

  /** The rows of a statement whose first column is `j`, without it, for each of `count` positions. */
  async queryEach<R = Row>(count: number, statement: string): Promise<R[][]> {
    const results = Array.from({ length: count }, (): R[] => []);
    for (const [j, ...row] of await this.query(statement)) results[j as number].push(row as R);
    return results;
  }

  size(): Promise<Size> {
    this.#size ??= this.#begin();
    return this.#size;
  }

  /** Every study starts with the size. One with a target glances next, so both can be under way together. */
  async #begin(): Promise<Size> {
    const { target } = this.scope;
    if (target === undefined || this.dialect.concurrency === 1) return this.#measure();
    const first = this.relation.columns.slice(0, GLANCE.ahead).map(({ name }) => name);
    const [size, glance] = [this.#measure(), this.glance([...new Set([target, ...first])])];
    await Promise.allSettled([size, glance]);
    return glance.then(() => size);
  }

  async #measure(): Promise<Size> {
    const [[rows, weight, leftOut, badWeights]] = await this.query<number[]>(`
      SELECT count(CASE WHEN labelled AND w > 0 THEN 1 END),
        coalesce(${this.dialect.sum}(CASE WHEN labelled AND w > 0 THEN w END), 0),
        count(CASE WHEN NOT labelled THEN 1 END),
        count(CASE WHEN labelled AND (w IS NULL OR w < 0) THEN 1 END)
      FROM (SELECT ${this.#hasTarget} AS labelled, ${this.#weight} AS w FROM ${this.relation.from})`);
    return { rows, weight, leftOut, badWeights };
  }

  /** Asks only about the columns for which no summary of this `kind` has been computed yet. */
  async remember<Result>(
    kind: string,
    names: readonly string[],
    ask: (unknown: string[]) => Promise<Result[]>,
  ): Promise<Result[]> {
    const known = this.#remembered.getOrInsert(kind, new Map());
    const unknown = names.filter((name) => !known.has(name));
    for (const [i, result] of (await ask(unknown)).entries()) known.set(unknown[i], result);
    return names.map((name) => known.get(name) as Result);
  }

  /** The present values in a few rows of each column. They only ever save work: no result depends on which they are. */
  glance(names: readonly string[]): Promise<Label[][]> {
    return this.remember('glance', names, async (unseen) => {
      const values: Label[][] = [];
      for (const some of chunks(unseen, GLANCE.columns)) {
        const items = some.map((name, i) => `${this.column(name).unchecked} AS x${i}`);
        const rows = await this.query(`SELECT * FROM ${this.wide(items)} LIMIT ${GLANCE.rows}`);
        values.push(...some.map((_, i) => rows.map((row) => row[i]).filter(isPresent)));
      }
      return values;
    });
  }

  /** The columns in which a glance shows no gap. */
  async seemGapless(names: readonly string[]): Promise<string[]> {
    const [{ rows }, glanced] = [await this.size(), await this.glance(names)];
    return names.filter((_, i) => glanced[i].length === Math.min(rows, GLANCE.rows));
  }

  /** How many columns one statement may sort or group by value. */
  async sortWidth(): Promise<number> {
    const { rows } = await this.size();
    return Math.max(1, Math.min(this.dialect.width, Math.floor(this.dialect.sortedCells / rows)));
  }

  /** Asks about `names` a batch at a time. No batch mixes text with numbers, since a long form could not hold both. */
  async inBatches<Result>(
    stage: string,
    names: readonly string[],
    width: number,
    ask: (batch: string[]) => Promise<Result[]>,
  ): Promise<Result[]> {
    const isText = (name: string): boolean => this.column(name).type === 'category';
    const kinds = [names.filter(isText), names.filter((name) => !isText(name))];
    const results = new Map<string, Result>();
    await askEach(
      this.dialect,
      kinds.flatMap((kind) => chunks(kind, width)),
      async (batch) => {
        for (const [i, result] of (await ask(batch)).entries()) results.set(batch[i], result);
        this.run.onProgress?.({ stage, done: results.size, total: names.length });
      },
    );
    return names.map((name) => results.get(name) as Result);
  }
}
