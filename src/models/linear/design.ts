import { type Workspace, withKernel } from '../../compute/kernel.js';
import linearKernel, { type Exports } from '../../generated/linear.kernel.js';
import momentsKernel from '../../generated/moments.kernel.js';
import { type Moments, meanOf } from '../../math/moments.js';
import { sum } from '../../math/sum.js';
import { weightedMean, weightedVariance } from '../../math/vectors.js';
import { MomentScan } from '../../sources/memory/moment-scan.js';
import { type Column, numbersOf } from '../../table/column.js';
import type { Table } from '../../table/table.js';
import type { Examples } from '../examples.js';
import { paddedLength, putDesign, putPadded } from './layout.js';

/** One parameter of a linear model. Its column is (value − centre) / scale. */
interface Term {
  readonly name: string;
  readonly centre: number;
  readonly scale: number;
  /** The mean square of that column in training. */
  readonly power: number;
}

/** The parameters of one feature. A gap in a number counts as the mean, and has a term of its own if training saw one. */
interface Encoding {
  readonly slope?: number;
  readonly fill?: number;
  /** For each level of a category, or for the gap in a number: its parameter, or −1. */
  readonly indicators: Int32Array;
}

const NONE = new Int32Array(0);

/** A number's mean, and the root mean square of its present values about that or, unless `centred`, about 0. */
function spreadOf(moments: Moments, centred: boolean): { fill: number; scale: number } {
  const { count, squares, unit = 1 } = moments;
  const fill = count > 0 ? meanOf(moments) : 0;
  return { fill, scale: Math.hypot(Math.sqrt(squares / count) * unit, centred ? 0 : fill) || 1 };
}

/** Each row's level, or for a number 0 at a gap. Other rows are −1. */
function indicatorCodes(column: Column): Int32Array {
  if (column.type === 'category') return column.codes;
  const codes = new Int32Array(column.values.length);
  for (let row = 0; row < codes.length; row++) codes[row] = Number.isNaN(column.values[row]) ? 0 : -1;
  return codes;
}

/** How features become the columns of a linear model: the intercept, then standardized numbers, then indicators. */
export class Design {
  readonly terms: Term[];
  readonly #encodings: Encoding[];
  readonly #intercept: boolean;

  constructor({ features, weights }: Examples, intercept: boolean) {
    const terms: Term[] = [{ name: '', centre: 0, scale: 1, power: 1 }];
    const total = weights ? sum(weights) : features.numRows;
    const moments = withKernel(momentsKernel, (space) => {
      const scan = new MomentScan(space, features.numRows, weights);
      return features.columns.map((column) => (column.type === 'category' ? undefined : scan.moments(column.values)));
    });
    const slopes = features.columns.map((column, j) => {
      if (!moments[j]) return {};
      const { fill, scale } = spreadOf(moments[j], intercept);
      return { fill, slope: terms.push({ name: column.name, centre: intercept ? fill : 0, scale, power: 1 }) - 1 };
    });
    this.#encodings = features.columns.map((column, j) => {
      const { slope, fill } = slopes[j];
      if (!weights && moments[j]?.count === total) return { slope, fill, indicators: NONE };
      const labels = column.type === 'category' ? column.levels.map((level) => `= ${level}`) : ['is missing'];
      const [codes, shares] = [indicatorCodes(column), new Float64Array(labels.length)];
      for (let row = 0; row < codes.length; row++)
        if (codes[row] >= 0) shares[codes[row]] += (weights?.[row] ?? 1) / total;
      const indicators = Int32Array.from(shares, (power, level) =>
        power > 0 ? terms.push({ name: `${column.name} ${labels[level]}`, centre: 0, scale: 1, power }) - 1 : -1,
      );
      return { slope, fill, indicators };
    });
    this.terms = terms;
    this.#intercept = intercept;
  }

  /** Copies rows into the kernel, and gives the address of their design. */
  load(space: Workspace<Exports>, { columns, numRows }: Table): number {
    const n = paddedLength(numRows);
    space.reserve(8 * n * (columns.length + 1));
    const [dense, factors] = [[space.zeros(Float64Array, n)], [] as number[]];
    space.view(Float64Array, dense[0], numRows).fill(Number(this.#intercept));
    for (const [j, { slope, fill = 0, indicators }] of this.#encodings.entries()) {
      if (slope !== undefined) {
        const { centre, scale } = this.terms[slope];
        dense.push(putPadded(space, numbersOf(columns[j])));
        space.kernel.standardize(dense[slope], numRows, centre, scale, fill);
      }
      if (indicators.some((parameter) => parameter >= 0)) {
        const [codes, parameters] = [indicatorCodes(columns[j]), new Int32Array(n).fill(-1)];
        for (let row = 0; row < numRows; row++) if (codes[row] >= 0) parameters[row] = indicators[codes[row]];
        factors.push(space.put(parameters));
      }
    }
    return putDesign(space, n, dense, factors);
  }

  /** Xθ for each of `thetas`. */
  combine(features: Table, thetas: readonly Float64Array[]): Float64Array[] {
    return withKernel(linearKernel, (space) => {
      const [design, out] = [this.load(space, features), space.allocate(Float64Array, paddedLength(features.numRows))];
      return thetas.map((theta) => {
        space.kernel.combine(design, space.put(theta), out);
        return space.view(Float64Array, out, features.numRows).slice();
      });
    });
  }

  /** The parameters as they apply to the raw columns. */
  unscaled(theta: Float64Array): { intercept: number; coefficients: number[] } {
    const [constant, ...coefficients] = this.terms.map(({ scale }, j) => theta[j] / scale);
    return {
      intercept: constant - sum(coefficients.map((value, j) => value * this.terms[j + 1].centre)),
      coefficients,
    };
  }

  /**
   * The standard deviation of what each feature adds to Xθ, as a root mean square over `thetas`. It is taken per degree
   * of freedom, so that noise with many levels is worth no more than noise with two.
   */
  importances(thetas: readonly Float64Array[]): number[] {
    return this.#encodings.map(({ slope, indicators }) => {
      const parameters = indicators.filter((parameter) => parameter >= 0);
      const shares = Array.from(parameters, (parameter) => this.terms[parameter].power);
      const rest = Math.max(0, 1 - sum(shares));
      const freedom = Math.max(1, parameters.length + (slope !== undefined ? 1 : rest > 1e-9 ? 0 : -1));
      const variances = thetas.map((theta) => {
        const effects = Float64Array.of(0, ...Array.from(parameters, (parameter) => theta[parameter]));
        return weightedVariance(effects, [rest, ...shares]) + (slope === undefined ? 0 : rest * theta[slope] ** 2);
      });
      return Math.sqrt(weightedMean(variances) / freedom);
    });
  }
}
