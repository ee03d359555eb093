import { type Run, runOf, runOptions } from '../compute/run.js';
import { explainMemory, FeatsiftError } from '../error.js';
import { type Checked, checkOptions, type Given, type OptionSet, option } from '../options/option.js';
import { type ColumnRef, roleOptions } from '../sources/roles.js';
import type { Data } from '../sources/source.js';
import { contextOptions, openStudy, type Skipped } from '../sources/study.js';
import type { Cell } from '../table/column.js';
import type { Table } from '../table/table.js';
import { targetNeed } from './cross-validation.js';
import { TRAIN } from './estimator.js';
import { type Examples, examplesOf, type TargetKind } from './examples.js';
import { measure, predictedCells, probabilityRows, type Scoring, scoringName, scoringValues } from './metrics.js';
import { conform, expectedOf, labelledRows, tableOf } from './new-rows.js';

const scoreOptions = {
  scoring: option(scoringValues(), 'The measure. By default accuracy for classes, and r2 for a number.'),
  weights: roleOptions.weights,
};

/** What every fitted model of ours has. New rows are matched to the training columns by name. */
export interface FittedModel<Prediction = Cell> {
  /** The columns that it uses. */
  readonly features: readonly string[];
  /** The columns that it cannot. */
  readonly skipped: readonly Skipped[];
  predict(X: Data): Prediction[];
  score(X: Data, y: ColumnRef, options?: Given<typeof scoreOptions>): number;
  /** One for each of `features`. Higher is more important. */
  featureImportances(run?: Run): Promise<number[]>;
}

export interface FittedClassifier extends FittedModel {
  /** In ascending order. */
  readonly classes: readonly Cell[];
  /** For each row, the probability of each of `classes`. */
  predictProba(X: Data): number[][];
}

/** What a method's `train` gives. */
export interface Trained<Details = object> {
  /**
   * A number for each row, or row after row the probability of each of the examples' classes. `features` has the
   * training columns in their order, with the same `levels`, and NaN or −1 for a gap.
   */
  outputs(features: Table): Float64Array;
  /** One for each training column. It is called only on request, so it may be costly. */
  importances(run: Run): ArrayLike<number> | Promise<ArrayLike<number>>;
  /** Further fields of the fitted model. */
  readonly details?: Details;
}

export interface ModelDefinition<Options extends OptionSet, Kind extends TargetKind, Details> {
  readonly name: string;
  /** Its name after `--estimator`. A classifier and a regressor may share one, and the target then decides. */
  readonly command: string;
  /** One line for lists of methods. */
  readonly summary: string;
  readonly predicts: Kind;
  readonly options: Options;
  /** There is at least one row, but there may be no features, and in a fold only one of the classes. */
  train(examples: Examples, options: Checked<Options>, run: Run): Trained<Details> | Promise<Trained<Details>>;
}

/** Holds checked options and nothing else. */
export interface DefinedEstimator<Fitted = FittedModel, Options = object> {
  readonly name: string;
  readonly predicts: TargetKind;
  readonly options: Options;
  fit(X: Data, y: ColumnRef, context?: Given<typeof contextOptions>): Promise<Fitted>;
}

export interface ModelClass<Options extends OptionSet = OptionSet, Fitted = FittedModel> {
  new (options?: Given<Options>): DefinedEstimator<Fitted, Checked<Options>>;
  /** For command lines and forms. */
  readonly definition: { kind: 'model' } & Omit<ModelDefinition<OptionSet, TargetKind, object>, 'train'>;
}

/** The `score` of a fitted model, which uses `model.scoring` unless the options name another. */
export function scoreNewRows(
  model: { classes?: readonly Cell[]; outputs(rows: Table): Float64Array; scoring: Scoring },
  X: Data,
  y: ColumnRef,
  given: unknown,
): number {
  const { scoring = model.scoring, weights } = checkOptions('score', scoreOptions, given);
  targetNeed({ predicts: model.classes ? 'classes' : 'number' }, scoring);
  const { table, truth } = labelledRows(X, { target: y, weights }, model.classes);
  const score = measure(scoring, truth, model.outputs(table));
  if (!Number.isNaN(score)) return score;
  throw new FeatsiftError('INVALID_TARGET', `${scoringName(scoring)} needs rows whose target varies.`);
}

function fitted(trained: Trained<unknown>, examples: Examples): Omit<FittedModel, 'skipped'> {
  const { classes } = examples;
  const expected = examples.features.columns.map(expectedOf);
  const outputs = (X: Data): Float64Array => trained.outputs(conform(tableOf(X), expected));
  return {
    ...(trained.details as object),
    ...(classes && { classes, predictProba: (X: Data) => probabilityRows(outputs(X), classes.length) }),
    features: examples.features.names,
    predict: (X) => predictedCells(outputs(X), classes),
    score: (X, y, given) => scoreNewRows({ classes, outputs, scoring: classes ? 'accuracy' : 'r2' }, X, y, given),
    featureImportances: async (given) =>
      Array.from(await trained.importances(runOf(checkOptions('featureImportances', runOptions, given)))),
  };
}

/** Makes a model's class from its method: option checks, input handling, `predict` and `score` are the same for all. */
export function defineModel<Options extends OptionSet, Kind extends TargetKind, Details = object>(
  definition: ModelDefinition<Options, Kind, Details>,
): ModelClass<Options, (Kind extends 'classes' ? FittedClassifier : FittedModel<number>) & Readonly<Details>> {
  const { train, ...description } = definition;
  const { name, predicts } = description;
  const accepts = { features: ['number', 'category'], target: predicts, weights: 'relative' } as const;

  class DefinedModel implements DefinedEstimator {
    static readonly definition = { kind: 'model', ...description };
    readonly name = name;
    readonly predicts = predicts;
    readonly options: Checked<Options>;

    constructor(options?: unknown) {
      this.options = checkOptions(name, definition.options, options);
    }

    async fit(X: Data, y: ColumnRef, given?: unknown): Promise<FittedModel> {
      try {
        const context = checkOptions(`${name}.fit`, contextOptions, given);
        const study = await openStudy<TargetKind>(X, y, { ...context, method: name, accepts });
        const examples = examplesOf(await study.rows(), predicts);
        const trained = await this[TRAIN](examples, study.run);
        return Object.freeze({ ...fitted(trained, examples), skipped: study.skipped });
      } catch (error) {
        throw explainMemory(error);
      }
    }

    async [TRAIN](examples: Examples, run: Run): Promise<Trained<Details>> {
      return train(examples, this.options, run);
    }
  }
  return Object.defineProperty(DefinedModel, 'name', { value: name }) as never;
}
