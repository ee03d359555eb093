import { FeatsiftError } from '../error.js';
import { type Estimator, fitEstimator } from '../models/estimator.js';
import { examplesOf, type TargetKind } from '../models/examples.js';
import type { FittedClassifier } from '../models/model.js';
import { tableOf } from '../models/new-rows.js';
import { checkOptions } from '../options/option.js';
import type { ColumnRef } from '../sources/roles.js';
import type { Data } from '../sources/source.js';
import { openStudy } from '../sources/study.js';
import type { Table } from '../table/table.js';
import { containerLike } from './encoding.js';
import { type Chained, fitChain, type Stages } from './pipeline/chain.js';
import type { Selection, Transformed } from './selection.js';
import { type FitContext, fitOptions, type Selector } from './selector.js';

type Step = Selector | Estimator;
type ModelMethod = 'predict' | 'predictProba' | 'classes' | 'score' | 'featureImportances';

/** A pipeline that ends in a model, fitted. Its methods take rows as the first step did. */
export type FittedPipeline<Model> = {
  /** What the steps before the model chose, as one selection. */
  readonly selection: Selection & Stages;
  readonly model: Model;
  /** The columns that the model uses. */
  readonly features: readonly string[];
} & Pick<Model, Extract<keyof Model, ModelMethod>>;

type ResultOf<Steps> = Steps extends readonly [...unknown[], infer Last extends Step]
  ? Last extends Selector<infer Result>
    ? Result & Stages
    : FittedPipeline<Awaited<ReturnType<Last['fit']>>>
  : Selection & Stages;

const isSelector = (step: Step): step is Selector => 'fitTransform' in step;

async function fitModel(estimator: Estimator, { selection, source, roles, run }: Chained): Promise<object> {
  const features = ['number', 'category', 'identifier'] as const;
  const accepts = { features, target: estimator.predicts ?? 'any', weights: 'relative', groups: true } as const;
  const method = estimator.name ?? 'The model';
  const study = await openStudy(source, roles.target, { ...run, ...roles, method, accepts });
  const examples = examplesOf(await study.rows(), study.target.classes ? 'classes' : 'number');
  const model = (await fitEstimator(estimator, examples, run)) as Partial<FittedClassifier>;
  const prepared = (X: Data): Table => selection.transform(tableOf(X));
  const score: FittedClassifier['score'] = (X, y, options) => {
    const table = tableOf(X);
    const cells = (ref: ColumnRef): ColumnRef => (typeof ref === 'string' ? table.values(ref) : ref);
    const settings = options?.weights === undefined ? options : { ...options, weights: cells(options.weights) };
    return model.score?.(prepared(table), cells(y), settings) as number;
  };
  return Object.freeze({
    selection,
    model,
    features: model.features ?? selection.selected,
    classes: model.classes,
    predict: (X: Data) => model.predict?.(prepared(X)),
    predictProba: model.predictProba && ((X: Data) => model.predictProba?.(prepared(X))),
    score: model.score && score,
    featureImportances: model.featureImportances?.bind(model),
  });
}

/** Selectors and encoders in a row, fitted on the training rows only. With a model last it is an estimator, and else a selector. */
export class Pipeline<const Steps extends readonly Step[] = readonly Step[]> {
  readonly name = 'Pipeline';
  /** A pipeline among the steps is replaced by its own steps. */
  readonly options: { readonly steps: readonly Step[] };
  readonly #selectors: readonly Selector[];
  readonly #model?: Estimator;

  constructor(steps: Steps) {
    if (!Array.isArray(steps) || steps.length === 0 || !steps.every((step) => typeof step?.fit === 'function')) {
      const example = 'new Pipeline([new CorrVarClus(), new LogisticRegression()])';
      throw new FeatsiftError('INVALID_OPTION', `A Pipeline takes a list of steps, as in ${example}.`);
    }
    const flat: Step[] = steps.flatMap((step) => (step instanceof Pipeline ? step.options.steps : step));
    const early = flat.slice(0, -1).findIndex((step) => !isSelector(step));
    if (early >= 0) {
      throw new FeatsiftError('INVALID_OPTION', `Only the last step can be a model, but the one at index ${early} is.`);
    }
    this.options = Object.freeze({ steps: Object.freeze(flat) });
    this.#selectors = flat.filter(isSelector);
    this.#model = flat.find((step) => !isSelector(step)) as Estimator | undefined;
  }

  get predicts(): TargetKind | undefined {
    return this.#model?.predicts;
  }

  get accepts(): { groups: boolean; validation: boolean } {
    return {
      groups: this.options.steps.some((step) => step.accepts?.groups),
      validation: this.#selectors.some((step) => step.accepts?.validation),
    };
  }

  async fit(X: Data, y?: ColumnRef | null, context?: FitContext): Promise<ResultOf<Steps>> {
    const chained = await this.#chain(X, y, context);
    return (this.#model ? await fitModel(this.#model, chained) : chained.selection) as ResultOf<Steps>;
  }

  /** The training rows as the steps before any model leave them. */
  async fitTransform<X extends Data>(X: X, y?: ColumnRef | null, context?: FitContext): Promise<Transformed<X>> {
    const { selection, source } = await this.#chain(X, y, context);
    if (!selection.encodings) return selection.transform(X);
    return containerLike(X, tableOf(source).select(selection.selected)) as Transformed<X>;
  }

  #chain(X: Data, y: ColumnRef | null | undefined, given: unknown): Promise<Chained> {
    const context = checkOptions('Pipeline.fit', fitOptions, given);
    const unused = (['groups', 'validation'] as const).find((key) => context[key] !== undefined && !this.accepts[key]);
    if (unused) throw new FeatsiftError('INVALID_OPTION', `No step of the Pipeline can honour \`${unused}\`.`);
    return fitChain(this.#selectors, X, y, context);
  }
}
