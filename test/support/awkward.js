import * as fc from 'fast-check';
import { expect } from 'vitest';
import { draws, fill } from './tables.js';

/** Kinds of column that are hard on a search for neighbours. Each gives the function that draws one cell. */
const KINDS = {
  normal: ({ normal }) => normal,
  binary:
    ({ uniform }) =>
    () =>
      Number(uniform() < 0.3),
  rare:
    ({ uniform }) =>
    () =>
      Number(uniform() < 0.03),
  tenths:
    ({ normal }) =>
    () =>
      Math.round(10 * normal()) / 10,
  levels:
    ({ uniform }) =>
    () =>
      Math.floor(5 * uniform()),
  nearTies:
    ({ uniform }) =>
    () =>
      Math.floor(4 * uniform()) + 1e-6 * uniform(),
  heavyTails:
    ({ normal }) =>
    () =>
      Math.sinh(4 * normal()),
  outlier:
    ({ normal }) =>
    (row) =>
      row === 2 ? -1e7 : normal(),
  timestamps:
    ({ uniform }) =>
    () =>
      1.7e12 + Math.floor(300 * uniform()),
  gaps:
    ({ uniform, normal }) =>
    () =>
      uniform() < 0.4 ? null : normal(),
  levelsWithGaps:
    ({ uniform }) =>
    () =>
      uniform() < 0.2 ? null : Math.floor(3 * uniform()),
  text:
    ({ uniform }) =>
    () =>
      'abcdef'[Math.floor(6 * uniform() ** 2)],
  textWithGaps:
    ({ uniform }) =>
    () =>
      uniform() < 0.3 ? null : 'abc'[Math.floor(3 * uniform())],
  constant: () => () => 0.1,
};

export const ALL_KINDS = Object.keys(KINDS);

/** Columns c0, c1, … that cycle through `kinds`. */
export function awkwardTable(rows, columns, kinds, seed) {
  const random = draws(seed);
  return Object.fromEntries(fill(columns, (j) => [`c${j}`, fill(rows, KINDS[kinds[j % kinds.length]](random))]));
}

/** Arbitrary `{ X, rows, seed }`, where `X` mixes a few of `kinds`. */
export const awkwardTables = ({ maxRows, maxColumns, kinds = ALL_KINDS }) =>
  fc
    .record({
      rows: fc.integer({ min: 6, max: maxRows }),
      columns: fc.integer({ min: 1, max: maxColumns }),
      mix: fc.array(fc.constantFrom(...kinds), { minLength: 1, maxLength: 4 }),
      seed: fc.nat(1e6),
    })
    .map(({ rows, columns, mix, seed }) => ({ X: awkwardTable(rows, columns, mix, seed), rows, seed }));

/** Unequal classes, of which the first two always occur. */
export function randomClasses(rows, classes, seed) {
  const { uniform } = draws(seed + 1);
  return fill(rows, (row) => (row < 2 ? row : Math.floor(classes * uniform() ** 2)));
}

export const isText = (column) => column.some((cell) => typeof cell === 'string');

export const expectNumbers = (actual, expected) =>
  expect(actual).toEqual(expected.map((value) => expect.closeTo(value, 10)));
