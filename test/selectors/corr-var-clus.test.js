import { expect, test } from 'vitest';
import { CorrVarClus, fClassif } from '../../src/index.js';
import { averageLinkage } from '../../src/math/linkage.js';
import { awkwardColumns, holds, named } from '../support/arbitraries.js';
import { closeTo } from '../support/conformance.js';
import * as oracle from '../support/oracles.js';
import { factorTable, fill, mapColumns, publicTable } from '../support/tables.js';

const cancer = publicTable('breast-cancer');

/** Merges the two clusters with the least mean distance, again and again. */
function heights(distances) {
  const clusters = distances.map((_, i) => [i]);
  return fill(Math.max(0, clusters.length - 1), () => {
    const mean = (a, b) => oracle.sum(a.flatMap((i) => b.map((j) => distances[i][j]))) / a.length / b.length;
    const pairs = clusters.flatMap((a, i) => clusters.slice(i + 1).map((b) => ({ a, b, height: mean(a, b) })));
    const { a, b, height } = pairs.reduce((best, pair) => (pair.height < best.height * (1 - 1e-12) ? pair : best));
    a.push(...b);
    clusters.splice(clusters.indexOf(b), 1);
    return height;
  });
}

test("on breast-cancer it makes datasci-toolkit's choice", async () => {
  const { selected, linkage } = await new CorrVarClus().fit(cancer, 'target');
  expect(selected).toEqual([
    ...['texture error', 'smoothness error', 'concave points error', 'symmetry error'],
    ...['worst texture', 'worst perimeter', 'worst smoothness', 'worst symmetry'],
  ]);
  expect(linkage[0].height).toBeCloseTo(0.00214471850618936, 12);
});

test('its heights are those of average linkage on pairwise correlations', () =>
  holds(80, awkwardColumns({ rows: [150, 1300], columns: [1, 11] }), async (columns) => {
    const varying = columns.filter((column) => new Set(column.filter(oracle.isPresent)).size > 1);
    const distance = (a, b) =>
      oracle.shared(a, b)[0].length < 30 ? 1 : 1 - Math.abs(oracle.pearson(...oracle.shared(a, b)));
    const { linkage } = await new CorrVarClus().fit(
      named(columns),
      fill(columns[0].length, (i) => i % 2),
    );
    expect(linkage.map(({ height }) => height)).toEqual(
      closeTo(heights(varying.map((a) => varying.map((b) => distance(a, b))))),
    );
  }));

test('with gaps, a whole weight counts as repeated rows', async () => {
  const table = { ...factorTable(700, 9, 3, 0.6), whole: factorTable(700, 1, 4).c0, y: fill(700, (i) => i % 2) };
  const weights = fill(700, (i) => i % 3);
  const repeated = mapColumns(table, (column) => column.flatMap((value, i) => fill(weights[i], () => value)));
  const heightsOf = async (...data) => (await new CorrVarClus().fit(...data)).linkage.map(({ height }) => height);
  expect(await heightsOf(table, 'y', { weights })).toEqual(closeTo(await heightsOf(repeated, 'y')));
});

test('among equal distances the first columns merge first', () => {
  expect([...averageLinkage(new Float64Array(16).fill(1), 4)].map(({ left, right }) => [left, right])).toEqual([
    [0, 1],
    [2, 4],
    [3, 5],
  ]);
});

test('copies pair up across blocks of columns, and workers change no digit', async () => {
  const half = Object.values(factorTable(1100, 560, 2));
  const [table, y] = [named([...half, ...half.toReversed()]), fill(1100, (i) => i % 2)];
  const clustering = new CorrVarClus({ maxCorrelation: 1 });
  const alone = await clustering.fit(table, y, { threads: 1 });
  expect(alone.selected).toEqual(Object.keys(named(half)));
  expect(await clustering.fit(table, y, { threads: 3 })).toEqual(alone);
});

test('a column and its negative part only when signed', async () => {
  const X = { up: cancer['mean area'], down: cancer['mean area'].map((value) => -value) };
  expect((await new CorrVarClus().fit(X, cancer.target)).selected).toEqual(['up']);
  expect((await new CorrVarClus({ signed: true }).fit(X, cancer.target)).selected).toEqual(['up', 'down']);
});

test('maxClusters merges past the cut, and rankBy takes any number of classes', async () => {
  const { selected } = await new CorrVarClus({ maxClusters: 1, rankBy: fClassif }).fit(publicTable('iris'), 'species');
  expect(selected).toEqual([Object.keys(publicTable('iris'))[2]]);
});

test('a sample is recorded, and is the same in every run', async () => {
  const fit = () => new CorrVarClus({ sample: 100 }).fit(cancer, 'target');
  expect((await fit()).rows).toEqual({ used: 100, leftOut: 0, sampledFrom: 569 });
  expect(await fit()).toEqual(await fit());
});

test('too many columns are refused before the work', async () => {
  const wide = named(fill(15_001, () => [0, 1, 2, 4]));
  await expect(new CorrVarClus().fit(wide, [0, 0, 1, 1])).rejects.toMatchObject({ code: 'LIMIT_EXCEEDED' });
});
