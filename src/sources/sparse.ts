// A sparse matrix as a source. A column is summarized from its stored entries, plus a few weighted rows that stand for
// all its zeros, so the work follows the number of entries and the kernels are those of the dense source.
import type { Workspace } from '../compute/kernel.js';
import countsKernel, { type Exports } from '../generated/counts.kernel.js';
import momentsKernel from '../generated/moments.kernel.js';
import type { Moments } from '../math/moments.js';
import { sequence } from '../math/random.js';
import type { Column } from '../table/column.js';
import { codeLevels } from '../table/levels.js';
import { checkDenseSize } from '../table/lists.js';
import { densify, type SparseColumn, type SparseMatrix, sparseColumns } from '../table/sparse.js';
import { crossTabulate, findCuts, type Loaded, profile, tally } from './memory/counting.js';
import { type Columns, Frame } from './memory/frame.js';
import { MomentScan } from './memory/moment-scan.js';
import { memorySummaries } from './memory/summaries.js';
import type { Levels, Source, Summaries } from './source.js';

/** A column in few rows, each with a weight and the value of a companion column. */
interface Condensed {
  readonly values: Float64Array;
  readonly weights: Float64Array;
  readonly companion: Float64Array;
}

/** The weight and companion value of rows that stand for the rows of the frame that `stored` leaves. */
type Remainder = (stored: Condensed) => [weight: number, companion: number][];

/** One row of zeros for each class. */
const byClass =
  (totals: readonly number[]): Remainder =>
  ({ weights, companion }) => {
    const left = [...totals];
    for (let i = 0; i < weights.length; i++) left[companion[i]] -= weights[i];
    return left.flatMap((weight, c): [number, number][] => (weight > 1e-12 * totals[c] ? [[weight, c]] : []));
  };

/** Two rows with the mean and the scatter that the companion has on the zeros. Its values are centred. */
const byMoments =
  ({ count, squares }: Moments): Remainder =>
  ({ weights, companion }) => {
    let [weight, sum, rest] = [count, 0, squares];
    for (let i = 0; i < weights.length; i++) {
      weight -= weights[i];
      sum -= weights[i] * companion[i];
      rest -= weights[i] * companion[i] ** 2;
    }
    if (weight <= 1e-12 * count) return [];
    const scatter = rest - sum * (sum / weight);
    const spread = scatter > 1e-13 * squares ? Math.sqrt(scatter / weight) : 0;
    return [-spread, spread].map((step) => [weight / 2, sum / weight + step]);
  };

function sparseSummaries(frame: Frame, columns: Columns, stored: (name: string) => SparseColumn): Summaries {
  const dense = memorySummaries(columns, frame);
  const places = new Int32Array(columns.numRows).fill(-1);
  for (const [place, row] of (frame.positions ?? sequence(columns.numRows)).entries()) places[row] = place;

  function condense(name: string, companions: ArrayLike<number> | undefined, remainder: Remainder): Condensed {
    const { rows, values } = stored(name);
    const [own, weights, companion]: number[][] = [[], [], []];
    for (let i = 0; i < rows.length; i++) {
      const place = places[rows[i]];
      if (place < 0) continue;
      own.push(values[i]);
      weights.push(frame.weights ? frame.weights[place] : 1);
      companion.push(companions ? companions[place] : 0);
    }
    const packed = () => ({
      values: new Float64Array(own),
      weights: new Float64Array(weights),
      companion: new Float64Array(companion),
    });
    for (const [weight, value] of remainder(packed())) {
      own.push(0);
      weights.push(weight);
      companion.push(value);
    }
    return packed();
  }

  const alone = (name: string): Condensed => condense(name, undefined, byClass([frame.size.weight]));
  function withClasses(classes: Levels): (name: string) => Condensed {
    const { codes } = codeLevels(frame.column(classes.name));
    return (name) => condense(name, codes, byClass(classes.counts));
  }
  async function withNumber(other: string): Promise<((name: string) => Condensed) | undefined> {
    const [moments] = await dense.moments([other]);
    if (frame.hasGaps(moments.count)) return undefined;
    const centred = frame.numbers(other).map((value) => value / (moments.unit ?? 1) - moments.origin - moments.offset);
    return (name) => condense(name, centred, byMoments(moments));
  }

  const scanMoments = <T>(
    features: readonly string[],
    read: (name: string) => Condensed,
    use: (scan: MomentScan, column: Condensed) => T,
  ) =>
    frame.scan('moments', momentsKernel, features, (space) => (name) => {
      const column = read(name);
      return space.scoped(() => use(new MomentScan(space, column.values.length, column.weights), column));
    });
  const scanCounts = <T>(
    features: readonly string[],
    read: (name: string) => Condensed,
    use: (space: Workspace<Exports>, column: Loaded, companion: Float64Array) => T,
  ) =>
    frame.scan('counts', countsKernel, features, (space) => (name) => {
      const { values, weights, companion } = read(name);
      return space.scoped(() =>
        use(space, { x: space.put(values), weights: space.put(weights), n: values.length }, companion),
      );
    });

  return {
    ...dense,
    minima: (features) => scanMoments(features, alone, (scan, { values }) => scan.minimum(values)),
    moments: (features) => scanMoments(features, alone, (scan, { values }) => scan.moments(values)),
    distinct: (features, limit) =>
      scanCounts(features, alone, (space, column) => tally(space, column, limit).values.length),
    profiles: (features) => scanCounts(features, alone, profile),
    momentsByClass: (features, classes) =>
      scanMoments(features, withClasses(classes), (scan, { values, companion }) =>
        scan.byClass(new Int32Array(companion), classes.labels.length)(values),
      ),
    contingency: (features, classes, nBins) =>
      scanCounts(features, withClasses(classes), (space, column, companion) => {
        const k = classes.labels.length;
        return {
          counts: crossTabulate(space, column, findCuts(space, column, nBins), space.put(new Int32Array(companion)), k),
          classes: k,
        };
      }),
    async comoments(features, other) {
      const read = await withNumber(other);
      return read
        ? scanMoments(features, read, (scan, { values, companion }) => scan.comoments(values, companion))
        : dense.comoments(features, other);
    },
    async momentsByLevel(features, of) {
      const read = await withNumber(of);
      if (!read) return dense.momentsByLevel(features, of);
      return scanMoments(features, read, (scan, { values, companion }) => {
        const { codes, labels } = codeLevels({ name: '', type: 'number', values });
        return scan.byClass(codes, labels.length)(companion);
      });
    },
    async correlations(features, ...rest) {
      checkDenseSize('The sparse matrix', frame.size.rows, features.length);
      return dense.correlations(features, ...rest);
    },
    async correlationMatrix(features, minOverlap) {
      checkDenseSize('The sparse matrix', frame.size.rows, features.length);
      return dense.correlationMatrix(features, minOverlap);
    },
    async rows(names, sample) {
      checkDenseSize('The sparse matrix', sample?.count ?? frame.size.rows, names.length);
      return dense.rows(names, sample);
    },
  };
}

export function sparseSource(matrix: SparseMatrix): Source {
  const { names, stored } = sparseColumns(matrix);
  const [numRows] = matrix.shape;
  function view(visible: readonly string[], appended: readonly Column[]): Source {
    const own = (name: string): Column | undefined => appended.find((column) => column.name === name);
    const columns = { numRows, column: (name: string): Column => own(name) ?? densify(name, stored(name), numRows) };
    return {
      numRows,
      fields: visible.map((name) => own(name) ?? { name, type: 'number' }),
      select: (wanted) => view(wanted, appended),
      append: (more) => view([...visible, ...more.map(({ name }) => name)], [...appended, ...more]),
      summarize: (scope, run) => sparseSummaries(new Frame(columns, scope, run), columns, stored),
    };
  }
  return view(names, []);
}
