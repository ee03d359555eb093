// What selections do beyond choosing columns: encode them, and predict from them. Both work from the saved fields alone.
import { addScaled } from '../math/vectors.js';
import type { Scoring } from '../models/metrics.js';
import { scoreNewRows } from '../models/model.js';
import { columnLike, tableOf } from '../models/new-rows.js';
import { applyWoe, type WoeTable } from '../models/woe.js';
import type { ColumnRef } from '../sources/roles.js';
import type { Data } from '../sources/source.js';
import { type Column, numbersOf } from '../table/column.js';
import { isList } from '../table/from-values.js';
import { Table } from '../table/table.js';

/** A number as it enters a logit. A gap, which training did not have, counts as the training mean. */
export interface PlainInput {
  readonly feature: string;
  readonly mean: number;
}

export type LogitInput = PlainInput | WoeTable;

export interface Logit {
  /** The negative class and the positive one. */
  readonly classes: readonly (string | number)[];
  readonly intercept: number;
  /** They follow `order`, and apply to the raw numbers or to the weights of evidence. */
  readonly coefficients: readonly number[];
  /** How each predictor becomes a number. */
  readonly inputs: readonly LogitInput[];
}

export interface LogitMethods {
  /** Each row's probability of the positive class. */
  predict(X: Data): number[];
  /** Each row's probability of each of `classes`. */
  predictProba(X: Data): number[][];
  /** The AUC on these rows, unless `scoring` names another measure. */
  score(X: Data, y: ColumnRef, options?: { scoring?: Scoring; weights?: ColumnRef }): number;
}

export interface Encoded {
  /** What `transform` does to the selected columns, in this order. */
  readonly encodings: readonly WoeTable[];
}

export function inputValues(input: LogitInput, rows: Table): Float64Array {
  if ('weights' in input) return applyWoe(input, rows);
  return numbersOf(columnLike(rows, input.feature, false)).map((value) => (Number.isNaN(value) ? input.mean : value));
}

/** The table with numbers in place of the columns that `numbers` names. */
function replaceColumns(table: Table, numbers: ReadonlyMap<string, Float64Array>): Table {
  const replaced = (column: Column): Column => {
    const values = numbers.get(column.name);
    return values ? { name: column.name, type: 'number', values } : column;
  };
  return new Table(table.columns.map(replaced), table.numRows);
}

export function encode(table: Table, encodings: readonly WoeTable[] = []): Table {
  const numbers = new Map<string, Float64Array>();
  for (const encoding of encodings) {
    const soFar = replaceColumns(table.select([encoding.feature]), numbers);
    numbers.set(encoding.feature, applyWoe(encoding, soFar));
  }
  return replaceColumns(table, numbers);
}

/** The columns of `table` in the kind of container that `X` is, if that is made of plain arrays and records. */
export function containerLike(X: Data, table: Table): Data {
  const prototype = Object.getPrototypeOf(X);
  const isRecord = (prototype === Object.prototype || prototype === null) && Object.values(X).every(isList);
  if (!isRecord && !Array.isArray(X)) return table;
  const columns = table.names.map((name) => table.values(name));
  if (isRecord) return Object.fromEntries(table.names.map((name, j) => [name, columns[j]]));
  return isList((X as unknown[])[0])
    ? (X as unknown[]).map((_, row) => columns.map((cells) => cells[row]))
    : table.toRecords();
}

function logitMethods({ classes, intercept, coefficients, inputs, encodings }: Logit & Partial<Encoded>): LogitMethods {
  const probabilities = (X: Data): number[][] => {
    const rows = encode(tableOf(X), encodings);
    const odds = new Float64Array(rows.numRows).fill(intercept);
    for (const [j, input] of inputs.entries()) addScaled(odds, coefficients[j], inputValues(input, rows));
    return Array.from(odds, (value) => [1 / (1 + Math.exp(value)), 1 / (1 + Math.exp(-value))]);
  };
  const outputs = (rows: Table): Float64Array => Float64Array.from(probabilities(rows).flat());
  return {
    predict: (X) => probabilities(X).map(([, positive]) => positive),
    predictProba: probabilities,
    score: (X, y, options) => scoreNewRows({ classes, outputs, scoring: 'roc_auc' }, X, y, options),
  };
}

/** The methods that a selection has by virtue of its fields. They are not enumerable, as those of a class are not. */
export function methodsOf(data: { selected: readonly string[] } & Partial<Logit & Encoded>): PropertyDescriptorMap {
  const { selected, encodings, coefficients } = data;
  const methods = {
    ...(encodings && { transform: (X: Data) => containerLike(X, encode(tableOf(X).select(selected), encodings)) }),
    ...(coefficients && logitMethods(data as Logit)),
  };
  return Object.fromEntries(Object.entries(methods).map(([name, value]) => [name, { value }]));
}
