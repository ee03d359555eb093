import type { Run } from '../compute/run.js';
import type { Concordance } from '../math/concordance.js';
import type { Contingency } from '../math/contingency.js';
import type { Comoments, Moments } from '../math/moments.js';
import type { Column, Field } from '../table/column.js';
import type { Label } from '../table/levels.js';
import type { Table, TableLike } from '../table/table.js';
import type { Frame } from './memory/frame.js';

/** A table wherever it lives. Methods see it only through summaries, so none knows which engine it runs on. */
export interface Source {
  readonly fields: readonly Field[];
  /** The table itself, if it is in memory. */
  readonly table?: Table;
  /** Known without a query only in memory. */
  readonly numRows?: number;
  select(names: readonly string[]): Source;
  /** Only where rows have an order, so that arrays can be matched to them. */
  append?(columns: readonly Column[]): Source;
  summarize(scope: Scope, run: Run): Summaries;
}

/** Whatever can be given as `X`. */
export type Data = TableLike | Source;

export const isSource = (data: unknown): data is Source => typeof (data as Source | null)?.summarize === 'function';

/** The rows that summaries cover: those where `target` is present and `weights` is above 0. */
export interface Scope {
  readonly target?: string;
  /** A row counts as often as this column says, in every count and sum. */
  readonly weights?: string;
}

export interface Size {
  /** The rows in scope. */
  readonly rows: number;
  /** Their total weight. */
  readonly weight: number;
  /** The rows without a target. */
  readonly leftOut: number;
  /** The rows with a target whose weight is negative or missing. */
  readonly badWeights: number;
}

/** The distinct values of a column in the order of `compareLabels`, and the rows at each. */
export interface Levels {
  readonly name: string;
  readonly labels: readonly Label[];
  readonly counts: readonly number[];
}

export interface Profile {
  /** The rows where the column is present. */
  readonly count: number;
  /** Its distinct present values. */
  readonly distinct: number;
  /** The rows at its most frequent present value. */
  readonly modeCount: number;
  /** Its least and greatest present value: infinite if there is none, and without meaning for a category. */
  readonly min: number;
  readonly max: number;
}

export type CorrelationMethod = 'pearson' | 'spearman' | 'kendall';

/** Two positions in a list of columns, with `left` < `right`, and their correlation. */
export interface Pair {
  readonly left: number;
  readonly right: number;
  readonly r: number;
}

/** Correlations within a list of numeric columns, computed only as they are asked for. */
export interface Correlations {
  /** How many columns are best given as `left` at once. */
  readonly batch: number;
  /** Whether a smaller batch costs about as much, as it does where each reads the whole table. */
  readonly fixedBatch?: boolean;
  /**
   * Each pair of one of `left` and a later one of `right` whose |r| may be above `threshold`, with its exact r, in
   * any order. Both lists ascend. Further pairs may be among them, and with a negative threshold all are.
   */
  above(left: readonly number[], right: readonly number[], threshold: number): Promise<Pair[]>;
  close(): void | Promise<void>;
}

/** What a method may ask about pairs of numeric columns. */
export interface Pairwise {
  /** A pair uses the rows where both are present, ranked afresh, and has r = 0 with fewer than `minOverlap`. */
  correlations(features: readonly string[], method: CorrelationMethod, minOverlap: number): Promise<Correlations>;
  /** Pearson's r of every pair as above, row by row, with 1 on the diagonal. */
  correlationMatrix(features: readonly string[], minOverlap: number): Promise<Float64Array>;
}

/** A draw of rows that is the same whenever the data and the seed are. */
export interface Sample {
  readonly count: number;
  readonly seed: number;
}

/**
 * What a method may ask about the rows in a scope. Each answer follows the order of `features`. NaN, ±Infinity and
 * null are gaps. A summary of numbers covers the rows where its columns are present, and one of levels or bins takes
 * the gap as one more level.
 */
export interface Summaries {
  size(): Promise<Size>;
  /** Undefined if the column has more than `limit` levels. */
  levels(name: string, limit: number): Promise<Levels | undefined>;
  /** The number of distinct present values, or any number above `limit` if there are more than that. */
  distinct(features: readonly string[], limit: number): Promise<number[]>;
  profiles(features: readonly string[]): Promise<Profile[]>;
  /** For each feature, the position of the first that has the same type and cells: its own if none comes earlier. */
  originals(features: readonly string[]): Promise<number[]>;

  /** The least present value of each numeric feature, or Infinity if it has none. */
  minima(features: readonly string[]): Promise<number[]>;
  moments(features: readonly string[]): Promise<Moments[]>;
  /** For each numeric feature, its moments in each of `classes`, in the order of their labels. */
  momentsByClass(features: readonly string[], classes: Levels): Promise<Moments[][]>;
  /** For each feature, the moments of the numeric column `of` at each of its distinct values, in any order. */
  momentsByLevel(features: readonly string[], of: string): Promise<Moments[][]>;
  /** Each numeric feature (x) against one numeric column (y). */
  comoments(features: readonly string[], other: string): Promise<Comoments[]>;
  /**
   * Each feature's levels, in any order, against `classes`. A numeric feature with more than `nBins` distinct values
   * is cut as `math/bins.ts` says.
   */
  contingency(features: readonly string[], classes: Levels, nBins: number): Promise<Contingency[]>;
  /** How each numeric feature orders the second of two classes against the first. */
  concordance(features: readonly string[], classes: Levels): Promise<Concordance[]>;

  /** For `pairwiseOf`: an engine's own answers, or the rows from which kernels find them. */
  readonly pairwise: Pairwise | Frame;

  /** The cells themselves. `positions` gives each row's place in the source, where that is known and not its own. */
  rows(names: readonly string[], sample?: Sample): Promise<{ table: Table; positions?: Int32Array }>;
}
