import { counted, FeatsiftError } from '../error.js';
import { permutation, type Random, seededRandom, sequence } from '../math/random.js';
import { custom, either, integer, type Values } from '../options/values.js';
import { isList } from '../table/from-values.js';
import { codeLevels } from '../table/levels.js';
import type { Examples } from './examples.js';
import { groupParts, plainParts, stratifiedParts } from './partitions.js';

/** Positions of rows, ascending. */
export interface Fold {
  readonly train: Int32Array;
  readonly test: Int32Array;
}

/** Folds as a user gives them: positions of rows in the table, from 0. */
export type GivenFolds = readonly { readonly train: ArrayLike<number>; readonly test: ArrayLike<number> }[];

export interface FoldPlan {
  readonly cv: number | GivenFolds;
  /** True by default. */
  readonly shuffle?: boolean;
  readonly randomState?: number;
}

const isPositions = (list: unknown): boolean =>
  isList(list) && Array.from(list).every((row) => Number.isInteger(row) && (row as number) >= 0);

export const cvValues = (): Values<number | GivenFolds> =>
  either(
    integer(2),
    custom<GivenFolds>(
      'a list of { train, test } with positions of rows',
      (folds) =>
        Array.isArray(folds) && folds.length > 0 && folds.every((fold) => [fold?.train, fold?.test].every(isPositions)),
    ),
  );

function tooFew(k: number, count: number, noun: string): FeatsiftError {
  const problem = `${counted(k, 'fold')} cannot be made from ${counted(count, noun)}`;
  return new FeatsiftError('INVALID_DATA', `${problem}. Use fewer folds, or more data.`);
}

/** A user's folds count the rows of the whole table, of which some may have been left out since. */
function givenFolds(folds: GivenFolds, { y, positions }: Examples): Fold[] {
  const places = positions && new Map(Array.from(positions, (position, row) => [position, row]));
  return folds.map((fold, i) => {
    const refusal = (problem: string): FeatsiftError =>
      new FeatsiftError('INVALID_OPTION', `The fold at index ${i} of \`cv\` ${problem}.`);
    const [train, test] = [fold.train, fold.test].map((listed) => {
      const rows = Int32Array.from(
        Array.from(listed).flatMap((row) => (places ? (places.get(row) ?? []) : row)),
      ).sort();
      if (rows.length === 0) throw refusal('has no usable rows on one side');
      if (rows[rows.length - 1] >= y.length) throw refusal(`goes past the table's ${counted(y.length, 'row')}`);
      return rows;
    });
    const training = new Set(train);
    if (test.some((row) => training.has(row))) throw refusal('has a row in both train and test');
    return { train, test };
  });
}

/** Each of the last k of k + 1 periods is tested on all before it. Rows of one moment share a period. */
function forwardFolds(time: Float64Array, k: number): Fold[] {
  const rows = sequence(time.length);
  const sorted = time.slice().sort();
  const moments = sorted.filter((moment, i) => i === 0 || moment !== sorted[i - 1]);
  if (moments.length <= k) throw tooFew(k, moments.length, 'distinct time');
  const size = Math.floor(time.length / (k + 1));
  const starts: number[] = [];
  for (let i = 0, previous = 0; i < k; i++) {
    const wanted = moments.indexOf(sorted[time.length - (k - i) * size]);
    previous = Math.min(Math.max(wanted, previous + 1), moments.length - (k - i));
    starts.push(moments[previous]);
  }
  return starts.map((start, i) => ({
    train: rows.filter((row) => time[row] < start),
    test: rows.filter((row) => time[row] >= start && time[row] < (starts[i + 1] ?? Infinity)),
  }));
}

/** Every second group that is on both sides stays in the test rows, and the others in the training rows. */
function separateGroups({ train, test }: Fold, groups: Int32Array, random: Random): Fold {
  const earlier = new Set(train.map((row) => groups[row]));
  const torn = [...new Set(test.map((row) => groups[row]))].filter((group) => earlier.has(group));
  const tested = new Set(permutation(torn.length, random, Math.ceil(torn.length / 2)).map((i) => torn[i]));
  return {
    train: train.filter((row) => !tested.has(groups[row])),
    test: test.filter((row) => tested.has(groups[row]) || !earlier.has(groups[row])),
  };
}

/** Folds that run forward in time, or keep groups whole, or are stratified by class, as far as the rows have those. */
export function foldsOf(examples: Examples, { cv, shuffle = true, randomState = 0 }: FoldPlan): Fold[] {
  const { y, classes, time } = examples;
  if (typeof cv !== 'number') {
    if (!time) return givenFolds(cv, examples);
    throw new FeatsiftError('INVALID_OPTION', '`time` makes the folds, so `cv` must be their number.');
  }
  const groups = examples.groups && codeLevels(examples.groups);
  const random = seededRandom(randomState);
  if (time) {
    const folds = forwardFolds(time, cv)
      .map((fold) => (groups ? separateGroups(fold, groups.codes, random) : fold))
      .filter(({ train }) => train.length > 0);
    if (folds.length === 0) throw tooFew(cv, groups?.labels.length ?? 0, 'group');
    return folds;
  }
  if (groups && groups.labels.length < cv) throw tooFew(cv, groups.labels.length, 'group');
  if (y.length < cv) throw tooFew(cv, y.length, 'row');
  const rows = sequence(y.length);
  const order = (): Int32Array => (shuffle ? permutation(y.length, random) : rows);
  let parts: Int32Array;
  if (groups) parts = groupParts(groups.codes, cv, shuffle ? { random, strata: classes && y } : undefined);
  else parts = classes ? stratifiedParts(y, order(), cv) : plainParts(order(), cv);
  return Array.from({ length: cv }, (_, part) => ({
    train: rows.filter((row) => parts[row] !== part),
    test: rows.filter((row) => parts[row] === part),
  }));
}
