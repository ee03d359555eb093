import type { Workspace } from '../../compute/kernel.js';
import countsKernel, { type Exports } from '../../generated/counts.kernel.js';
import momentsKernel from '../../generated/moments.kernel.js';
import ranksKernel from '../../generated/ranks.kernel.js';
import { codeLevels } from '../../table/levels.js';
import type { SparseColumn } from '../../table/sparse.js';
import { start as startConcordance } from '../memory/concordance.task.js';
import { crossTabulate, findCuts, type Loaded, profile, tally } from '../memory/counting.js';
import type { Columns, Frame } from '../memory/frame.js';
import { MomentScan } from '../memory/moment-scan.js';
import { memorySummaries } from '../memory/summaries.js';
import type { Levels, Summaries } from '../source.js';
import { byClass, byMoments, type Condensed, condenser } from './condense.js';

type Condense = (column: SparseColumn) => Condensed;

/** Hands condensed columns to the kernels of the dense source, so that the work follows the number of entries. */
export function sparseSummaries(frame: Frame, columns: Columns, stored: (name: string) => SparseColumn): Summaries {
  const dense = memorySummaries(columns, frame);
  const { numRows } = columns;
  const alone = (): Condense => condenser(frame, numRows, byClass([frame.size.weight]));
  const withClasses = ({ name, counts }: Levels): Condense =>
    condenser(frame, numRows, byClass(counts), codeLevels(frame.column(name)).codes);
  async function withNumber(other: string): Promise<Condense | undefined> {
    const [moments] = await dense.moments([other]);
    if (frame.hasGaps(moments.count)) return undefined;
    const centred = frame.numbers(other).map((value) => value / (moments.unit ?? 1) - moments.origin - moments.offset);
    return condenser(frame, numRows, byMoments(moments), centred);
  }

  const scanMoments = <T>(
    features: readonly string[],
    condense: Condense,
    use: (scan: MomentScan, column: Condensed) => T,
  ) =>
    frame.scan('moments', momentsKernel, features, (space) => (name) => {
      const column = condense(stored(name));
      return space.scoped(() => use(new MomentScan(space, column.values.length, column.weights), column));
    });
  const scanCounts = <T>(
    features: readonly string[],
    condense: Condense,
    use: (space: Workspace<Exports>, column: Loaded, classes: Float64Array) => T,
  ) =>
    frame.scan('counts', countsKernel, features, (space) => (name) => {
      const { values, weights, companion } = condense(stored(name));
      return space.scoped(() =>
        use(space, { x: space.put(values), weights: space.put(weights), n: values.length }, companion),
      );
    });

  return {
    ...dense,
    minima: (features) => scanMoments(features, alone(), (scan, { values }) => scan.minimum(values)),
    moments: (features) => scanMoments(features, alone(), (scan, { values }) => scan.moments(values)),
    distinct: (features, limit) =>
      scanCounts(features, alone(), (space, column) => tally(space, column, limit).values.length),
    profiles: (features) => scanCounts(features, alone(), profile),

    momentsByClass: (features, classes) =>
      scanMoments(features, withClasses(classes), (scan, { values, companion }) =>
        scan.byClass(new Int32Array(companion), classes.labels.length)(values),
      ),

    contingency: (features, classes, nBins) =>
      scanCounts(features, withClasses(classes), (space, column, companion) => {
        const [k, cuts] = [classes.labels.length, findCuts(space, column, nBins)];
        return { counts: crossTabulate(space, column, cuts, space.put(new Int32Array(companion)), k), classes: k };
      }),

    concordance(features, classes) {
      const condense = withClasses(classes);
      return frame.scan('ranks', ranksKernel, features, (space) => (name) => {
        const { values, weights, companion } = condense(stored(name));
        return space.scoped(
          () => startConcordance({ classes: new Int32Array(companion), weights }, space)([values])[0],
        );
      });
    },

    async comoments(features, other) {
      const condense = await withNumber(other);
      if (!condense) return dense.comoments(features, other);
      return scanMoments(features, condense, (scan, { values, companion }) => scan.comoments(values, companion));
    },

    async momentsByLevel(features, of) {
      const condense = await withNumber(of);
      if (!condense) return dense.momentsByLevel(features, of);
      return scanMoments(features, condense, (scan, { values, companion }) => {
        const { codes, labels } = codeLevels({ name: of, type: 'number', values });
        return scan.byClass(codes, labels.length)(companion);
      });
    },
  };
}
