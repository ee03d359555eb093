import { explainMemory, FeatsiftError, quote } from '../error.js';
import type { TestResult } from '../math/test-result.js';
import { type Checked, checkOptions, type Given, type OptionSet } from '../options/option.js';
import { callback, type Values } from '../options/values.js';
import type { ColumnRef } from '../sources/roles.js';
import type { Data } from '../sources/source.js';
import {
  type Accepts,
  contextOptions,
  openStudy,
  type Skipped,
  type Study,
  samplingOptions,
} from '../sources/study.js';
import type { TargetNeed } from '../sources/target.js';

/** Higher is better. The arrays follow `features`, which is in input order and leaves out what is `skipped`. */
export interface Scores {
  features: string[];
  scores: number[];
  skipped: Skipped[];
  pValues?: number[];
  /** Natural logarithms, which still tell columns apart when p underflows to 0. */
  logPValues?: number[];
}

export type TestScores = Required<Scores>;

/** Any function of this shape can stand where a scorer is taken. It is called with a `Table`, or with an engine's source. */
export type ScorerFunction = (
  X: Data,
  y: string,
  options: Given<typeof contextOptions>,
) => Promise<Omit<Scores, 'skipped'> & Partial<Scores>> | (Omit<Scores, 'skipped'> & Partial<Scores>);

export interface ScorerDefinition<
  Options extends OptionSet = OptionSet,
  Need extends TargetNeed = TargetNeed,
  Result = number | TestResult,
> {
  readonly name: string;
  /** One line for lists of methods. */
  readonly summary: string;
  readonly accepts: Accepts<Need>;
  /** Set where `score` gives test results. */
  readonly test?: Result extends TestResult ? true : never;
  readonly options?: Options;
  /** One result for each of `study.features`. */
  score(study: Study<Need>, options: Checked<Options & typeof samplingOptions>): Promise<Result[]>;
}

export interface Scorer<Options extends OptionSet = OptionSet, Result extends Scores = Scores> {
  (X: Data, y: ColumnRef, options?: Given<Options & typeof samplingOptions & typeof contextOptions>): Promise<Result>;
  /** For command lines and forms. `options` leaves out the context: signal, progress, threads, weights and groups. */
  readonly definition: { kind: 'scorer'; name: string; summary: string; accepts: Accepts; options: OptionSet };
}

export function testScores(results: readonly TestResult[]): Pick<TestScores, 'scores' | 'pValues' | 'logPValues'> {
  return {
    scores: results.map(({ score }) => score),
    pValues: results.map(({ logP }) => Math.exp(logP)),
    logPValues: results.map(({ logP }) => logP + 0),
  };
}

/** Wraps a formula with all that scorers share: option checks, input handling, gaps and the shape of the result. */
export function defineScorer<
  Need extends TargetNeed,
  Result extends number | TestResult,
  Options extends OptionSet = Record<never, never>,
>(
  definition: ScorerDefinition<Options, Need, Result>,
): Scorer<Options, Result extends TestResult ? TestScores : Scores> {
  const { name, summary, accepts } = definition;
  const options = { ...samplingOptions, ...definition.options };
  async function scorer(X: Data, y: ColumnRef, given?: unknown): Promise<Scores> {
    try {
      const checked = checkOptions(name, { ...options, ...contextOptions }, given);
      const study = await openStudy(X, y, { ...checked, method: name, accepts });
      const results = study.features.length > 0 ? await definition.score(study, checked as never) : [];
      const figures = definition.test ? testScores(results as TestResult[]) : { scores: results as number[] };
      return { features: [...study.features], ...figures, skipped: [...study.skipped] };
    } catch (error) {
      throw explainMemory(error);
    }
  }
  Object.defineProperty(scorer, 'name', { value: name });
  return Object.assign(scorer, { definition: { kind: 'scorer', name, summary, accepts, options } }) as never;
}

export const scorerValues = (): Values<ScorerFunction> => callback('a scorer function', 'scorer');

/** What a selector that hands its work to `scorer` can take. The scorer itself then checks the details. */
export function acceptsOf(scorer: ScorerFunction): Accepts<'optional'> {
  const { accepts } = (scorer as Partial<Scorer>).definition ?? {};
  return {
    features: ['number', 'category'],
    target: 'optional',
    weights: accepts && !accepts.weights ? undefined : 'relative',
  };
}

/** Runs one of our scorers or a user's on some features of a study. Those that it does not score come back as skipped. */
export async function scoreWith(scorer: ScorerFunction, study: Study, features = study.features): Promise<Scores> {
  const { target, weights } = study.roles;
  if (target === undefined)
    throw new FeatsiftError('INVALID_OPTION', 'A scorer needs a `target`: the column to predict.');
  const source = study.source.select([...new Set([...features, target, weights ?? target])]);
  const result = await scorer(source.table ?? source, target, { ...study.run, weights });
  const lists = [result?.scores, result?.pValues, result?.logPValues].filter(
    (list, i) => i === 0 || list !== undefined,
  );
  if (!Array.isArray(result?.features) || lists.some((list) => list?.length !== result.features.length)) {
    throw new FeatsiftError('INVALID_OPTION', 'A scorer must give { features, scores }, as lists of one length.');
  }
  const positions = new Map(result.features.map((feature, i) => [feature, i]));
  const reasons = new Map(result.skipped?.map(({ feature, reason }) => [feature, reason]));
  const scored = features.filter((feature) => positions.has(feature));
  const pick = (list: number[]): number[] =>
    scored.map((feature) => {
      const value = list[positions.get(feature) as number];
      if (typeof value === 'number' && !Number.isNaN(value)) return value;
      throw new FeatsiftError('INVALID_OPTION', `The scorer gave ${value} for ${quote(feature)}, not a number.`);
    });
  const { pValues = result.logPValues?.map(Math.exp), logPValues = pValues?.map(Math.log) } = result;
  return {
    features: scored,
    scores: pick(result.scores),
    ...(pValues && logPValues && { pValues: pick(pValues), logPValues: pick(logPValues) }),
    skipped: features
      .filter((feature) => !positions.has(feature))
      .map((feature) => ({ feature, reason: reasons.get(feature) ?? 'the scorer gave it no score' })),
  };
}
