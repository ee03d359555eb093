import { counted, explainMemory, FeatsiftError, quote } from '../error.js';
import { type Checked, checkOptions, type Given, type OptionSet, option } from '../options/option.js';
import { custom, names } from '../options/values.js';
import type { ColumnRef } from '../sources/roles.js';
import type { Data } from '../sources/source.js';
import { type Accepts, contextOptions, openStudy, type Study, samplingOptions } from '../sources/study.js';
import type { TargetNeed } from '../sources/target.js';
import { fieldOf } from '../table/column.js';
import { indexNames } from '../table/names.js';
import { outcomes } from './saved.js';
import { type Decision, Selection, type Transformed } from './selection.js';

const sharedOptions = {
  variables: option(names(), 'Examine only these columns, and pass the others through.'),
  keep: option(names(), 'Never drop these columns.'),
  exclude: option(names(), 'Drop these columns unexamined.'),
  ...samplingOptions,
};

/** Rows to judge a model on, whose columns match by name. */
export interface Validation {
  readonly X: Data;
  /** By default, the column that has the name of the target. */
  readonly y?: ColumnRef;
  readonly weights?: ColumnRef;
}

export const fitOptions = {
  ...contextOptions,
  validation: option(
    custom<Validation>(
      'an object with X and y',
      (value) => typeof value === 'object' && value !== null && 'X' in value,
    ),
    'Rows on which to judge, in place of the training rows.',
  ),
};

export type FitContext = Given<typeof fitOptions>;
export type SelectorOptions<Options extends OptionSet> = Checked<Options & typeof sharedOptions>;

/** What a selector finds. */
export interface Verdict<Figures, Details> {
  /** One for each of `study.features`, in any order. */
  readonly decisions: readonly (Decision & Partial<Figures>)[];
  /** Further fields of the selection. */
  readonly details: Details;
  readonly notes?: readonly string[];
}

export interface SelectorDefinition<Options extends OptionSet, Need extends TargetNeed, Figures, Details> {
  readonly name: string;
  /** Its name on the command line. */
  readonly command: string;
  /** One line for lists of methods. */
  readonly summary: string;
  /** A selector that removes `redundancy` passes a column that it cannot judge. One that seeks `relevance` drops it. */
  readonly seeks: 'redundancy' | 'relevance';
  readonly options: Options;
  /** Called once, on construction, so it is also the place to refuse options that do not go together. */
  accepts(options: SelectorOptions<Options>): Accepts<Need> & { readonly validation?: boolean };
  /** `study.features` may be empty. Whatever it decides, the columns in `options.keep` stay. */
  select(
    study: Study<Need>,
    options: SelectorOptions<Options>,
    validation?: Validation,
  ): Promise<Verdict<Figures, Details>>;
}

/** Holds checked options and nothing else. */
export interface Selector<Result extends Selection = Selection, Options = object> {
  readonly name: string;
  readonly options: Options;
  /** What it can take with these options. */
  readonly accepts: Accepts & { readonly validation?: boolean };
  fit(X: Data, y?: ColumnRef | null, context?: FitContext): Promise<Result>;
  fitTransform<X extends Data>(X: X, y?: ColumnRef | null, context?: FitContext): Promise<Transformed<X>>;
}

export interface SelectorClass<Options extends OptionSet = OptionSet, Result extends Selection = Selection> {
  new (options?: Given<Options & typeof sharedOptions>): Selector<Result, SelectorOptions<Options>>;
  /** For command lines and forms. */
  readonly definition: { kind: 'selector'; name: string; command: string; summary: string; options: OptionSet };
}

/** What `fit` gives, for a class of selector: `SelectionOf<typeof CorrVarClus>`. */
export type SelectionOf<Class extends new () => Selector> = Awaited<ReturnType<InstanceType<Class>['fit']>>;

/** Options as a selection records them: functions and models by name. */
export function recorded(value: unknown): unknown {
  if (typeof value === 'function') return value.name || 'function';
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value) || ArrayBuffer.isView(value)) return Array.from(value as unknown[], recorded);
  if ('fit' in value)
    return { name: recorded(Reflect.get(value, 'name') ?? 'custom'), options: recorded(Reflect.get(value, 'options')) };
  return Object.fromEntries(Object.entries(value).map(([key, entry]) => [key, recorded(entry)]));
}

type Shared = Checked<typeof sharedOptions>;

function examined(inputs: readonly string[], { variables, keep = [], exclude = [] }: Shared, y: unknown): string[] {
  const listed = [...(variables ?? []), ...keep, ...exclude];
  if (typeof y === 'string' && listed.includes(y)) {
    throw new FeatsiftError(
      'INVALID_OPTION',
      `The target ${quote(y)} cannot be in \`variables\`, \`keep\` or \`exclude\`.`,
    );
  }
  if (listed.length > 0) listed.forEach(indexNames(inputs));
  const [wanted, unwanted] = [variables && new Set(variables), new Set(exclude)];
  return inputs.filter((name) => (wanted?.has(name) ?? true) && !unwanted.has(name));
}

/** Completes a selector's decisions with those on the columns that it did not judge, in input order. */
function allDecisions(
  study: Study,
  judged: readonly Decision[],
  { keep, exclude }: Shared,
  unjudged: Decision['outcome'],
): Decision[] {
  const known = new Map(judged.map((decision) => [decision.feature, decision]));
  for (const { feature, reason } of study.skipped) known.set(feature, { feature, outcome: unjudged, reason });
  for (const feature of exclude ?? []) known.set(feature, { feature, outcome: 'dropped', reason: 'excluded' });
  for (const feature of keep ?? []) {
    const decision = known.get(feature);
    if (decision?.outcome !== 'dropped') continue;
    known.set(feature, { ...decision, outcome: 'kept', reason: `kept on request (${decision.reason})` });
  }
  return study.inputs.map(
    ({ name }) => known.get(name) ?? { feature: name, outcome: 'passed', reason: 'not examined' },
  );
}

function rowNotes({ size, sampledFrom }: Study): string[] {
  return [
    ...(size.leftOut > 0 ? [`${counted(size.leftOut, 'row')} without a target had no part in the choice.`] : []),
    ...(sampledFrom
      ? [`The choice rests on a sample of ${counted(size.rows, 'row')} from ${counted(sampledFrom, 'row')}.`]
      : []),
  ];
}

/** Makes a selector's class from its method: option checks, input handling and the selection are the same for all. */
export function defineSelector<Options extends OptionSet, Need extends TargetNeed, Figures, Details>(
  definition: SelectorDefinition<Options, Need, Figures, Details>,
): SelectorClass<Options, Selection<Figures> & Readonly<Details>> {
  const { name, command, summary, seeks } = definition;
  const optionSet = { ...definition.options, ...sharedOptions };

  async function fit(
    options: SelectorOptions<Options>,
    X: Data,
    y?: ColumnRef | null,
    given?: FitContext,
  ): Promise<Selection> {
    const shared = options as Shared;
    const accepts = definition.accepts(options);
    const { validation, ...context } = checkOptions(`${name}.fit`, fitOptions, given);
    if (validation && !accepts.validation)
      throw new FeatsiftError('INVALID_OPTION', `${name} cannot honour \`validation\` with these options.`);
    const examine = (inputs: readonly string[]): string[] => examined(inputs, shared, y);
    const { sample, randomState } = shared;
    const study = await openStudy(X, y, { ...context, sample, randomState, method: name, accepts, examine });
    const verdict = await definition.select(study, options, validation);
    const decisions = allDecisions(study, verdict.decisions, shared, seeks === 'redundancy' ? 'passed' : 'dropped');
    const target = typeof y === 'string' ? y : null;
    const withRoles = new Set([y, context.weights, context.groups].filter((ref) => typeof ref === 'string'));
    return new Selection({
      selector: name,
      options: recorded(options) as Record<string, unknown>,
      target,
      rows: { used: study.size.rows, leftOut: study.size.leftOut, sampledFrom: study.sampledFrom },
      columns: [...study.inputs, ...Array.from(withRoles, study.field)].map(fieldOf),
      ...outcomes(decisions),
      decisions,
      notes: [...(verdict.notes ?? []), ...rowNotes(study)],
      ...verdict.details,
    });
  }

  class DefinedSelector implements Selector {
    static readonly definition = { kind: 'selector', name, command, summary, options: optionSet };
    readonly name = name;
    readonly options: SelectorOptions<Options>;

    constructor(options?: unknown) {
      this.options = checkOptions(name, optionSet, options);
      const { keep, exclude } = this.options as Shared;
      const torn = keep?.find((feature) => exclude?.includes(feature));
      if (torn !== undefined)
        throw new FeatsiftError('INVALID_OPTION', `${quote(torn)} is in both \`keep\` and \`exclude\`.`);
      definition.accepts(this.options);
    }

    get accepts(): Selector['accepts'] {
      return definition.accepts(this.options);
    }

    fit(X: Data, y?: ColumnRef | null, context?: FitContext): Promise<Selection> {
      return fit(this.options, X, y, context).catch((error) => Promise.reject(explainMemory(error)));
    }

    async fitTransform<X extends Data>(X: X, y?: ColumnRef | null, context?: FitContext): Promise<Transformed<X>> {
      return (await this.fit(X, y, context)).transform(X);
    }
  }
  return Object.defineProperty(DefinedSelector, 'name', { value: name }) as never;
}
