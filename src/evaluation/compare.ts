import { checkpoint, type Run } from '../compute/run.js';
import { counted, explainMemory } from '../error.js';
import { mean } from '../math/sum.js';
import { crossValidationOptions, summarizeFolds, targetNeed } from '../models/cross-validation.js';
import { estimatorValues } from '../models/estimator.js';
import { takeExamples } from '../models/examples.js';
import { foldsOf } from '../models/folds.js';
import { defaultScoring, type Scoring, scoringName } from '../models/metrics.js';
import { checkOptions, type Given, option } from '../options/option.js';
import { integer } from '../options/values.js';
import type { SelectionData } from '../selectors/selection.js';
import type { ColumnRef } from '../sources/roles.js';
import type { Data } from '../sources/source.js';
import { contextOptions, openStudy, samplingOptions } from '../sources/study.js';
import { contestantsOf, contestantValues } from './contestants.js';
import { describeFolds, type FoldSummary, type HeldOut, heldOut, timedExamples, timeOptions } from './held-out.js';
import { JUDGE_NAME } from './judge.js';
import { type Trial, trialsIn } from './trials.js';

/** How one selector does when it is fitted anew in each fold. */
export interface SelectorResult extends HeldOut {
  readonly name: string;
  /** The mean time of one fit of the selector. */
  readonly seconds: number;
  /** The share of the folds in which a feature was selected, falling, for those that ever were. */
  readonly chosen: { feature: string; share: number }[];
  /** The held-out score of its best 1, 2, 4, … features. Empty if it does not rank them. */
  readonly curve: { featureCount: number; score: number; standardError: number }[];
}

export interface Comparison extends Pick<SelectionData, 'target' | 'rows' | 'notes'> {
  readonly scoring: string;
  readonly estimator: string;
  readonly folds: FoldSummary;
  /** The columns that a model can use. */
  readonly features: readonly string[];
  readonly guessing: HeldOut;
  readonly everything: HeldOut;
  readonly selectors: SelectorResult[];
}

const options = {
  selectors: option(contestantValues(), 'The selectors, as a list or by name. By default, one of each kind.'),
  estimator: option(estimatorValues(), 'The model that judges each choice. By default a random forest.'),
  ...crossValidationOptions(5),
  ...timeOptions,
  sample: option(integer(0), 'Work on at most this many drawn rows. With 0, use all.', 10_000),
  randomState: samplingOptions.randomState,
};

function summarize(
  name: string,
  trials: readonly Trial[],
  features: readonly string[],
  scoring: Scoring,
): SelectorResult {
  const times = new Map(features.map((feature) => [feature, 0]));
  for (const feature of trials.flatMap(({ selected }) => selected)) times.set(feature, (times.get(feature) ?? 0) + 1);
  const chosen = Array.from(times, ([feature, count]) => ({ feature, share: count / trials.length }));
  const sizes = [...trials[0].curve.keys()].filter((size) => trials.every(({ curve }) => curve.has(size)));
  return {
    name,
    ...heldOut(trials, scoring),
    seconds: mean(trials.map(({ seconds }) => seconds)),
    chosen: chosen.filter(({ share }) => share > 0).sort((a, b) => b.share - a.share),
    curve: sizes.map((featureCount) => {
      const scores = trials.map(({ curve }) => curve.get(featureCount) as number);
      const { score, standardError } = summarizeFolds(scores, scoring);
      return { featureCount, score, standardError };
    }),
  };
}

async function comparison(X: Data, y: ColumnRef, given: unknown): Promise<Comparison> {
  const settings = checkOptions('compare', { ...options, ...contextOptions }, given);
  const { estimator, time } = settings;
  const target = targetNeed(estimator, settings.scoring);
  const accepts = { features: ['number', 'category'], target, weights: 'relative', groups: true } as const;
  const study = await openStudy(X, y, { ...settings, method: 'compare', accepts });
  const examples = timedExamples(await study.rows(study.inputs.map(({ name }) => name)), study.target, time);
  const features = study.features.filter((name) => name !== time);
  const scoring = settings.scoring ?? defaultScoring(examples);
  const contestants = contestantsOf(settings.selectors, examples);
  const folds = foldsOf(examples, settings);
  const quiet: Run = { ...study.run, onProgress: undefined };

  const [guessing, everything] = [[], []] as Parameters<typeof heldOut>[0][number][][];
  const trials = contestants.map((): Trial[] => []);
  const total = folds.length * contestants.length;
  for (const [f, { train, test }] of folds.entries()) {
    const sides = [takeExamples(examples, train), takeExamples(examples, test)] as const;
    const fold = trialsIn(sides, features, { ...settings, scoring }, quiet);
    guessing.push({ score: await fold.scoreOf([]), count: 0 });
    everything.push({ score: await fold.scoreOf(features), count: features.length });
    for (const [i, { selector }] of contestants.entries()) {
      trials[i].push(await fold.trialOf(selector));
      await checkpoint(study.run, { stage: 'comparing', done: f * contestants.length + i + 1, total });
    }
  }

  const { size, sampledFrom } = study;
  const notes = [
    size.leftOut > 0 && `${counted(size.leftOut, 'row')} without a target had no part in the comparison.`,
    sampledFrom !== undefined &&
      `The comparison rests on a sample of ${counted(size.rows, 'row')} from ${counted(sampledFrom, 'row')}. Raise \`sample\` to use more.`,
  ];
  return {
    target: typeof y === 'string' ? y : null,
    scoring: scoringName(scoring),
    estimator: estimator ? (estimator.name ?? 'a custom model') : JUDGE_NAME,
    folds: describeFolds(examples, settings, folds.length),
    rows: { used: size.rows, leftOut: size.leftOut, ...(sampledFrom && { sampledFrom }) },
    features,
    guessing: heldOut(guessing, scoring),
    everything: heldOut(everything, scoring),
    selectors: contestants.map(({ name }, i) => summarize(name, trials[i], features, scoring)),
    notes: notes.filter((note) => note !== false),
  };
}

/** Fits each selector inside every fold, and scores its choice on the rows that it did not see. */
export function compare(
  X: Data,
  y: ColumnRef,
  given?: Given<typeof options & typeof contextOptions>,
): Promise<Comparison> {
  return comparison(X, y, given).catch((error) => Promise.reject(explainMemory(error)));
}

/** For command lines and forms. */
compare.definition = {
  kind: 'comparison',
  name: 'compare',
  summary: 'score selectors on held-out rows, beside keeping everything and guessing',
  options,
} as const;
