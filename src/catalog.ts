import { is } from 'valibot';
import { FeatsiftError, quote } from './error.js';
import * as library from './index.js';
import type { TargetKind } from './models/examples.js';
import { scoringKind, scoringValues } from './models/metrics.js';
import type { ModelClass } from './models/model.js';
import { nearest } from './options/nearest.js';
import { checkOptions, type OptionSet } from './options/option.js';
import type { Scorer, ScorerFunction } from './scorers/scorer.js';
import type { Selector, SelectorClass } from './selectors/selector.js';
import type { Data } from './sources/source.js';
import { openStudy } from './sources/study.js';

/** Options as a command line or a form gives them, by their names in the library. */
export type Texts = Readonly<Record<string, string | boolean | undefined>>;

export const kebab = (name: string): string => name.replace(/([a-z\d])([A-Z])/g, '$1-$2').toLowerCase();

const exported = <Method>(kind: string): Method[] =>
  Object.values(library).filter((value) => Reflect.get(value, 'definition')?.kind === kind) as Method[];

/** The selector that runs when none is named. */
export const DEFAULT_SELECTOR = 'auto';

/** Every method that the library exports, so that commands and forms offer a new one without being told. */
export const scorers: readonly Scorer[] = exported('scorer');
export const models: readonly ModelClass[] = exported('model');
export const selectors: readonly SelectorClass[] = exported<SelectorClass>('selector')
  // An encoder changes cells, and a file of kept columns holds them as they came.
  .filter(({ definition }) => definition !== library.WoeEncoder.definition)
  .sort(
    ({ definition: a }, { definition: b }) =>
      Number(b.command === DEFAULT_SELECTOR) - Number(a.command === DEFAULT_SELECTOR) ||
      (a.command < b.command ? -1 : 1),
  );

/** What a method is called outside code. */
export const commandOf = ({ definition }: Scorer | ModelClass | SelectorClass): string =>
  'command' in definition ? definition.command : kebab(definition.name);

/** Whether text can say an option's value. The others can only be given from code. */
export const isTextual = ({ kinds }: OptionSet[string]): boolean => kinds.some((kind) => kind !== 'object');

/** The words that an option takes, where they can be listed. */
export function choicesOf({ kinds, choices = [] }: OptionSet[string]): string[] {
  const methods = [...(kinds.includes('scorer') ? scorers : []), ...(kinds.includes('estimator') ? models : [])];
  return [...new Set([...choices, ...methods.map(commandOf)])];
}

/** Names with commas between them. A backslash makes the comma or backslash after it part of the name. */
export const splitNames = (text: string): string[] =>
  Array.from(text.matchAll(/(?:\\[,\\]|[^,])+/g), ([name]) => name.replace(/\\([,\\])/g, '$1'));

export const joinNames = (names: readonly string[]): string =>
  names.map((name) => name.replace(/[,\\]/g, '\\$&')).join(',');

export function unknownMethod(noun: string, name: string, known: readonly string[]): FeatsiftError {
  const guess = nearest(name, known);
  const advice = guess ? `Did you mean ${guess}?` : `There are ${[...new Set(known)].join(', ')}.`;
  return new FeatsiftError('INVALID_OPTION', `There is no ${noun} ${quote(name)}. ${advice}`);
}

/** Reads a method with its own options, such as forest:n-estimators=50:max-depth=6. */
function methodFrom<Method extends Scorer | ModelClass | SelectorClass>(
  noun: string,
  methods: readonly Method[],
  text: string,
  predicts: TargetKind,
): [Method, Record<string, unknown>] {
  const [name, ...settings] = text.split(':');
  const named = methods.filter((method) => [commandOf(method), kebab(method.definition.name)].includes(name));
  const method = named.find(({ definition }) => Reflect.get(definition, 'predicts') === predicts) ?? named[0];
  if (!method) throw unknownMethod(noun, name, methods.map(commandOf));
  const { options } = method.definition;
  const flags = new Map(Object.keys(options).map((option) => [kebab(option), option]));
  const texts = settings.map((setting) => {
    const [flag, ...value] = setting.split('=');
    if (!flags.has(flag)) throw unknownMethod(`${name} option`, flag, [...flags.keys()]);
    return [flags.get(flag), value.length > 0 ? value.join('=') : true];
  });
  return [method, parseOptions(options, Object.fromEntries(texts), predicts)];
}

export function selectorFrom(text: string, predicts: TargetKind): Selector {
  const [Chosen, options] = methodFrom('selector', selectors, text, predicts);
  return new Chosen(options);
}

function scorerFrom(text: string, predicts: TargetKind): ScorerFunction {
  const [scorer, options] = methodFrom('scorer', scorers, text, predicts);
  const { definition } = scorer;
  if (Object.keys(options).length === 0) return scorer;
  checkOptions(definition.name, definition.options, options);
  const withOptions: ScorerFunction = (X, y, context) => scorer(X, y, { ...options, ...context });
  return Object.assign(Object.defineProperty(withOptions, 'name', { value: text }), { definition });
}

/** Text that says no value of the option comes back as it is, for the option's own check to refuse. */
function parseValue(option: OptionSet[string], text: string, predicts: TargetKind): unknown {
  const { kinds, choices, schema } = option;
  if (choices?.includes(text)) return text;
  if (kinds.includes('names')) return splitNames(text);
  if (kinds.includes('number') && text.trim() !== '' && !Number.isNaN(Number(text))) return Number(text);
  if (kinds.includes('boolean') && (text === 'true' || text === 'false')) return text === 'true';
  if (text === 'null' && is(schema, null)) return null;
  if (kinds.includes('scorer')) return scorerFrom(text, predicts);
  if (!kinds.includes('estimator')) return text;
  const [Model, options] = methodFrom('estimator', models, text, predicts);
  return new Model(options);
}

/** The options of `set` that `texts` gives. A classifier and a regressor can share a name, and `predicts` decides. */
export function parseOptions(set: OptionSet, texts: Texts, predicts: TargetKind = 'classes'): Record<string, unknown> {
  const entries = Object.entries(set).flatMap(([name, option]) => {
    const text = texts[name];
    return text === undefined ? [] : [[name, typeof text === 'string' ? parseValue(option, text, predicts) : text]];
  });
  return Object.fromEntries(entries);
}

/** What a model named in `texts` is to predict: what the metric judges, or else what the target of `data` holds. */
export async function predictionFor(texts: Texts, data?: Data): Promise<TargetKind> {
  const { target, scoring, estimator, selectors: compared } = texts;
  const measured = is(scoringValues().schema, scoring) ? scoringKind(scoring) : undefined;
  if (measured || !data || typeof target !== 'string' || !(estimator ?? compared)) return measured ?? 'classes';
  const accepts = { features: [], target: 'any' } as const;
  const study = await openStudy(data, target, { method: 'An estimator', accepts, examine: () => [] });
  return study.target.classes ? 'classes' : 'number';
}

/** A message with each option that it names in backticks put as `spell` has it. Users' text, in quotes, stays. */
export const respell = (message: string, spell: (option: string) => string | undefined): string =>
  message.replace(/"(?:[^"\\]|\\.)*"|`(\w+)`/g, (whole, option?: string) => (option && spell(option)) || whole);
