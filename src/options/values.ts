import * as v from 'valibot';

/** How a command line or a form asks for a value. An `object` can only be given from code. */
export type ValueKind = 'number' | 'boolean' | 'choice' | 'text' | 'names' | 'scorer' | 'estimator' | 'object';

/** The values that an option takes. */
export interface Values<T> {
  readonly schema: v.GenericSchema<T>;
  /** Completes "must be …" in an error. */
  readonly expected: string;
  /** More than one where the option takes alternatives. */
  readonly kinds: readonly ValueKind[];
  readonly choices?: readonly string[];
  readonly min?: number;
  readonly max?: number;
}

function range(min?: number, max?: number): string {
  if (min === undefined) return max === undefined ? '' : ` of at most ${max}`;
  return max === undefined ? ` of at least ${min}` : ` from ${min} to ${max}`;
}

/** A finite number, with both ends included. */
export function number(min?: number, max?: number): Values<number> {
  const schema = v.pipe(v.number(), v.finite(), v.minValue(min ?? -Infinity), v.maxValue(max ?? Infinity));
  return { schema, expected: `a number${range(min, max)}`, kinds: ['number'], min, max };
}

export function positive(): Values<number> {
  return { schema: v.pipe(v.number(), v.finite(), v.gtValue(0)), expected: 'a number above 0', kinds: ['number'] };
}

export function integer(min?: number, max?: number): Values<number> {
  const within = number(min, max);
  return { ...within, schema: v.pipe(within.schema, v.safeInteger()), expected: `a whole number${range(min, max)}` };
}

export function choice<const Choice extends string>(...choices: Choice[]): Values<Choice> {
  return { schema: v.picklist(choices), expected: `one of ${choices.join(', ')}`, kinds: ['choice'], choices };
}

export function boolean(): Values<boolean> {
  return { schema: v.boolean(), expected: 'true or false', kinds: ['boolean'] };
}

export function text(): Values<string> {
  return { schema: v.string(), expected: 'text', kinds: ['text'] };
}

export function names(): Values<readonly string[]> {
  return { schema: v.array(v.string()), expected: 'a list of names', kinds: ['names'] };
}

/** Anything that passes `test`, kept as it was given. */
export function custom<T>(expected: string, test: (value: unknown) => boolean, kind: ValueKind = 'object'): Values<T> {
  return { schema: v.custom<T>(test), expected, kinds: [kind] };
}

export function callback<T>(expected = 'a function', kind?: ValueKind): Values<T> {
  return custom(expected, (value) => typeof value === 'function', kind);
}

export function either<A, B>(first: Values<A>, second: Values<B>): Values<A | B> {
  return {
    ...second,
    ...first,
    schema: v.union([first.schema, second.schema]),
    expected: `${first.expected}, or ${second.expected}`,
    kinds: [...first.kinds, ...second.kinds],
  };
}

export function nullable<T>(values: Values<T>): Values<T | null> {
  return { ...values, schema: v.nullable(values.schema), expected: `${values.expected}, or null` };
}
