import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { mutualInfo } from '../../src/index.js';
import { mean, sum } from '../../src/math/sum.js';
import { ALL_KINDS, awkwardTable, awkwardTables, expectNumbers, randomClasses } from '../support/awkward.js';
import { draws, fill, mapColumns } from '../support/tables.js';

const digamma = (m) => sum(fill(m - 1, (i) => 1 / (i + 1))) - 0.5772156649015329;
const choose = (n, k) => fill(k, (i) => (n - i) / (i + 1)).reduce((a, b) => a * b, 1);
const count = (list, test) => list.filter(test).length;
const entropy = (labels) =>
  mean(labels.map((label) => Math.log(labels.length / count(labels, (other) => other === label))));

/** The mean of ψ(nearer + the place of the j-th hit) over all orders of `tied` rows with `hits` among them. */
const overOrders = (nearer, tied, hits, j) =>
  sum(
    fill(tied - hits + 1, (misses) => {
      const place = j + misses;
      return (choose(place - 1, j - 1) * choose(tied - place, hits - j) * digamma(nearer + place)) / choose(tied, hits);
    }),
  );

function around(distances, k) {
  const radius = distances.toSorted((a, b) => a - b)[k - 1];
  return { inside: (d) => d < radius * (1 - 1e-9), on: (d) => Math.abs(d - radius) <= 1e-9 * radius };
}

function naiveRoss(column, labels, wanted) {
  const present = column.flatMap((x, i) => (x === null ? [] : { x, label: labels[i] }));
  const rows = present.filter((row) => count(present, ({ label }) => label === row.label) > 1);
  if (new Set(rows.map(({ x }) => x)).size < 2) return 0;
  const terms = rows.map((row) => {
    const others = rows.filter((other) => other !== row);
    const [all, own] = [others, others.filter(({ label }) => label === row.label)].map((some) =>
      some.map(({ x }) => Math.abs(x - row.x)),
    );
    const k = Math.min(wanted, own.length);
    const { inside, on } = around(own, k);
    const rank = overOrders(count(all, inside), count(all, on), count(own, on), k - count(own, inside));
    return digamma(rows.length) + digamma(k) - digamma(own.length + 1) - rank;
  });
  return Math.max(0, Math.min(mean(terms), entropy(rows.map(({ label }) => label)), entropy(labels)));
}

function naiveKraskov(column, target, wanted) {
  const rows = [...column.keys()].filter((i) => column[i] !== null);
  const [xs, ys] = [column, target].map((values) => rows.map((i) => values[i] - values[rows[0]]));
  const [sx, sy] = [xs, ys].map((values) => Math.sqrt(mean(values.map((value) => (value - mean(values)) ** 2))));
  if (!(sx > 0 && sy > 0)) return 0;
  const k = Math.min(wanted, rows.length - 1);
  const terms = rows.map((i) => {
    const others = rows
      .filter((j) => j !== i)
      .map((j) => [Math.abs(column[i] - column[j]) / sx, Math.abs(target[i] - target[j]) / sy]);
    const { inside, on } = around(
      others.map((pair) => Math.max(...pair)),
      k,
    );
    const [inX, onX, inY, onY] = [0, 1].flatMap((axis) =>
      [inside, on].map((is) => count(others, (pair) => is(pair[axis]))),
    );
    const j = k - count(others, ([dx, dy]) => inside(dx) && inside(dy));
    const byX = count(others, ([dx, dy]) => on(dx) && inside(dy));
    if (j <= byX) return overOrders(inX, onX, byX, j) + digamma(inY + 1);
    const byY = count(others, ([dx, dy]) => (inside(dx) || on(dx)) && on(dy));
    return digamma(inX + onX + 1) + overOrders(inY, onY, byY, j - byX);
  });
  return Math.max(0, digamma(rows.length) + digamma(k) - mean(terms));
}

/** Columns without ties, from a formula that gives the same in NumPy. */
function waves() {
  const wave = (angle) => fill(300, (row) => Math.sin(angle(row + 1)));
  const X = { a: wave((i) => i * i), b: wave((i) => 2 * i * i + 1), c: wave((i) => 3 * i * i + i) };
  const y = wave((i) => 5 * i * i + 2 * i).map((noise, i) => X.a[i] ** 2 + 0.3 * X.b[i] + 0.1 * noise);
  return { X, y, classes: y.map((value) => Number(value > 0.3) + Number(value > 0.8)) };
}

test.each([
  [3, [0.3482607777552782, 0.22755023459674661, 0], [0.582674294410011, 0.5622145308607509, 0.10086454101536058]],
  [7, [0.28397618735386887, 0.16384469454961392, 0], [0.4966906245966265, 0.4940708866086272, 0.05841373048283449]],
])('without ties it equals scikit-learn 1.9, with %i neighbours', async (nNeighbors, withClasses, withNumber) => {
  const { X, y, classes } = waves();
  expectNumbers((await mutualInfo(X, classes, { nNeighbors })).scores, withClasses);
  expectNumbers((await mutualInfo(X, y, { nNeighbors })).scores, withNumber);
});

test('a category scores as a discrete feature does in scikit-learn 1.9', async () => {
  const { X, y, classes } = waves();
  const levels = X.b.map((value) => Math.floor(2 * value + 2));
  for (const [level, options] of [
    [levels.map((code) => `level ${code}`), {}],
    [levels, { featureType: 'categorical' }],
  ]) {
    expectNumbers((await mutualInfo({ level }, classes, options)).scores, [0.12203536898031486]);
    expectNumbers((await mutualInfo({ level }, y, options)).scores, [0.3068245894417376]);
  }
});

const kinds = ALL_KINDS.filter((kind) => !kind.startsWith('text'));
const numericTables = awkwardTables({ maxRows: 130, maxColumns: 4, kinds });
const neighbours = fc.integer({ min: 1, max: 20 });

test('with classes it equals the mean over all orders of tied rows, by brute force', async () => {
  const property = fc.property(
    numericTables,
    neighbours,
    fc.integer({ min: 2, max: 9 }),
    async ({ X, rows, seed }, nNeighbors, classes) => {
      const y = randomClasses(rows, classes, seed).map((label, i) => (X.c0[i] > 0.5 && i > 1 ? 0 : label));
      const { scores } = await mutualInfo(X, y, { nNeighbors, featureType: 'continuous' });
      expectNumbers(
        scores,
        Object.values(X).map((column) => naiveRoss(column, y, nNeighbors)),
      );
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 150 });
});

test('with a number it equals the mean over all orders of tied rows, by brute force', async () => {
  const targets = fc.constantFrom('normal', 'binary', 'tenths', 'levels', 'heavyTails', 'copy');
  const property = fc.property(numericTables, neighbours, targets, async ({ X, rows, seed }, nNeighbors, kind) => {
    const noise = kind === 'copy' ? fill(rows, () => 0) : awkwardTable(rows, 1, [kind], seed + 1).c0;
    const y = noise.map((value, i) => value + (kind === 'copy' ? (X.c0[i] ?? 0) : Number(X.c0[i] > 0.5)));
    fc.pre(new Set(y).size > 1);
    const { scores } = await mutualInfo(X, y, { nNeighbors, featureType: 'continuous', labelType: 'continuous' });
    expectNumbers(
      scores,
      Object.values(X).map((column) => naiveKraskov(column, y, nNeighbors)),
    );
  });
  await fc.assert(property, { seed: 2, numRuns: 150 });
});

test('finds the information of a bivariate normal, −ln(1 − r²)/2', async () => {
  const { c0: x, c1: noise } = awkwardTable(20_000, 2, ['normal'], 3);
  const { scores } = await mutualInfo(
    { x },
    x.map((value, i) => 0.8 * value + 0.6 * noise[i]),
  );
  expect(Math.abs(scores[0] + Math.log(0.36) / 2)).toBeLessThan(0.02);
});

test.each([3, 30, 100, 3000])('independent columns of %i values score about 0', async (levels) => {
  const { uniform } = draws(levels);
  const column = (values) => fill(10_000, () => Math.floor(values * uniform()));
  const X = { x: column(levels) };
  expect((await mutualInfo(X, column(4))).scores[0]).toBeLessThan(0.02);
  expect((await mutualInfo(X, column(levels), { labelType: 'continuous' })).scores[0]).toBeLessThan(0.02);
});

test('a constant scores exactly 0, and nothing scores above the entropy of the classes', async () => {
  const y = fill(200, (row) => Number(row < 20));
  const separate = y.map((label, row) => 1000 * label + Math.sin(row));
  const X = {
    flat: y.map(() => 0.1),
    word: y.map(() => 'a'),
    separate,
    balanced: separate.map((x, row) => (row < 40 ? x : null)),
  };
  const { scores } = await mutualInfo(X, y);
  expect(scores.slice(0, 2)).toEqual([0, 0]);
  expectNumbers(scores.slice(2), [entropy(y), entropy(y)]);
  expect((await mutualInfo(X, separate)).scores.slice(0, 2)).toEqual([0, 0]);
});

test('being missing is a level of a category', async () => {
  const y = fill(40, (row) => row % 2);
  expectNumbers((await mutualInfo({ note: y.map((label) => (label ? 'seen' : null)) }, y)).scores, [Math.LN2]);
});

test('gives the same scores at the ends of the range of a double', async () => {
  const { X, y } = waves();
  const scales = { a: 1e308, b: 1e-300, c: -1 };
  const scaled = mapColumns(X, (column, name) => column.map((value) => value * scales[name]));
  expectNumbers((await mutualInfo(scaled, y)).scores, (await mutualInfo(X, y)).scores);
});
