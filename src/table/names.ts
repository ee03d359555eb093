import { FeatsiftError, quote } from '../error.js';
import { nearest } from '../options/nearest.js';

/** The name of a column that came without one. */
export const positionalName = (index: number): string => `x${index}`;

export function unknownColumn(name: string, known: readonly string[]): FeatsiftError {
  const guess = nearest(name, known);
  const listed = `${known.slice(0, 8).map(quote).join(', ')}${known.length > 8 ? ', …' : ''}`;
  const advice = guess === undefined ? `The table has ${listed || 'no columns'}.` : `Did you mean ${quote(guess)}?`;
  return new FeatsiftError('UNKNOWN_COLUMN', `There is no column ${quote(name)}. ${advice}`);
}

/** Gives the function from a name to its position. Repeated names and unknown ones are errors. */
export function indexNames(names: readonly string[]): (name: string) => number {
  const positions = new Map<string, number>();
  for (let j = 0; j < names.length; j++) {
    if (positions.set(names[j], j).size === j)
      throw new FeatsiftError('INVALID_DATA', `Two columns are named ${quote(names[j])}. Rename one.`);
  }
  // Names are mostly asked for in their order, which needs no hashing.
  let next = 0;
  return (name) => {
    const position = next < names.length && names[next] === name ? next : positions.get(name);
    if (position === undefined) throw unknownColumn(name, names);
    next = position + 1;
    return position;
  };
}

/** `wish`, or a variant of it that none of `taken` has. */
export function freeName(wish: string, taken: readonly string[]): string {
  return taken.includes(wish) ? freeName(`${wish}'`, taken) : wish;
}
