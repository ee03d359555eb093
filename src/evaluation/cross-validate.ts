import { explainMemory } from '../error.js';
import { crossValidationOptions, type FoldScores, scoreAcrossFolds, targetNeed } from '../models/cross-validation.js';
import { type Estimator, estimatorValues } from '../models/estimator.js';
import { foldsOf } from '../models/folds.js';
import { checkOptions, type Given, option } from '../options/option.js';
import type { ColumnRef } from '../sources/roles.js';
import type { Data } from '../sources/source.js';
import { contextOptions, openStudy, samplingOptions } from '../sources/study.js';
import { timedExamples, timeOptions } from './held-out.js';

const options = { ...crossValidationOptions(5), ...timeOptions, ...samplingOptions, ...contextOptions };

/** Fits a model or a pipeline in every fold, and scores it on the rows that it did not see. */
export async function crossValidate(
  estimator: Estimator,
  X: Data,
  y: ColumnRef,
  given?: Given<typeof options>,
): Promise<FoldScores> {
  checkOptions(
    'crossValidate',
    { estimator: option(estimatorValues(), 'The model.') },
    { estimator: estimator ?? null },
  );
  const settings = checkOptions('crossValidate', options, given);
  const { scoring, time } = settings;
  const accepts = {
    features: ['number', 'category'],
    target: targetNeed(estimator, scoring),
    weights: 'relative',
    groups: true,
  } as const;
  try {
    const study = await openStudy(X, y, { ...settings, method: 'crossValidate', accepts });
    const rows = await study.rows(time === undefined ? study.features : [...new Set([...study.features, time])]);
    const examples = timedExamples(rows, study.target, time);
    return await scoreAcrossFolds(estimator, examples, foldsOf(examples, settings), scoring, study.run);
  } catch (error) {
    throw explainMemory(error);
  }
}
