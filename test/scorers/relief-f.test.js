import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { reliefF } from '../../src/index.js';
import { mean, sum } from '../../src/math/sum.js';
import { awkwardTable, awkwardTables, expectNumbers, isText, randomClasses } from '../support/awkward.js';
import { draws, fill, mapColumns, publicTable } from '../support/tables.js';

function differenceOn(column) {
  const present = column.filter((cell) => cell !== null);
  const range = isText(column) ? undefined : Math.max(...present) - Math.min(...present);
  return (i, j) => {
    if (present.length === 0) return 0;
    if (column[i] === null || column[j] === null) return 1;
    if (column[i] === column[j]) return 0;
    return range ? Math.abs(column[i] - column[j]) / range : 1;
  };
}

/** The k nearest of `rows` to row i, each with its share. */
function neighbours(differences, i, rows, wanted) {
  const others = rows.filter((j) => j !== i).map((j) => ({ j, d: sum(differences.map((of) => of(i, j))) }));
  const k = Math.min(wanted, others.length);
  if (k === 0) return [];
  const limit = others.toSorted((a, b) => a.d - b.d)[k - 1].d;
  const tied = others.filter(({ d }) => Math.abs(d - limit) <= 1e-9 * limit);
  const nearer = others.filter(({ d }) => d < limit * (1 - 1e-9));
  return [
    ...nearer.map(({ j }) => ({ j, share: 1 / k })),
    ...tied.map(({ j }) => ({ j, share: (k - nearer.length) / tied.length / k })),
  ];
}

function naiveReliefF(X, y, k) {
  const differences = Object.values(X).map(differenceOn);
  const classes = [...new Set(y)].map((label) => [...y.keys()].filter((i) => y[i] === label));
  const pairs = classes.flatMap((own) =>
    own.flatMap((i) =>
      classes.flatMap((rows) => {
        const factor = rows === own ? -1 : rows.length / (y.length - own.length);
        return neighbours(differences, i, rows, k).map(({ j, share }) => ({ i, j, weight: factor * share }));
      }),
    ),
  );
  return differences.map((of) => sum(pairs.map(({ i, j, weight }) => weight * of(i, j))) / y.length);
}

/** As Robnik-Šikonja and Kononenko write it: N(dC & dA)/N(dC) − (N(dA) − N(dC & dA))/(m − N(dC)). */
function naiveRReliefF(X, y, k) {
  const [differences, apart, rows] = [Object.values(X).map(differenceOn), differenceOn(y), [...y.keys()]];
  const pairs = rows.flatMap((i) => neighbours(differences, i, rows, k).map((pair) => ({ i, ...pair })));
  const total = (term) => sum(pairs.map(({ i, j, share }) => share * term(i, j)));
  const dC = total(apart);
  return differences.map((of) => {
    const both = total((i, j) => of(i, j) * apart(i, j));
    return both / dC - (total(of) - both) / (y.length - dC);
  });
}

const ranked = ({ features, scores }) =>
  features.toSorted((a, b) => scores[features.indexOf(b)] - scores[features.indexOf(a)]);

test('on iris, petal width scores highest', async () => {
  const result = await reliefF(publicTable('iris'), 'species');
  expect(ranked(result)[0]).toBe(result.features[3]);
});

test('agrees with tuiml on wine', async () => {
  const { scores } = await reliefF(publicTable('wine'), 'target');
  expectNumbers(scores.slice(0, 4), [0.119237429926423, 0.0708455612421276, 0.0406117826987733, 0.0573728972950013]);
});

test('equals a brute-force search on mixed tables with ties, gaps and outliers', async () => {
  const tables = awkwardTables({ maxRows: 110, maxColumns: 11 });
  const settings = [fc.integer({ min: 2, max: 5 }), fc.integer({ min: 1, max: 14 })];
  const property = fc.property(tables, ...settings, async ({ X, rows, seed }, classes, nNeighbors) => {
    const y = randomClasses(rows, classes, seed);
    expectNumbers((await reliefF(X, y, { nNeighbors })).scores, naiveReliefF(X, y, nNeighbors));
  });
  await fc.assert(property, { seed: 1, numRuns: 120 });
});

test('equals a brute-force RReliefF for a numeric target', async () => {
  const tables = awkwardTables({ maxRows: 90, maxColumns: 7 });
  const property = fc.property(tables, fc.integer({ min: 1, max: 12 }), async ({ X, rows, seed }, nNeighbors) => {
    const y = fill(rows, draws(seed + 1).normal);
    expectNumbers((await reliefF(X, y, { nNeighbors })).scores, naiveRReliefF(X, y, nNeighbors));
  });
  await fc.assert(property, { seed: 2, numRuns: 60 });
});

test.each([
  [['normal']],
  [['heavyTails']],
  [['outlier']],
  [['heavyTails', 'gaps', 'textWithGaps']],
  [['rare', 'rare', 'text']],
])('stays exact across several hundred columns of %j', async (kinds) => {
  const [X, y] = [awkwardTable(70, 403, kinds, 3), randomClasses(70, 2, 3)];
  expectNumbers((await reliefF(X, y, { nNeighbors: 3 })).scores, naiveReliefF(X, y, 3));
});

test('stays exact where rows are closer than the screen can tell', async () => {
  const [X, y] = [awkwardTable(700, 2, ['nearTies'], 4), randomClasses(700, 2, 4)];
  expectNumbers((await reliefF(X, y)).scores, naiveReliefF(X, y, 10));
});

test('gives the same scores at the ends of the range of a double', async () => {
  const [X, y] = [awkwardTable(50, 3, ['tenths'], 5), randomClasses(50, 2, 5)];
  const scales = { c0: 5e307, c1: 1e-305, c2: 1 };
  const scaled = mapColumns(X, (column, name) => column.map((value) => value * scales[name]));
  expectNumbers((await reliefF(scaled, y)).scores, naiveReliefF(X, y, 10));
});

test.each([
  ['classes', (a, b) => Number(a > 0 !== b > 0)],
  ['a number', (a, b) => a * b],
])('finds two features that matter only together, for %s and from a sample too', async (_, combine) => {
  const X = awkwardTable(1500, 8, ['normal'], 6);
  const y = X.c2.map((a, i) => combine(a, X.c5[i]));
  for (const nSamples of [-1, 400]) {
    expect(
      ranked(await reliefF(X, y, { nSamples }))
        .slice(0, 2)
        .sort(),
    ).toEqual(['c2', 'c5']);
  }
});

test('a sample follows its seed, and samples average to the score of all rows', async () => {
  const iris = publicTable('iris');
  const drawn = async (randomState) => (await reliefF(iris, 'species', { nSamples: 50, randomState })).scores[3];
  const scores = await Promise.all(fill(40, drawn));
  expect(await drawn(0)).toBe(scores[0]);
  expect(scores[1]).not.toBe(scores[0]);
  expect(mean(scores)).toBeCloseTo((await reliefF(iris, 'species')).scores[3], 2);
});

test('labelType takes many whole numbers as classes, and few as a number', async () => {
  const X = awkwardTable(120, 3, ['normal'], 7);
  const [many, few] = [30, 3].map((classes) => fill(120, (row) => row % classes));
  expectNumbers((await reliefF(X, many, { labelType: 'categorical' })).scores, naiveReliefF(X, many, 10));
  expectNumbers((await reliefF(X, few, { labelType: 'continuous' })).scores, naiveRReliefF(X, few, 10));
});

test('refuses a sample of no rows', async () => {
  await expect(reliefF(publicTable('iris'), 'species', { nSamples: 0 })).rejects.toThrow('`nSamples` must be');
});
