import * as v from 'valibot';
import { chunks, withJob } from '../compute/job.js';
import type { Run } from '../compute/run.js';
import kernel from '../generated/relief.kernel.js';
import script from '../generated/relief.task.js';
import { permutation, seededRandom, sequence } from '../math/random.js';
import { option } from '../options/option.js';
import { integer, type Values } from '../options/values.js';
import { labelTypeOptions, targetOfType } from '../sources/variable-types.js';
import { type Column, numbersOf } from '../table/column.js';
import { codeLevels } from '../table/levels.js';
import { blockSize, type Differences, type Shared, start } from './relief.task.js';
import { defineScorer } from './scorer.js';

/** Every thread holds a copy of the table, so one with more cells than this stays on the calling thread. */
const MAX_SHARED_CELLS = 8e6;

const countOrAll: Values<number> = {
  ...integer(-1),
  schema: v.pipe(integer(-1).schema, v.notValue(0)),
  expected: 'a whole number of at least 1, or -1 for all rows',
};

function groupByClass(target: Column): Pick<Shared, 'places' | 'starts'> {
  const { codes, labels } = codeLevels(target);
  const starts = new Int32Array(labels.length + 1);
  for (let row = 0; row < codes.length; row++) starts[codes[row] + 1]++;
  for (let i = 0; i < labels.length; i++) starts[i + 1] += starts[i];
  const next = starts.slice();
  return { places: codes.map((code) => next[code]++), starts };
}

function oneGroup(target: Column): Pick<Shared, 'places' | 'starts' | 'target'> {
  const values = numbersOf(target);
  return { places: sequence(values.length), starts: Int32Array.of(0, values.length), target: values };
}

async function sumDifferences(shared: Shared, queries: Int32Array, run: Run): Promise<Differences> {
  const { columns, places, starts, k } = shared;
  const [n, p] = [places.length, columns.length];
  const neighbours = Math.min(n, k * (starts.length - 1));
  const cost = 1e-6 * queries.length * (n * (0.3 + p / 50) + neighbours * (50 + p));
  const block = blockSize(n);
  const runs = chunks(Math.ceil(queries.length / block), cost);
  const task = { kernel, start, script: n * p <= MAX_SHARED_CELLS ? script : undefined, bytes: () => 18 * n * p };
  const parts = await withJob(task, shared, run, (job) =>
    job.map({
      stage: 'neighbours',
      count: runs.length,
      cost,
      item: (i) => queries.subarray(runs[i][0] * block, runs[i][1] * block),
    }),
  );
  return parts.reduce((total, part) => {
    for (let i = 0; i < total.hits.length; i++) {
      total.hits[i] += part.hits[i];
      total.misses[i] += part.misses[i];
    }
    return total;
  });
}

/**
 * How much more each feature differs between near rows of different classes than between near rows of one class
 * (Kononenko, 1994). It finds features that matter only together. A numeric target gets RReliefF (Robnik-Šikonja and
 * Kononenko, 1997).
 */
export const reliefF = defineScorer({
  name: 'reliefF',
  summary: 'how well each feature tells near rows with different targets apart',
  accepts: { features: ['number', 'category'], target: 'any', weights: 'repeat' },
  options: {
    nNeighbors: option(integer(1), 'How many nearest rows to take, from each class.', 10),
    nSamples: option(countOrAll, 'Seek the neighbours of only this many drawn rows. With -1, of all.', -1),
    ...labelTypeOptions,
  },
  async score(study, { nNeighbors, nSamples, labelType, randomState }) {
    const { classes } = await targetOfType('reliefF', study, labelType);
    const { features, target } = await study.rows();
    const n = features.numRows;
    const groups = (classes ? groupByClass : oneGroup)(target as Column);
    const columns = features.columns.map((column) => (column.type === 'category' ? column.codes : column.values));
    const queries =
      nSamples < 0 || nSamples >= n
        ? sequence(n)
        : permutation(n, seededRandom(randomState), nSamples).map((row) => groups.places[row]);

    const shared = { ...groups, columns, k: Math.min(nNeighbors, n) };
    const { hits, misses } = await sumDifferences(shared, queries, study.run);
    const mean = (sums: Float64Array, i: number): number => {
      const weight = classes ? queries.length : sums[sums.length - 1];
      return weight > 0 ? sums[i] / weight : 0;
    };
    return columns.map((_, i) => mean(misses, i) - mean(hits, i));
  },
});
