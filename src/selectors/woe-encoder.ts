import { checkpoint } from '../compute/run.js';
import { counted, figure } from '../error.js';
import { examplesOf } from '../models/examples.js';
import { tableOf } from '../models/new-rows.js';
import { encodingFolds, learnWoe } from '../models/woe.js';
import { binningOptions } from '../options/binning.js';
import { option } from '../options/option.js';
import { integer } from '../options/values.js';
import type { ColumnRef } from '../sources/roles.js';
import type { Data } from '../sources/source.js';
import { openStudy } from '../sources/study.js';
import { numbersOf } from '../table/column.js';
import { containerLike, type Encoded, encode } from './encoding.js';
import type { Transformed } from './selection.js';
import { defineSelector, type FitContext, type Verdict } from './selector.js';

const accepts = { features: ['number', 'category'], target: 'twoClasses', weights: 'counts', groups: true } as const;

const TableLearner = defineSelector({
  name: 'WoeEncoder',
  command: 'woe',
  summary: 'replace each level or bin by its weight of evidence',
  seeks: 'redundancy',
  options: {
    ...binningOptions,
    cv: option(integer(2), 'The number of folds in which training rows are encoded, each from the others.', 5),
  },
  accepts: () => accepts,

  async select(study, { nBins }): Promise<Verdict<{ informationValue: number }, Encoded>> {
    const examples = examplesOf(await study.rows(), 'classes');
    const learnt: ReturnType<typeof learnWoe>[] = [];
    for (const column of examples.features.columns) {
      learnt.push(learnWoe(column, examples, nBins, []));
      await checkpoint(study.run, { stage: 'evidence', done: learnt.length, total: study.features.length });
    }
    const decisions = learnt.map(({ table: { feature, levels, weights }, informationValue }) => {
      const parts = counted(weights.length - 1, levels ? 'level' : 'bin');
      const reason = `encoded in ${parts}, with information value ${figure(informationValue)}`;
      return { feature, outcome: 'kept', reason, informationValue } as const;
    });
    return { decisions, details: { encodings: learnt.map(({ table }) => table) } };
  },
});

/** Drops nothing, but its selection's `transform` gives each examined column as its weight of evidence. */
export class WoeEncoder extends TableLearner {
  /** Unlike `fit` and then `transform`, this encodes each training row from the other folds, so none sees its own target. */
  override async fitTransform<X extends Data>(
    X: X,
    y?: ColumnRef | null,
    context?: FitContext,
  ): Promise<Transformed<X>> {
    const { selected, encodings } = await this.fit(X, y, context);
    const { nBins, cv, sample, randomState } = this.options;
    const encoded = encode(tableOf(X).select(selected), encodings);
    const examine = (): string[] => encodings.map(({ feature }) => feature);
    const study = await openStudy(X, y, { ...context, sample, randomState, method: this.name, accepts, examine });
    const examples = examplesOf(await study.rows(), 'classes');
    const folds = encodingFolds(examples, cv, randomState);
    for (const column of examples.features.columns) {
      await checkpoint(study.run);
      const { values } = learnWoe(column, examples, nBins, folds);
      const all = numbersOf(encoded.column(column.name));
      for (let row = 0; row < values.length; row++) all[examples.positions?.[row] ?? row] = values[row];
    }
    return containerLike(X, encoded) as Transformed<X>;
  }
}
