import * as v from 'valibot';
import { FeatsiftError, quote } from '../error.js';
import { nearest } from './nearest.js';
import type { Values } from './values.js';

/**
 * One option, declared once: its type, check, default, flag and help all derive from this. The help and the default
 * are part of the type so that the build can turn them into the comment that an editor shows.
 */
export interface Option<Help extends string, Default, Value> extends Values<Value> {
  readonly help: Help;
  readonly default: Default;
}

export type OptionSet = Readonly<Record<string, Option<string, unknown, unknown>>>;

/** Options as a user writes them. */
export type Given<Set extends OptionSet> = { [Name in keyof Set]?: v.InferInput<Set[Name]['schema']> };

/** Options after the check, with their defaults. */
export type Checked<Set extends OptionSet> = {
  readonly [Name in keyof Set]: v.InferInput<Set[Name]['schema']> | Extract<Set[Name]['default'], undefined>;
};

export function option<Value, const Help extends string, const Default extends Value | undefined = undefined>(
  values: Values<Value>,
  help: Help,
  fallback?: Default,
): Option<Help, NoInfer<Default>, Value> {
  return { ...values, help, default: fallback as Default };
}

function shown(value: unknown): string {
  if (typeof value === 'string') return quote(value);
  if (typeof value === 'function') return 'a function';
  if (typeof value === 'object' && value !== null) return Array.isArray(value) ? 'a list' : 'an object';
  return String(value);
}

/** Checks what a user gave `owner` and fills in the defaults. */
export function checkOptions<Set extends OptionSet>(owner: string, set: Set, given: unknown = {}): Checked<Set> {
  if (typeof given !== 'object' || given === null || Array.isArray(given)) {
    throw new FeatsiftError('INVALID_OPTION', `${owner} takes its options as an object, not ${shown(given)}.`);
  }
  const known = Object.keys(set);
  const unknown = Object.keys(given).find((name) => !Object.hasOwn(set, name));
  if (unknown !== undefined) {
    const guess = nearest(unknown, known);
    const advice = guess ? `Did you mean \`${guess}\`?` : `It has ${known.map((name) => `\`${name}\``).join(', ')}.`;
    throw new FeatsiftError('UNKNOWN_OPTION', `${owner} has no option ${quote(unknown)}. ${advice}`);
  }
  const entries = Object.entries(set).map(([name, { schema, expected, default: fallback }]) => {
    const value = (given as Record<string, unknown>)[name];
    if (value === undefined) return [name, fallback];
    const result = v.safeParse(schema, value);
    if (result.success) return [name, result.output];
    throw new FeatsiftError('INVALID_OPTION', `\`${name}\` must be ${expected}, not ${shown(value)}.`);
  });
  return Object.freeze(Object.fromEntries(entries));
}
