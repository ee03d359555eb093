import { counted, FeatsiftError, figure, quote } from '../error.js';
import { sum } from '../math/sum.js';
import { examplesOf } from '../models/examples.js';
import { binningOptions } from '../options/binning.js';
import { option } from '../options/option.js';
import { boolean, choice, integer, names, number, positive } from '../options/values.js';
import type { Study } from '../sources/study.js';
import type { Logit, LogitMethods } from './encoding.js';
import type { Decision } from './selection.js';
import { defineSelector, type Verdict } from './selector.js';
import { type Candidate, prepareCandidates } from './stepwise/candidates.js';
import { clashFinder, type Fitted, Logits } from './stepwise/logits.js';
import { offenders, type Step, search } from './stepwise/search.js';

export interface StepwiseFigures {
  readonly coefficient: number;
  /** For a predictor, the AUC that it adds to those before it in `order`. For another column, what it last would have. */
  readonly gain: number;
}

export interface StepwiseDetails extends Logit {
  /** The predictors, in the order in which they entered. */
  readonly order: readonly string[];
  /** The AUC of the first predictor, of the first two, and so on. */
  readonly scorePath: readonly number[];
  readonly steps: readonly Step[];
}

/** A search from this many predictors already fits some 20,000 models. */
const MAX_START = 200;
/** How far `minIncrease` stays above `maxDecrease`. */
const MARGIN = 1e-9;

function startingSet(study: Study, candidates: readonly Candidate[], wanted: readonly string[]): Candidate[] {
  const byName = new Map(candidates.map((candidate) => [candidate.input.feature, candidate]));
  const start = [...new Set(wanted)].flatMap((name) => byName.get(study.field(name).name) ?? []);
  if (start.length <= MAX_START) return start;
  const problem = `The search would start from ${counted(start.length, 'predictor')}, and the limit is ${MAX_START}.`;
  throw new FeatsiftError(
    'LIMIT_EXCEEDED',
    `${problem} Narrow the \`variables\`, or let \`selectionMethod\` be stepwise.`,
  );
}

async function aucPath(logits: Logits, { predictors, auc }: Fitted, steps: readonly Step[]): Promise<number[]> {
  const taken = steps.filter(({ outcome }) => outcome === 'taken' || outcome === 'forced');
  const onlyAdded = taken.length === predictors.length && taken.every(({ action }) => action === 'add');
  if (onlyAdded) return taken.map((step) => step.auc as number);
  const path: number[] = [];
  let model = await logits.fit([]);
  for (const predictor of predictors.slice(0, -1)) {
    [model] = await logits.adding(model, [predictor]);
    path.push(model.auc);
  }
  return predictors.length > 0 ? [...path, auc] : [];
}

/** Why a column is not in the model, from the last step that tried it. */
function rejection(step: Step | undefined, minIncrease: number): string {
  if (!step) return 'not tried: the model was already full';
  const { round, action, outcome, change = 0 } = step;
  if (outcome === 'too correlated') return 'correlates with a predictor above `maxCorrelation`';
  if (outcome === 'mixed signs') return 'would give the coefficients mixed signs';
  if (outcome === 'forced') return `removed in round ${round} to meet the constraints`;
  if (action === 'remove') return `removed in round ${round}, which changed the AUC by ${figure(change)}`;
  const why = change < minIncrease ? `less than ${figure(minIncrease)}` : 'but another added more';
  return `would add ${figure(change)} to the AUC in round ${round}, ${why}`;
}

/** The fit on all training rows, as it applies to columns that are not centred and scaled. */
function logitOf({ predictors, thetas: [theta] }: Fitted): Omit<Logit, 'classes'> {
  const coefficients = predictors.map(({ scale }, j) => theta[j + 1] / scale);
  const intercept = theta[0] - sum(predictors.map(({ centre }, j) => centre * coefficients[j]));
  return { coefficients, intercept, inputs: predictors.map(({ input }) => input) };
}

/** Builds a logistic regression one predictor at a time, by what each does for the AUC. */
export const AUCStepwiseLogit = defineSelector({
  name: 'AUCStepwiseLogit',
  command: 'stepwise',
  summary: 'build a logistic regression one predictor at a time, by AUC',
  seeks: 'relevance',
  options: {
    selectionMethod: option(
      choice('stepwise', 'forward', 'backward'),
      'Add and remove predictors, only add them, or start from all and only remove.',
      'stepwise',
    ),
    minIncrease: option(number(0, 1), 'The least gain in AUC for which a predictor is added.', 0.005),
    maxDecrease: option(number(0, 1), 'The greatest loss of AUC at which a predictor is removed.', 0.0025),
    maxPredictors: option(integer(1), 'The most predictors in the model.'),
    maxCorrelation: option(number(0, 1), 'The greatest absolute correlation between two predictors.', 1),
    enforceCoefSign: option(boolean(), 'Allow only models whose coefficients all have one sign.', false),
    initialPredictors: option(names(), 'Start from these predictors, which may be removed later.'),
    maxIter: option(integer(1), 'The most rounds of the search.', 1000),
    penalty: option(choice('l2', 'l1'), 'The penalty on the coefficients.', 'l2'),
    C: option(positive(), 'The weight of the log loss against the penalty.', 1000),
    useCv: option(boolean(), 'Judge each model across folds, in place of on the training rows.', false),
    cvFolds: option(integer(2), 'The number of folds, for judging and for the weight of evidence.', 5),
    ...binningOptions,
  },

  accepts({ useCv, initialPredictors, variables, exclude }) {
    const barred = initialPredictors?.find((name) => exclude?.includes(name) || variables?.includes(name) === false);
    if (barred !== undefined) {
      const problem = `${quote(barred)} is in \`initialPredictors\`, but \`variables\` or \`exclude\` rules it out.`;
      throw new FeatsiftError('INVALID_OPTION', problem);
    }
    const features = ['number', 'category'] as const;
    return { features, target: 'twoClasses', weights: 'relative', groups: true, validation: !useCv } as const;
  },

  async select(study, options, validation): Promise<Verdict<StepwiseFigures, StepwiseDetails & LogitMethods>> {
    const {
      selectionMethod,
      maxDecrease,
      maxPredictors = Infinity,
      initialPredictors,
      penalty,
      C,
      keep = [],
    } = options;
    const examples = examplesOf(await study.rows(), 'classes');
    const { candidates, rows } = await prepareCandidates(study, examples, options, validation);
    const logits = new Logits({ ...rows, penalty, C }, study.run);
    const fixed = new Set(startingSet(study, candidates, keep));
    const minIncrease = Math.max(options.minIncrease, maxDecrease + MARGIN);
    const clashes = clashFinder(candidates, examples, options.maxCorrelation, study.run);
    const rules = { ...options, minIncrease, maxPredictors, fixed, clashes };
    const initial = initialPredictors ?? (selectionMethod === 'backward' ? study.features : []);
    const start = startingSet(study, candidates, [...keep, ...initial]);
    const { model, steps, finished } = await search(logits, candidates, start, rules);

    const logit = logitOf(await logits.fit(model.predictors));
    const order = logit.inputs.map(({ feature }) => feature);
    const scorePath = await aucPath(logits, model, steps);
    const lastSteps = new Map(steps.map((step) => [step.feature, step]));
    const usable = new Set(candidates.map(({ input }) => input.feature));
    const decisions = study.features.map((feature): Decision & Partial<StepwiseFigures> => {
      const [place, step] = [order.indexOf(feature), lastSteps.get(feature)];
      if (place < 0) {
        const reason = usable.has(feature) ? rejection(step, minIncrease) : 'constant';
        return { feature, outcome: 'dropped', reason, gain: step?.action === 'add' ? step.change : undefined };
      }
      const [before, after] = [scorePath[place - 1] ?? 0.5, scorePath[place]];
      const reason = `predictor ${place + 1} of ${order.length}, which takes the AUC from ${figure(before)} to ${figure(after)}`;
      return { feature, outcome: 'kept', reason, coefficient: logit.coefficients[place], gain: after - before };
    });

    const notes = [
      !validation &&
        !options.useCv &&
        'The AUC is measured on the training rows, so it is hopeful. Set `useCv` to judge across folds.',
      minIncrease > options.minIncrease &&
        selectionMethod !== 'backward' &&
        '`minIncrease` was raised to just above `maxDecrease`.',
      !finished && `The search stopped at \`maxIter\`, after ${counted(options.maxIter, 'round')}.`,
      (await offenders(model, rules)).length > 0 && 'The columns in `keep` break a constraint by themselves.',
    ].filter((note) => note !== false);
    const classes = study.target.classes.labels as Logit['classes'];
    const details: StepwiseDetails = { order, scorePath, steps, classes, ...logit };
    // The selection derives its methods from these fields, so that a saved one has them too.
    return { decisions, notes, details: details as StepwiseDetails & LogitMethods };
  },
});
