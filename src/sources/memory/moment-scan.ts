import type { Workspace } from '../../compute/kernel.js';
import type { Exports } from '../../generated/moments.kernel.js';
import type { Comoments, Moments } from '../../math/moments.js';
import { inRange, unitFor } from '../../math/range.js';

/** Rows that pass through the kernel at once: few enough to be summed from the cache that they were copied to. */
const BLOCK = 8192;
/** The most rows that a 16-bit index can tell apart. */
const LARGEST_BLOCK = 65536;

/** A power of two to divide by, if the squares of these values would overflow or vanish, else 1. */
function unitOf(values: Float64Array): number {
  let largest = 0;
  for (let i = 0; i < values.length; i++) {
    const size = Math.abs(values[i]);
    if (size > largest && size < Infinity) largest = size;
  }
  return unitFor(largest);
}

const divided = (values: Float64Array, unit: number): Float64Array =>
  unit === 1 ? values : values.map((value) => value / unit);

/** Streams columns of `n` rows through the moments kernel. Its methods give functions, to be called for each column. */
export class MomentScan {
  readonly #space: Workspace<Exports>;
  readonly #n: number;
  readonly #weights: number;
  readonly #x: number;
  readonly #y: number;

  constructor(space: Workspace<Exports>, n: number, weights?: Float64Array) {
    this.#space = space;
    this.#n = n;
    this.#weights = space.put(weights);
    this.#x = space.allocate(Float64Array, Math.min(n, LARGEST_BLOCK));
    this.#y = space.allocate(Float64Array, Math.min(n, BLOCK));
  }

  /** Copies each block in and calls `add`, until that gives false. */
  #stream(values: Float64Array, block: number, add: (from: number, rows: number, weights: number) => unknown): boolean {
    const buffer = this.#space.view(Float64Array, this.#x, Math.min(this.#n, block));
    for (let from = 0; from < this.#n; from += block) {
      buffer.set(this.#n <= block ? values : values.subarray(from, from + block));
      if (add(from, Math.min(block, this.#n - from), this.#weights && this.#weights + 8 * from) === false) return false;
    }
    return true;
  }

  #readMoments(values: Float64Array, k: number, scan: (values: Float64Array, states: number) => void): Moments[] {
    const read = (unit: number): Moments[] =>
      this.#space.scoped(() => {
        const address = this.#space.zeros(Float64Array, 4 * k);
        scan(divided(values, unit), address);
        const states = this.#space.view(Float64Array, address, 4 * k);
        const groups: Moments[] = [];
        for (let i = 0; i < 4 * k; i += 4) {
          groups.push({
            count: states[i],
            origin: states[i + 1],
            offset: states[i + 2],
            squares: Math.max(0, states[i + 3]),
            unit,
          });
        }
        return groups;
      });
    const groups = read(1);
    const unit = inRange(groups.reduce((total, { squares }) => total + squares, 0)) ? 1 : unitOf(values);
    return unit === 1 ? groups : read(unit);
  }

  minimum(values: Float64Array): number {
    let least = Infinity;
    this.#stream(values, BLOCK, (_, rows) => {
      least = this.#space.kernel.minimum(this.#x, rows, least);
    });
    return least;
  }

  moments(values: Float64Array): Moments {
    const { kernel } = this.#space;
    return this.#readMoments(values, 1, (column, state) =>
      this.#stream(column, BLOCK, (_, rows, weights) => kernel.addMoments(this.#x, weights, 0, 0, rows, state)),
    )[0];
  }

  /** `classes` holds a number below `k` for each row. */
  byClass(classes: Int32Array, k: number): (values: Float64Array) => Moments[] {
    const [space, n] = [this.#space, this.#n];
    const block = Math.min(LARGEST_BLOCK, Math.max(BLOCK, 256 * k));
    const index = space.allocate(Uint16Array, n);
    const starts = space.allocate(Int32Array, Math.ceil(n / block) * (k + 1));
    const startsOf = (from: number): number => starts + 4 * (from / block) * (k + 1);
    for (let from = 0; from < n; from += block) {
      const part = classes.subarray(from, from + block);
      space.scoped(() => space.kernel.groupByClass(space.put(part), part.length, k, index + 2 * from, startsOf(from)));
    }
    return (values) =>
      this.#readMoments(values, k, (column, states) =>
        this.#stream(column, block, (from, _, weights) =>
          space.kernel.addMomentsByClass(this.#x, weights, index + 2 * from, startsOf(from), k, states),
        ),
      );
  }

  comoments(x: Float64Array, y: Float64Array): Comoments {
    const space = this.#space;
    const read = (first: Float64Array, second: Float64Array): Comoments =>
      space.scoped(() => {
        const state = space.zeros(Float64Array, 8);
        const buffer = space.view(Float64Array, this.#y, Math.min(this.#n, BLOCK));
        this.#stream(first, BLOCK, (from, rows, weights) => {
          buffer.set(second.subarray(from, from + rows));
          space.kernel.addComoments(this.#x, this.#y, weights, rows, state);
        });
        const sums = space.view(Float64Array, state, 8);
        return { count: sums[0], xx: sums[5], yy: sums[6], xy: sums[7] };
      });
    const result = read(x, y);
    const [unitX, unitY] = [inRange(result.xx) ? 1 : unitOf(x), inRange(result.yy) ? 1 : unitOf(y)];
    return unitX === 1 && unitY === 1 ? result : read(divided(x, unitX), divided(y, unitY));
  }

  /** Like `comoments` with a fixed `y`, which is centred once, so that a column without gaps needs only three sums. */
  against(y: Float64Array): (x: Float64Array) => Comoments {
    const [space, n] = [this.#space, this.#n];
    const { count, origin, offset, squares: yy, unit = 1 } = this.moments(y);
    if (this.#weights || count < n) return (x) => this.comoments(x, y);
    const [centred, address] = [space.allocate(Float64Array, n), space.allocate(Float64Array, 3)];
    const deviations = space.view(Float64Array, centred, n);
    let residue = 0;
    for (let i = 0; i < n; i++) {
      deviations[i] = y[i] / unit - origin - offset;
      residue += deviations[i];
    }
    return (x) => {
      const sums = space.view(Float64Array, address, 3).fill(0);
      // A column whose mean is small beside its spread needs no shift.
      const shift = Math.abs(x[0]) < 2 * Math.max(Math.abs(x[n >> 1] - x[0]), Math.abs(x[n - 1] - x[0])) ? 0 : x[0];
      const whole = this.#stream(x, BLOCK, (from, rows) =>
        Boolean(space.kernel.addProducts(this.#x, centred + 8 * from, rows, shift, address)),
      );
      const [sum, squares, products] = sums;
      if (!whole || !inRange(squares) || space.kernel.cancels(n, sum, squares)) return this.comoments(x, y);
      return { count, xx: squares - sum * (sum / n), yy, xy: products - sum * (residue / n) };
    };
  }
}
