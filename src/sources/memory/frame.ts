import { mapPieces } from '../../compute/job.js';
import type { Kernel, Workspace } from '../../compute/kernel.js';
import type { Run } from '../../compute/run.js';
import type { Moments } from '../../math/moments.js';
import { permutation, seededRandom } from '../../math/random.js';
import { sum } from '../../math/sum.js';
import { type Column, numbersOf, takeRows } from '../../table/column.js';
import { checkDenseSize } from '../../table/lists.js';
import type { Sample, Scope, Size } from '../source.js';

/** Columns by name, wherever they are kept in memory. */
export interface Columns {
  readonly numRows: number;
  /** Whether `column` has to write out zeros. */
  readonly sparse?: boolean;
  column(name: string): Column;
}

/** The rows of a table that are in a scope. Columns are narrowed as they are asked for, so the table is never copied. */
export class Frame {
  readonly size: Size;
  /** The rows in scope, unless all are. */
  readonly positions?: Int32Array;
  readonly weights?: Float64Array;
  readonly run: Run;
  /** The moments that have been found so far, by column. */
  readonly moments = new Map<string, Moments>();
  readonly #table: Columns;

  constructor(table: Columns, scope: Scope, run: Run) {
    const [target, weights] = [scope.target, scope.weights].map((name) =>
      name === undefined ? undefined : numbersOf(table.column(name)),
    );
    const inScope = new Int32Array(target || weights ? table.numRows : 0);
    let rows = target || weights ? 0 : table.numRows;
    let leftOut = 0;
    let badWeights = 0;
    for (let row = 0; row < inScope.length; row++) {
      const weight = weights ? weights[row] : 1;
      if (target && !Number.isFinite(target[row])) leftOut++;
      else if (!(weight >= 0 && weight < Infinity)) badWeights++;
      else if (weight > 0) inScope[rows++] = row;
    }
    this.#table = table;
    this.run = run;
    this.positions = rows < table.numRows ? inScope.subarray(0, rows) : undefined;
    this.weights = scope.weights === undefined ? undefined : this.numbers(scope.weights);
    this.size = { rows, weight: this.weights ? sum(this.weights) : rows, leftOut, badWeights };
  }

  column(name: string): Column {
    const column = this.#table.column(name);
    return this.positions ? takeRows(column, this.positions) : column;
  }

  numbers(name: string): Float64Array {
    return numbersOf(this.column(name));
  }

  /** Call before work on every cell of many columns: it refuses a sparse matrix that is too large for that. */
  checkCells(columns: number, rows = this.size.rows): void {
    if (this.#table.sparse) checkDenseSize('The sparse matrix', rows, columns);
  }

  /** The positions in the table of a sample of the rows in scope, ascending. */
  draw({ count, seed }: Sample): Int32Array {
    const drawn = permutation(this.size.rows, seededRandom(seed), count).sort();
    return drawn.map((row) => this.positions?.[row] ?? row);
  }

  /** Milliseconds for `columns` columns at `nanoseconds` a cell. */
  cost(columns: number, nanoseconds: number): number {
    return columns * (this.size.rows * nanoseconds * 1e-6 + 1e-3);
  }

  /** Whether a column whose present rows have this count has gaps. Fractional weights add up only roughly. */
  hasGaps(count: number): boolean {
    return count < this.size.weight * (1 - 1e-13);
  }

  /** Works through columns, or pairs of them, on this thread alone, which is fastest where memory is the bound. */
  scan<Exports, Piece, Result>(
    stage: string | undefined,
    kernel: Kernel<Exports>,
    pieces: ArrayLike<Piece>,
    prepare: (space: Workspace<Exports>) => (piece: Piece) => Result,
  ): Promise<Result[]> {
    const start = (_: unknown, space: Workspace<Exports>) => {
      const summarize = prepare(space);
      return (some: Piece[]) => some.map((piece) => summarize(piece));
    };
    const batch = { stage, count: pieces.length, cost: this.cost(pieces.length, 0.5), item: (i: number) => pieces[i] };
    return mapPieces({ kernel, start }, undefined, this.run, batch);
  }
}
