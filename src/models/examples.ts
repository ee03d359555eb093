import type { Rows } from '../sources/rows.js';
import { type Cell, type Column, cellAt, numbersOf, takeRows } from '../table/column.js';
import { codeLevels } from '../table/levels.js';

/** What a model is to predict. */
export type TargetKind = 'classes' | 'number';

/** Rows with their target made ready for models, folds and metrics. */
export interface Examples extends Rows {
  readonly target: Column;
  /** The target's numbers, or each row's position in `classes`. */
  readonly y: Float64Array;
  /** In ascending order. A part of the rows keeps the classes of the whole, so some may not occur in it. */
  readonly classes?: readonly Cell[];
  /** When each row happened, if folds are to run forward in time. */
  readonly time?: Float64Array;
}

/** `rows` must have a target. */
export function examplesOf(rows: Rows, kind: TargetKind): Examples {
  const target = rows.target as Column;
  if (kind === 'number') return { ...rows, target, y: numbersOf(target) };
  const { codes, labels } = codeLevels(target);
  const witness = new Int32Array(labels.length);
  for (let row = 0; row < codes.length; row++) witness[codes[row]] = row;
  return { ...rows, target, y: new Float64Array(codes), classes: Array.from(witness, (row) => cellAt(target, row)) };
}

export function takeNumbers(values: ArrayLike<number>, rows: ArrayLike<number>): Float64Array {
  const taken = new Float64Array(rows.length);
  for (let i = 0; i < rows.length; i++) taken[i] = values[rows[i]];
  return taken;
}

/** The given rows, as a table of their own. */
export function takeExamples(examples: Examples, rows: ArrayLike<number>): Examples {
  const { features, target, y, classes, weights, groups, time } = examples;
  return {
    features: features.take(rows),
    target: takeRows(target, rows),
    y: takeNumbers(y, rows),
    classes,
    weights: weights && takeNumbers(weights, rows),
    groups: groups && takeRows(groups, rows),
    time: time && takeNumbers(time, rows),
  };
}

/** The same rows with only the named features. Nothing is copied. */
export const withFeatures = (examples: Examples, names: readonly string[]): Examples => ({
  ...examples,
  features: examples.features.select(names),
});

/** The target as a user's code sees it. */
export const targetCells = ({ y, classes }: Pick<Examples, 'y' | 'classes'>): Cell[] =>
  Array.from(y, (value) => (classes ? classes[value] : value));

/** The function from a value to its position in `classes`, or −1. A boolean and its 0 or 1 are the same class. */
export function classFinder(classes: readonly Cell[]): (value: unknown) => number {
  const key = (value: unknown): unknown => (typeof value === 'string' || value === null ? value : Number(value));
  const positions = new Map(classes.map((label, i) => [key(label), i]));
  return (value) => positions.get(key(value)) ?? -1;
}
