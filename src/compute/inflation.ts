import type { Exports } from '../generated/inverse.kernel.js';
import type { Workspace } from './kernel.js';

/** A column counts as a combination of others if they leave less than this share of its variance. */
const DEPENDENT = 1e-13;

/** The variance inflation factors of a changing set of columns. All additions come before all removals. */
export class Inflation {
  readonly #space: Workspace<Exports>;
  readonly #matrix: Float64Array;
  readonly #p: number;
  readonly #factor: number;
  readonly #diagonal: number;
  readonly #scratch: number;
  #added: number[] = [];
  #removed = new Set<number>();

  /** `matrix` holds the correlations of all columns, of which at most `capacity` are added. */
  constructor(space: Workspace<Exports>, matrix: Float64Array, capacity: number) {
    this.#space = space;
    this.#matrix = matrix;
    this.#p = Math.sqrt(matrix.length);
    this.#factor = space.allocate(Float64Array, (capacity * (capacity + 1)) / 2);
    this.#diagonal = space.allocate(Float64Array, capacity);
    this.#scratch = space.allocate(Float64Array, capacity * capacity);
  }

  get size(): number {
    return this.#added.length - this.#removed.size;
  }

  clear(): void {
    this.#added = [];
    this.#removed = new Set();
  }

  /** Gives false, and changes nothing, if the column is a combination of those added before. */
  add(column: number): boolean {
    const k = this.#added.length;
    const r = this.#space.view(Float64Array, this.#scratch, k);
    for (let i = 0; i < k; i++) r[i] = this.#matrix[column * this.#p + this.#added[i]];
    const independent = Boolean(
      this.#space.kernel.addColumn(this.#factor, k, this.#scratch, DEPENDENT, this.#diagonal),
    );
    if (independent) this.#added.push(column);
    return independent;
  }

  remove(column: number): void {
    const position = this.#added.indexOf(column);
    this.#space.kernel.removeColumn(
      this.#factor,
      this.#added.length,
      this.#scratch,
      this.#removed.size,
      position,
      this.#diagonal,
    );
    this.#removed.add(column);
  }

  /** In the order of addition. */
  factors(): { column: number; vif: number }[] {
    const diagonal = this.#space.view(Float64Array, this.#diagonal, this.#added.length);
    return this.#added
      .map((column, i) => ({ column, vif: diagonal[i] }))
      .filter(({ column }) => !this.#removed.has(column));
  }
}
