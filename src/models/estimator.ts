import type { Run } from '../compute/run.js';
import { counted, FeatsiftError, quote } from '../error.js';
import type { Given } from '../options/option.js';
import { custom, type Values } from '../options/values.js';
import type { contextOptions } from '../sources/study.js';
import type { Cell } from '../table/column.js';
import { codeLevels } from '../table/levels.js';
import type { Table } from '../table/table.js';
import { classFinder, type Examples, type TargetKind, targetCells } from './examples.js';

type Awaitable<T> = T | Promise<T>;

/** What featsift needs of anyone's fitted model. */
export interface Model {
  /** A class or a number for each row. */
  predict(X: Table): Awaitable<ArrayLike<unknown>>;
  /** For each row, the probability of each of `classes`. Without it, `roc_auc` judges the predicted classes. */
  predictProba?(X: Table): Awaitable<ArrayLike<ArrayLike<number>>>;
  /** By default, the classes of the training rows in ascending order. */
  readonly classes?: readonly Cell[];
  /** The columns that it uses. By default, all that it was given. */
  readonly features?: readonly string[];
  /** One for each of `features`. Higher is more important. */
  featureImportances?(run?: Run): Awaitable<ArrayLike<number>>;
}

/** Anything that can be fitted to give a model. */
export interface Estimator {
  /** For messages and saved selections. */
  readonly name?: string;
  /** By default the target's values decide. */
  readonly predicts?: TargetKind;
  /** Set `groups` to be handed the groups of the training rows, for folds of one's own. */
  readonly accepts?: { readonly groups?: boolean };
  fit(X: Table, y: Cell[], context: Given<typeof contextOptions>): Awaitable<Model>;
}

export const estimatorValues = (): Values<Estimator> =>
  custom(
    'an estimator, such as new LogisticRegression()',
    (value) => typeof value === 'object' && typeof (value as Partial<Estimator> | null)?.fit === 'function',
    'estimator',
  );

/** A fitted model as the library works with it. It is given the columns that it was trained on, with their levels. */
export interface Predictor {
  /** A number for each row, or row after row the probability of each class. */
  outputs(features: Table): Awaitable<Float64Array>;
  /** One for each training column. */
  importances?(run: Run): Awaitable<ArrayLike<number>>;
}

/** The key of the method by which our own estimators take rows that are already checked. */
export const TRAIN = Symbol('train');

interface Trainable {
  [TRAIN](examples: Examples, run: Run): Awaitable<Predictor>;
}

/** What a nested `fit` is told of the rows beside their features and target. */
export function fitContext({ weights, groups }: Examples, run: Run, takesGroups = false): Given<typeof contextOptions> {
  return { ...run, ...(weights && { weights }), ...(groups && takesGroups && { groups: codeLevels(groups).codes }) };
}

/** Fits through the public interface. */
export async function fitEstimator(estimator: Estimator, examples: Examples, run: Run): Promise<Model> {
  const context = fitContext(examples, run, estimator.accepts?.groups);
  const model = await estimator.fit(examples.features, targetCells(examples), context);
  if (typeof model?.predict === 'function') return model;
  throw misbehaves('fit() must give a model that has predict()');
}

/** Fits one of our estimators or a user's. */
export async function train(estimator: Estimator, examples: Examples, run: Run): Promise<Predictor> {
  if (TRAIN in estimator) return (estimator as Trainable)[TRAIN](examples, run);
  const model = await fitEstimator(estimator, examples, run);
  return {
    outputs: (table) => outputsOf(model, table, examples),
    importances: model.featureImportances && ((within) => importancesOf(model, examples.features.names, within)),
  };
}

const misbehaves = (problem: string): FeatsiftError =>
  new FeatsiftError('INVALID_OPTION', `The \`estimator\` cannot be used: its ${problem}.`);

async function outputsOf(model: Model, table: Table, { y, classes }: Examples): Promise<Float64Array> {
  const n = table.numRows;
  const graded = classes && model.predictProba;
  const answers = await (graded ? graded.call(model, table) : model.predict(table));
  if (answers?.length !== n) throw misbehaves(`model must give ${counted(n, 'prediction')}, one for each row`);
  const outputs = classes ? new Float64Array(n * classes.length) : Float64Array.from(answers as ArrayLike<number>);
  if (classes) {
    const find = classFinder(classes);
    const position = (label: unknown): number => {
      if (find(label) < 0) throw misbehaves(`model gave ${quote(String(label))}, which is not a class of the target`);
      return find(label);
    };
    const seen = model.classes?.map(position) ?? [...new Set(y)].sort((a, b) => a - b);
    for (let row = 0; row < n; row++) {
      const start = row * classes.length;
      if (!graded) outputs[start + position(answers[row])] = 1;
      else for (const [i, c] of seen.entries()) outputs[start + c] = (answers[row] as ArrayLike<number>)?.[i];
    }
  }
  if (!outputs.every(Number.isFinite)) throw misbehaves('model gave a prediction that is not a finite number');
  return outputs;
}

async function importancesOf(model: Model, names: readonly string[], run: Run): Promise<number[]> {
  const used = model.features ?? names;
  const values = Array.from((await model.featureImportances?.(run)) ?? []);
  if (values.length !== used.length || !values.every(Number.isFinite)) {
    throw misbehaves(`model must give ${counted(used.length, 'importance')}, one finite number for each feature`);
  }
  const byName = new Map(used.map((name, i) => [name, values[i]]));
  return names.map((name) => byName.get(name) ?? 0);
}
