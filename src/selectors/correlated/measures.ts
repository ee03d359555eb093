import { checkpoint } from '../../compute/run.js';
import { FeatsiftError } from '../../error.js';
import { associationsWith } from '../../sources/association.js';
import { laterPairs } from '../../sources/memory/pairwise/correlations.js';
import { pairwiseOf } from '../../sources/pairwise.js';
import type { CorrelationMethod, Correlations, Pair } from '../../sources/source.js';
import type { Study } from '../../sources/study.js';
import { numbersOf } from '../../table/column.js';

/** Gets the values of two columns on the rows where both are present. NaN counts as no correlation. */
export type CorrelationFunction = (a: number[], b: number[]) => number;

export type Measure = CorrelationMethod | 'association' | CorrelationFunction;

async function byFunction(
  study: Study,
  features: readonly string[],
  measure: CorrelationFunction,
  minOverlap: number,
): Promise<Correlations> {
  const columns = (await study.rows(features)).features.columns.map(numbersOf);
  function correlate(x: Float64Array, y: Float64Array): number {
    const [a, b]: number[][] = [[], []];
    for (let i = 0; i < x.length; i++) {
      if (Number.isNaN(x[i]) || Number.isNaN(y[i])) continue;
      a.push(x[i]);
      b.push(y[i]);
    }
    const r = a.length < minOverlap ? 0 : measure(a, b);
    if (typeof r !== 'number')
      throw new FeatsiftError('INVALID_OPTION', 'A function given as `method` must return a number.');
    return r || 0;
  }
  return {
    batch: 1,
    async above(lefts, rights) {
      const pairs: Pair[] = [];
      for (const [left, right] of laterPairs(lefts, rights)) {
        pairs.push({ left, right, r: correlate(columns[left], columns[right]) });
        await checkpoint(study.run);
      }
      return pairs;
    },
    close() {},
  };
}

/** Pairs of numbers go to the source's own Pearson, which is much faster than one column against the rest. */
async function byAssociation(study: Study, features: readonly string[], minOverlap: number): Promise<Correlations> {
  const numeric = features.flatMap((name, j) => (study.field(name).type === 'category' ? [] : j));
  const places = new Map(numeric.map((j, place) => [j, place]));
  const pearson = await pairwiseOf(study.summaries).correlations(
    numeric.map((j) => features[j]),
    'pearson',
    minOverlap,
  );
  const narrowed = (list: readonly number[]): number[] => list.flatMap((j) => places.get(j) ?? []);
  return {
    batch: pearson.batch,
    async above(lefts, rights, threshold) {
      const ofNumbers = await pearson.above(narrowed(lefts), narrowed(rights), threshold);
      const pairs = ofNumbers.map(({ left, right, r }) => ({ left: numeric[left], right: numeric[right], r }));
      // Category by category, since the rows are grouped once for each.
      const [onLeft, onRight] = [new Set(lefts), new Set(rights)];
      for (const category of new Set([...lefts, ...rights].filter((j) => !places.has(j)))) {
        const earlier = onRight.has(category) ? lefts.filter((j) => j < category && places.has(j)) : [];
        const others = [...earlier, ...(onLeft.has(category) ? rights.filter((j) => j > category) : [])];
        if (others.length === 0) continue;
        const values = await associationsWith(
          study,
          features[category],
          others.map((j) => features[j]),
          minOverlap,
        );
        for (const [i, j] of others.entries())
          pairs.push({ left: Math.min(category, j), right: Math.max(category, j), r: values[i] });
      }
      return pairs;
    },
    close: () => pearson.close(),
  };
}

/** Runs `work` on the correlations among `features`, by whichever measure. */
export type WithCorrelations = <T>(
  features: readonly string[],
  work: (correlations: Correlations) => Promise<T>,
) => Promise<T>;

export function measuring(study: Study, measure: Measure, minOverlap: number): WithCorrelations {
  function open(features: readonly string[]): Promise<Correlations> {
    if (typeof measure === 'function') return byFunction(study, features, measure, minOverlap);
    if (measure === 'association') return byAssociation(study, features, minOverlap);
    return pairwiseOf(study.summaries).correlations(features, measure, minOverlap);
  }
  return async (features, work) => {
    const correlations = await open(features);
    try {
      return await work(correlations);
    } finally {
      await correlations.close();
    }
  };
}
