import { type Data, isSource, type Source } from '../sources/source.js';
import type { Field } from '../table/column.js';
import { containerOf } from '../table/containers.js';
import type { DialectName } from '../table/sql-syntax.js';
import { Table } from '../table/table.js';
import { methodsOf } from './encoding.js';
import { restore, save } from './saved.js';
import { selectStatement } from './to-sql.js';

/** Why one column stayed or went. Each selector adds the figures behind it. */
export interface Decision {
  readonly feature: string;
  /** A `passed` column stays without having been judged. */
  readonly outcome: 'kept' | 'dropped' | 'passed';
  readonly reason: string;
}

/** The fields of every selection. */
export interface SelectionData<Figures = object> {
  /** The class that made it. */
  readonly selector: string;
  /** Its options, with a name in place of each function and estimator. */
  readonly options: Readonly<Record<string, unknown>>;
  /** Null if there was none, or if it came as an array. */
  readonly target: string | null;
  /** `leftOut` counts the rows without a target. */
  readonly rows: { readonly used: number; readonly leftOut: number; readonly sampledFrom?: number };
  /** How the features, and then the target, were read. */
  readonly columns: readonly Field[];
  /** Every input column but the target. */
  readonly features: readonly string[];
  /** Whether each of `features` stays. */
  readonly support: readonly boolean[];
  readonly selected: readonly string[];
  readonly dropped: readonly string[];
  /** One for each of `features`. */
  readonly decisions: readonly (Decision & Partial<Figures>)[];
  /** What a person should know about the result as a whole. Options are named in backticks. */
  readonly notes: readonly string[];
}

/** The kind of container that `transform` gives for one that went in. */
export type Transformed<X extends Data> = X extends Table | Source
  ? X
  : X extends readonly (infer Row)[]
    ? Row extends ArrayLike<infer Cell>
      ? Cell[][]
      : Partial<Row>[]
    : X extends Readonly<Record<string, ArrayLike<unknown>>>
      ? Partial<X>
      : X;

/** A frozen copy without undefined fields or negative zeros, so that it is equal to itself after a trip through JSON. */
function settled(value: unknown): unknown {
  if (typeof value !== 'object' || value === null) return value === 0 ? 0 : value;
  if (Array.isArray(value)) return Object.freeze(value.map(settled));
  const copy: Record<string, unknown> = {};
  for (const key of Object.keys(value)) {
    const entry = settled(Reflect.get(value, key));
    if (entry !== undefined && key !== '__proto__') copy[key] = entry;
  }
  return Object.freeze(copy);
}

/** Which columns to keep and why: an immutable value that survives `JSON.stringify` and `Selection.fromJSON`. */
export class Selection<Figures = object> implements SelectionData<Figures> {
  declare readonly selector: SelectionData['selector'];
  declare readonly options: SelectionData['options'];
  declare readonly target: SelectionData['target'];
  declare readonly rows: SelectionData['rows'];
  declare readonly columns: SelectionData['columns'];
  declare readonly features: SelectionData['features'];
  declare readonly support: SelectionData['support'];
  declare readonly selected: SelectionData['selected'];
  declare readonly dropped: SelectionData['dropped'];
  declare readonly decisions: SelectionData<Figures>['decisions'];
  declare readonly notes: SelectionData['notes'];

  /** For selectors. `data` holds only plain objects, arrays and primitives, and may have further fields. */
  constructor(data: SelectionData<Figures>) {
    Object.assign(this, settled(data));
    Object.freeze(Object.defineProperties(this, methodsOf(this)));
  }

  /** Name the kind of selection as the type argument to see its own fields. */
  static fromJSON<Kind extends Selection = Selection>(json: unknown): Kind {
    return new Selection(restore(json)) as Kind;
  }

  /** The selected columns of `X`, matched by name, in the same kind of container. */
  transform<X extends Data>(X: X): Transformed<X> {
    const data: Data = X;
    return (data instanceof Table || isSource(data) ? data : containerOf(data)).select(this.selected) as Transformed<X>;
  }

  /** The SELECT of the selected columns. `from` is SQL and goes in as it is: a table, a subquery or a table function. */
  toSQL(from: string, dialect: DialectName): string {
    return selectStatement(this, from, dialect);
  }

  toJSON(): object {
    return save({ ...this });
  }
}
