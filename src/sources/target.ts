import { counted, FeatsiftError, quote } from '../error.js';
import type { Field } from '../table/column.js';
import type { Levels, Summaries } from './source.js';

/** What a method needs of `y`. With `any`, the target's values decide between classes and a number. */
export type TargetNeed = 'none' | 'optional' | 'any' | 'number' | 'classes' | 'twoClasses';

export interface Target extends Field {
  /** Present where the target is taken as classes. Of two, the second is the positive one. */
  readonly classes?: Levels;
}

export type TargetFor<Need extends TargetNeed> = Need extends 'none'
  ? undefined
  : Need extends 'optional'
    ? Target | undefined
    : Need extends 'classes' | 'twoClasses'
      ? Target & { readonly classes: Levels }
      : Target;

/** Up to this many distinct values can be classes or levels whatever the number of rows. */
export const FEW_LEVELS = 20;
const MAX_CLASSES = 10_000;

/** The most levels that a column of text can have without being an identifier. */
export const identifierLimit = (rows: number): number => Math.max(FEW_LEVELS, Math.floor(rows / 2));

const whole = (levels: Levels): boolean =>
  levels.labels.every((label) => typeof label !== 'number' || Number.isInteger(label));

/** Checks the target against what `method` needs, and finds its classes. */
export async function examineTarget(
  method: string,
  need: TargetNeed,
  field: Field,
  summaries: Summaries,
  rows: number,
): Promise<Target> {
  const refusal = (problem: string): FeatsiftError =>
    new FeatsiftError('INVALID_TARGET', `The target ${quote(field.name)} ${problem}.`);
  const isText = field.type === 'category';
  if (need === 'number' && isText) throw refusal(`is text, but ${method} needs a numeric target`);
  const wantsClasses = isText || need === 'classes' || need === 'twoClasses';
  const limit = wantsClasses ? Math.min(identifierLimit(rows), MAX_CLASSES) : FEW_LEVELS;
  const classes = await summaries.levels(field.name, limit);
  const count = classes?.labels.length ?? Infinity;
  if (count === 0) throw refusal('has no values');
  if (classes && count === 1)
    throw refusal(`has only one value, ${quote(classes.labels[0])}, so nothing can predict it`);
  if (need === 'number') return field;
  if (!wantsClasses)
    return classes && (count === 2 || (field.type !== 'time' && whole(classes))) ? { ...field, classes } : field;
  const found = classes ? counted(count, 'distinct value') : `more than ${counted(limit, 'distinct value')}`;
  if (need === 'twoClasses' && count !== 2) throw refusal(`has ${found}, but ${method} needs two classes`);
  if (!classes || (count > FEW_LEVELS && !whole(classes))) {
    const advice = isText
      ? 'Is it an identifier, or numbers that were read as text'
      : 'Use a method for a numeric target';
    throw refusal(`has ${found} in ${counted(rows, 'row')}, too many for ${method} to take as classes. ${advice}`);
  }
  return { ...field, classes };
}
