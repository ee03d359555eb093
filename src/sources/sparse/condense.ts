import type { Moments } from '../../math/moments.js';
import type { SparseColumn } from '../../table/sparse.js';
import type { Frame } from '../memory/frame.js';

/** A column in few rows, each with a weight and the value of a companion column. */
export interface Condensed {
  readonly values: Float64Array;
  readonly weights: Float64Array;
  readonly companion: Float64Array;
}

/** The rows of zeros that make the first `count` rows add up to the whole frame. */
type Remainder = (stored: Condensed, count: number) => [weight: number, companion: number][];

/** One row for each class, where the companion holds classes with these total weights. */
export const byClass =
  (totals: readonly number[]): Remainder =>
  ({ weights, companion }, count) => {
    const left = [...totals];
    for (let i = 0; i < count; i++) left[companion[i]] -= weights[i];
    return left.map((weight, c): [number, number] => [weight, c]).filter(([weight, c]) => weight > 1e-12 * totals[c]);
  };

/** Two rows with the mean and the scatter that a centred companion, with these moments, has on the zeros. */
export const byMoments =
  (whole: Moments): Remainder =>
  ({ weights, companion }, count) => {
    let weight = whole.count;
    let sum = 0;
    let squares = whole.squares;
    for (let i = 0; i < count; i++) {
      weight -= weights[i];
      sum -= weights[i] * companion[i];
      squares -= weights[i] * companion[i] * companion[i];
    }
    if (weight <= 1e-12 * whole.count) return [];
    const scatter = squares - sum * (sum / weight);
    const spread = scatter > 1e-13 * whole.squares ? Math.sqrt(scatter / weight) : 0;
    return [-spread, spread].map((step) => [weight / 2, sum / weight + step]);
  };

/**
 * Gives the function that turns a column into its stored entries in the frame, plus a few weighted rows for all its
 * zeros. Each result is good until the next call.
 */
export function condenser(
  frame: Frame,
  numRows: number,
  remainder: Remainder,
  companions?: ArrayLike<number>,
): (column: SparseColumn) => Condensed {
  const { rows: inScope } = frame.size;
  const places = new Int32Array(numRows).fill(-1);
  for (let place = 0; place < inScope; place++) places[frame.positions?.[place] ?? place] = place;
  const [values, weights, companion] = [0, 1, 2].map(() => new Float64Array(inScope + 2));
  let count = 0;
  const add = (value: number, weight: number, other: number): void => {
    values[count] = value;
    weights[count] = weight;
    companion[count++] = other;
  };
  return (column) => {
    count = 0;
    for (let i = 0; i < column.rows.length; i++) {
      const place = places[column.rows[i]];
      if (place >= 0)
        add(column.values[i], frame.weights ? frame.weights[place] : 1, companions ? companions[place] : 0);
    }
    for (const [weight, other] of remainder({ values, weights, companion }, count)) add(0, weight, other);
    return {
      values: values.subarray(0, count),
      weights: weights.subarray(0, count),
      companion: companion.subarray(0, count),
    };
  };
}
