import { mapPieces } from '../../compute/job.js';
import concordanceScript from '../../generated/concordance.task.js';
import contingencyScript from '../../generated/contingency.task.js';
import countsKernel from '../../generated/counts.kernel.js';
import momentsKernel from '../../generated/moments.kernel.js';
import profileScript from '../../generated/profile.task.js';
import ranksKernel from '../../generated/ranks.kernel.js';
import type { Moments } from '../../math/moments.js';
import { numbersOf, takeRows } from '../../table/column.js';
import { codeLevels } from '../../table/levels.js';
import { Table } from '../../table/table.js';
import type { Levels, Summaries } from '../source.js';
import { start as startConcordance } from './concordance.task.js';
import { start as startContingency } from './contingency.task.js';
import { tally } from './counting.js';
import type { Columns, Frame } from './frame.js';
import { MomentScan } from './moment-scan.js';
import { findOriginals } from './originals.js';
import { start as startProfiles } from './profile.task.js';

const profiling = { kernel: countsKernel, script: profileScript, start: startProfiles };
const tabulating = { kernel: countsKernel, script: contingencyScript, start: startContingency };
const ordering = { kernel: ranksKernel, script: concordanceScript, start: startConcordance };

/** Rows that are looked at first, since in most columns they already hold more values than a small limit. */
const GLANCE = 64;

/** Answers with kernels, from columns in memory. */
export function memorySummaries(table: Columns, frame: Frame): Summaries {
  const { run, weights, size } = frame;
  const known = new WeakMap<Levels, Int32Array>();
  const codesOf = (levels: Levels): Int32Array => known.get(levels) ?? codeLevels(frame.column(levels.name)).codes;
  const columns = (stage: string, features: readonly string[], nanoseconds: number) => ({
    stage,
    count: features.length,
    cost: frame.cost(features.length, nanoseconds),
    item: (i: number) => frame.numbers(features[i]),
  });
  const scanMoments = <Result>(
    features: readonly string[],
    prepare: (scan: MomentScan) => (values: Float64Array) => Result,
  ) =>
    frame.scan('moments', momentsKernel, features, (space) => {
      const summarize = prepare(new MomentScan(space, size.rows, weights));
      return (name) => summarize(frame.numbers(name));
    });

  return {
    size: async () => size,

    async levels(name, limit) {
      const coded = codeLevels(frame.column(name), limit);
      if (!coded) return undefined;
      const { codes, labels } = coded;
      const counts = new Float64Array(labels.length);
      for (let row = 0; row < codes.length; row++) counts[codes[row]] += weights ? weights[row] : 1;
      const levels = { name, labels, counts: Array.from(counts) };
      known.set(levels, codes);
      return levels;
    },

    distinct: (features, limit) =>
      frame.scan('distinct values', countsKernel, features, (space) => (name) => {
        const values = frame.numbers(name);
        const among = (n: number): number =>
          space.scoped(() => tally(space, { x: space.put(values.subarray(0, n)), weights: 0, n }, limit).values.length);
        return values.length > GLANCE && among(GLANCE) > limit ? limit + 1 : among(values.length);
      }),

    profiles: (features) => mapPieces(profiling, { weights }, run, columns('profiles', features, 8)),
    originals: (features) => findOriginals(frame, features),

    minima: (features) => scanMoments(features, (scan) => (values) => scan.minimum(values)),
    async moments(features) {
      const unknown = features.filter((name) => !frame.moments.has(name));
      const found = await scanMoments(unknown, (scan) => (values) => scan.moments(values));
      for (const [j, name] of unknown.entries()) frame.moments.set(name, found[j]);
      return features.map((name) => frame.moments.get(name) as Moments);
    },
    momentsByClass: (features, classes) =>
      scanMoments(features, (scan) => scan.byClass(codesOf(classes), classes.labels.length)),
    comoments: (features, other) => scanMoments(features, (scan) => scan.against(frame.numbers(other))),

    momentsByLevel: (features, of) =>
      frame.scan('moments', momentsKernel, features, (space) => {
        const [scan, values] = [new MomentScan(space, size.rows, weights), frame.numbers(of)];
        return (name) => {
          const { codes, labels } = codeLevels(frame.column(name));
          return space.scoped(() => scan.byClass(codes, labels.length)(values));
        };
      }),

    contingency: (features, classes, nBins) =>
      mapPieces(tabulating, { classes: codesOf(classes), k: classes.labels.length, weights }, run, {
        ...columns('counts', features, 4),
        item(i) {
          const column = frame.column(features[i]);
          const { name } = column;
          if (column.type !== 'category') return { name, values: column.values, nBins };
          // After rows were taken, most levels can be unused.
          const isCompact = column.levels.length <= size.rows;
          return isCompact
            ? { name, codes: column.codes, levels: column.levels.length }
            : { name, values: numbersOf(column), nBins: Infinity };
        },
      }),

    concordance: (features, classes) =>
      mapPieces(ordering, { classes: codesOf(classes), weights }, run, columns('ranks', features, 6)),

    pairwise: frame,

    async rows(names, sample) {
      frame.checkCells(names.length, sample?.count);
      const positions = sample ? frame.draw(sample) : frame.positions;
      const taken = names.map((name) => (positions ? takeRows(table.column(name), positions) : table.column(name)));
      return { table: new Table(taken, positions?.length ?? size.rows), positions };
    },
  };
}
