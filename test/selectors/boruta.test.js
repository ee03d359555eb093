import { expect, test } from 'vitest';
import { Boruta } from '../../src/index.js';
import { FLAGS, flagsAmongNoise } from '../support/flags.js';
import { draws, fill, publicTable } from '../support/tables.js';

test.each(['classes', 'number'])('it confirms three 0/1 columns among continuous noise, for %s', async (kind) => {
  const { selected, confirmed } = await new Boruta().fit(flagsAmongNoise(1, kind), 'y');
  expect(confirmed).toEqual(FLAGS);
  expect(selected).toEqual(FLAGS);
});

test('it finds text and a column with gaps that matter only together, and rejects a constant', async () => {
  const { uniform } = draws(2);
  const text = (levels) => fill(500, () => `level ${Math.floor(levels * uniform())}`);
  const X = { pair: text(2), gappy: fill(500, () => (uniform() < 0.5 ? null : uniform())), flat: fill(500, () => 7) };
  const y = X.pair.map((level, row) => (level === 'level 0') === (X.gappy[row] === null));
  const { confirmed, rejected } = await new Boruta().fit({ ...X, many: text(100), few: text(3) }, y);
  expect(confirmed).toEqual(['pair', 'gappy']);
  expect(rejected).toContain('flat');
});

// 2⁻⁹ is the first power of a half below 0.01 / 4.
test('it confirms all of iris, in the first round that the binomial test allows', async () => {
  const { decisions, rejected, tentative } = await new Boruta().fit(publicTable('iris'), 'species');
  expect(decisions.map(({ status, hits, rounds }) => [status, hits, rounds])).toEqual(
    fill(4, () => ['confirmed', 9, 9]),
  );
  expect([...rejected, ...tentative]).toEqual([]);
});

// With fresh shadows alone, as published, about three columns of each such table are confirmed.
test('it seldom confirms the luckiest columns of a wide table of noise', async () => {
  const y = fill(60, (row) => row % 2);
  const tables = fill(6, (seed) => draws(seed).uniform).map((uniform) => fill(60, () => fill(300, uniform)));
  const selections = await Promise.all(tables.map((X) => new Boruta().fit(X, y)));
  expect(selections.flatMap(({ selected }) => selected).length).toBeLessThanOrEqual(3);
  const { notes } = selections.find(({ selected }) => selected.length === 0);
  expect(notes).toContain('No column did reliably better than shuffled ones.');
});

test('columns that too few rounds leave tentative are not selected, and a note says so', async () => {
  const { selected, tentative, features, notes } = await new Boruta({ maxIter: 3 }).fit(publicTable('iris'), 'species');
  expect(tentative).toEqual(features);
  expect(selected).toEqual([]);
  expect(notes.join()).toContain('`maxIter`');
});

test('classWeight is refused for a numeric target', async () => {
  const fitting = new Boruta({ classWeight: 'balanced' }).fit(flagsAmongNoise(1, 'number'), 'y');
  await expect(fitting).rejects.toThrow('classes');
});
