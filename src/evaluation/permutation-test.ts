import { permutation, type Random, sequence } from '../math/random.js';
import { sum } from '../math/sum.js';
import { logChiSquaredTail } from '../math/tails.js';
import { addScaled, dot } from '../math/vectors.js';
import type { Examples } from '../models/examples.js';
import type { Fold } from '../models/folds.js';
import { codeLevels } from '../table/levels.js';
import { guess } from './judge.js';

const PERMUTATIONS = 999;

/** Predictions and targets, a vector each, that could be paired in any order if the features told nothing. */
interface Block {
  readonly predicted: Float64Array[];
  readonly actual: Float64Array[];
  /** Neighbours in time resemble each other, so a series is only rotated. */
  readonly isSeries: boolean;
}

function meanVector(vectors: readonly Float64Array[]): Float64Array {
  return vectors.reduce(
    (mean, vector) => addScaled(mean, 1 / vectors.length, vector),
    new Float64Array(vectors[0].length),
  );
}

const collect = <Item>(items: Iterable<Item>, keyOf: (item: Item) => number): Item[][] => [
  ...Map.groupBy(items, (item) => keyOf(item)).values(),
];

/**
 * Rows change places only within their group, and whole groups, as their means, only with groups of about their size:
 * ten rows of one customer are no ten pieces of evidence.
 */
function blocksOf(examples: Examples, outputs: Float64Array): Block[] {
  const { y, classes, weights, time } = examples;
  const prior = guess(examples);
  const k = prior.length;
  const predicted = Array.from(y, (_, row) =>
    addScaled(outputs.slice(row * k, (row + 1) * k), -1, outputs.subarray(0, k)),
  );
  const actual = Array.from(y, (value, row) =>
    prior.map((expected, c) => (weights?.[row] ?? 1) * ((classes ? Number(value === c) : value) - expected)),
  );
  const rows = time ? sequence(y.length).sort((a, b) => time[a] - time[b]) : sequence(y.length);
  const codes = examples.groups && codeLevels(examples.groups).codes;
  const within = collect(rows, (row) => codes?.[row] ?? 0).map((members) => ({
    predicted: members.map((row) => predicted[row]),
    actual: members.map((row) => actual[row]),
    isSeries: time !== undefined,
  }));
  const between = collect(within, (block) => Math.floor(Math.log2(block.actual.length))).map((alike) => {
    const size = sum(alike.map((block) => block.actual.length)) / alike.length;
    return {
      predicted: alike.map((block) => meanVector(block.predicted).map((value) => size * value)),
      actual: alike.map((block) => meanVector(block.actual)),
      isSeries: false,
    };
  });
  return [...within, ...between].filter((block) => block.actual.length > 1);
}

/** Σ prediction · target, with the targets as they are, or in a drawn order. */
function agreement(blocks: readonly Block[], random?: Random): number {
  let total = 0;
  for (const { predicted, actual, isSeries } of blocks) {
    const n = actual.length;
    const shift = random && isSeries ? Math.floor(random() * n) : 0;
    const order = random && !isSeries ? permutation(n, random) : undefined;
    for (let i = 0; i < n; i++) total += dot(predicted[i], actual[order ? order[i] : (i + shift) % n]);
  }
  return total;
}

/** The share of drawn orders of the target that agree better with `outputs` than the true one, with ties as halves. */
export function permutationP(examples: Examples, outputs: Float64Array, random: Random): number {
  const blocks = blocksOf(examples, outputs);
  const observed = agreement(blocks);
  const drawn = Array.from({ length: PERMUTATIONS }, () => agreement(blocks, random));
  const rounding = 1e-10 * Math.max(...drawn.map(Math.abs));
  const better = drawn.filter((value) => value > observed + rounding).length;
  const tied = drawn.filter((value) => Math.abs(value - observed) <= rounding).length;
  return (better + (tied > 0 ? (tied + 1) / 2 : 1)) / (PERMUTATIONS + 1);
}

/**
 * The folds, each without the training rows that a later one tests. Tests on ordinary folds depend on each other, as
 * every fold's targets shape the others' models. Here a fold's targets have touched nothing that came before it, so
 * without a signal the p-values are independent.
 */
export function inSequence(folds: readonly Fold[]): Fold[] {
  return folds.map(({ train, test }, i) => {
    const later = new Set(folds.slice(i + 1).flatMap((fold) => Array.from(fold.test)));
    return { train: train.filter((row) => !later.has(row)), test };
  });
}

/** Fisher's combination of independent p-values. */
export const combinedP = (pValues: readonly number[]): number =>
  Math.exp(logChiSquaredTail(-2 * sum(pValues.map(Math.log)), 2 * pValues.length));
