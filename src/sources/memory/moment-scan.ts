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

/** What to take off the `n` values from `first` on: nothing if their mean seems small beside their spread. */
function shiftFor(values: Float64Array, first: number, n: number): number {
  const x = values[first];
  return Math.abs(x) < 2 * Math.max(Math.abs(values[first + (n >> 1)] - x), Math.abs(values[first + n - 1] - x))
    ? 0
    : x;
}

/** Streams columns of `n` rows through the moments kernel. Some methods give a function to call for each column. */
export class MomentScan {
  readonly #space: Workspace<Exports>;
  readonly #n: number;
  readonly #weights: number;
  readonly #x: number;
  readonly #y: number;
  /** Room for the state of one column or pair. */
  readonly #state: number;
  readonly #readWhole: (values: Float64Array) => Moments[];

  constructor(space: Workspace<Exports>, n: number, weights?: Float64Array) {
    this.#space = space;
    this.#n = n;
    this.#weights = space.put(weights);
    this.#x = space.allocate(Float64Array, Math.min(n, LARGEST_BLOCK));
    this.#y = space.allocate(Float64Array, Math.min(n, BLOCK));
    this.#state = space.allocate(Float64Array, 8);
    this.#readWhole = this.#reader(1, this.#state, BLOCK, (from, rows) =>
      space.kernel.addMoments(this.#x, this.#weightsFrom(from), 0, 0, rows, this.#state),
    );
  }

  /** Copies the block of `values` that begins at `from` to `address`, and gives its length. */
  #copy(values: Float64Array, from: number, block: number, address: number): number {
    this.#space.doubles.set(this.#n <= block ? values : values.subarray(from, from + block), address >>> 3);
    return Math.min(block, this.#n - from);
  }

  #weightsFrom(row: number): number {
    return this.#weights && this.#weights + 8 * row;
  }

  /** Gives the index in `doubles` of the cleared state. */
  #clear(state: number, length: number): number {
    const { doubles } = this.#space;
    for (let i = state >>> 3; i < (state >>> 3) + length; i++) doubles[i] = 0;
    return state >>> 3;
  }

  /** Gives the function that streams a column through `add`, and reads its moments from the `k` states. */
  #reader(k: number, states: number, block: number, add: (from: number, rows: number) => void) {
    const read = (values: Float64Array, unit = 1): Moments[] => {
      const first = this.#clear(states, 4 * k);
      for (let from = 0; from < this.#n; from += block) add(from, this.#copy(values, from, block, this.#x));
      const { doubles } = this.#space;
      const groups = new Array<Moments>(k);
      let total = 0;
      for (let c = 0, i = first; c < k; c++, i += 4) {
        const squares = Math.max(0, doubles[i + 3]);
        groups[c] = { count: doubles[i], origin: doubles[i + 1], offset: doubles[i + 2], squares, unit };
        total += squares;
      }
      const needed = unit !== 1 || inRange(total) ? 1 : unitOf(values);
      return needed === 1 ? groups : read(divided(values, needed), needed);
    };
    return (values: Float64Array) => read(values);
  }

  minimum(values: Float64Array): number {
    let least = Infinity;
    for (let from = 0; from < this.#n; from += BLOCK)
      least = this.#space.kernel.minimum(this.#x, this.#copy(values, from, BLOCK, this.#x), least);
    return least;
  }

  moments(values: Float64Array): Moments {
    return this.#readWhole(values)[0];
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
    const states = space.allocate(Float64Array, 4 * k);
    return this.#reader(k, states, block, (from) =>
      space.kernel.addMomentsByClass(this.#x, this.#weightsFrom(from), index + 2 * from, startsOf(from), k, states),
    );
  }

  #readPair(x: Float64Array, y: Float64Array): Comoments {
    const i = this.#clear(this.#state, 8);
    for (let from = 0; from < this.#n; from += BLOCK) {
      this.#copy(x, from, BLOCK, this.#x);
      const rows = this.#copy(y, from, BLOCK, this.#y);
      this.#space.kernel.addComoments(this.#x, this.#y, this.#weightsFrom(from), rows, this.#state);
    }
    const { doubles } = this.#space;
    return { count: doubles[i], xx: doubles[i + 5], yy: doubles[i + 6], xy: doubles[i + 7] };
  }

  comoments(x: Float64Array, y: Float64Array): Comoments {
    const result = this.#readPair(x, y);
    const unitX = inRange(result.xx) ? 1 : unitOf(x);
    const unitY = inRange(result.yy) ? 1 : unitOf(y);
    return unitX === 1 && unitY === 1 ? result : this.#readPair(divided(x, unitX), divided(y, unitY));
  }

  /** Like `comoments` with a fixed `y`, which is centred once, so that a column without gaps needs only three sums. */
  against(y: Float64Array): (x: Float64Array) => Comoments {
    const [space, n] = [this.#space, this.#n];
    const { count, origin, offset, squares: yy, unit = 1 } = this.moments(y);
    if (this.#weights || count < n) return (x) => this.comoments(x, y);
    const centred = space.allocate(Float64Array, n);
    const deviations = space.view(Float64Array, centred, n);
    let residue = 0;
    for (let i = 0; i < n; i++) {
      deviations[i] = y[i] / unit - origin - offset;
      residue += deviations[i];
    }
    return (x) => {
      const i = this.#clear(this.#state, 3);
      let shift = 0;
      for (let from = 0; from < n; from += BLOCK) {
        const rows = this.#copy(x, from, BLOCK, this.#x);
        if (from === 0) shift = shiftFor(space.doubles, this.#x >>> 3, rows);
        if (!space.kernel.addProducts(this.#x, centred + 8 * from, rows, shift, this.#state))
          return this.comoments(x, y);
      }
      const { doubles } = space;
      const sum = doubles[i];
      const squares = doubles[i + 1];
      if (!inRange(squares) || space.kernel.cancels(n, sum, squares)) return this.comoments(x, y);
      return { count, xx: squares - sum * (sum / n), yy, xy: doubles[i + 2] - sum * (residue / n) };
    };
  }
}
