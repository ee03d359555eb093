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
  for (const name of names) {
    if (positions.has(name))
      throw new FeatsiftError('INVALID_DATA', `Two columns are named ${quote(name)}. Rename one.`);
    positions.set(name, positions.size);
  }
  return (name) => {
    const position = positions.get(name);
    if (position === undefined) throw unknownColumn(name, names);
    return position;
  };
}

/** `wish`, or a variant of it that none of `taken` has. */
export function freeName(wish: string, taken: readonly string[]): string {
  return taken.includes(wish) ? freeName(`${wish}'`, taken) : wish;
}
