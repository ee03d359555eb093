import { describe, expect, test } from 'vitest';
import { AutoSelector, Selection } from '../../src/index.js';
import { draws, fill } from '../support/tables.js';

const fit = (options, ...args) => new AutoSelector(options).fit(...args);
const columns = (count, rows, draw) => Object.fromEntries(fill(count, (j) => [`x${j}`, fill(rows, draw)]));
const reasonOf = ({ decisions }, name) => decisions.find(({ feature }) => feature === name).reason;

/** The target depends on x0, less on x1, and on `kind`. */
function mixed(rows, seed) {
  const { uniform, normal } = draws(seed);
  const X = { ...columns(5, rows, normal), kind: fill(rows, () => 'abc'[Math.floor(3 * uniform())]) };
  const y = fill(rows, (i) => 2 * X.x0[i] + 1.5 * X.x1[i] + (X.kind[i] === 'b' ? 2.5 : 0) + normal());
  return { ...X, x1: X.x1.map((value) => (uniform() < 0.1 ? null : value)), y };
}

describe('AutoSelector', { timeout: 60_000 }, () => {
  const table = mixed(240, 1);

  test('finds the real columns among mixed types and gaps, and says why the others went', async () => {
    const clutter = {
      row: fill(240, (i) => i + 1),
      flat: fill(240, () => 1),
      cubed: table.x0.map((value) => value ** 3),
    };
    const selection = await fit({}, { ...table, ...clutter }, 'y');
    expect(selection.selected).toEqual(['x0', 'x1', 'kind']);
    expect(selection.order[0]).toBe('x0');
    expect(Object.keys(clutter).map((name) => reasonOf(selection, name))).toEqual([
      expect.stringContaining('identifier'),
      'constant',
      expect.stringContaining('"x0"'),
    ]);
    const { selected, guessing, beatsGuessing } = selection.evidence;
    expect([selected.score > 0.6, guessing.score <= 0, beatsGuessing]).toEqual([true, true, true]);
    expect(selection.leaks).toEqual([]);
    expect(Selection.fromJSON(JSON.parse(JSON.stringify(selection)))).toStrictEqual(selection);
  });

  test('finds a pair that matters only together', async () => {
    const { uniform } = draws(2);
    const X = columns(30, 300, () => Number(uniform() < 0.5));
    const y = fill(300, (i) => X.x7[i] ^ X.x21[i] ^ Number(uniform() < 0.1));
    expect((await fit({}, X, y)).selected).toEqual(['x7', 'x21']);
  });

  test('counts `keep` within `maxFeatures`', async () => {
    expect((await fit({ maxFeatures: 2, keep: ['x4'] }, table, 'y')).selected).toEqual(['x0', 'x4']);
    expect(() => new AutoSelector({ maxFeatures: 1, keep: ['a', 'b'] })).toThrow('`maxFeatures`');
  });

  test('selects nothing from noise, and says so', async () => {
    const { normal } = draws(3);
    const { selected, notes } = await fit(
      {},
      columns(200, 60, normal),
      fill(60, (i) => i % 2),
    );
    expect(selected).toEqual([]);
    expect(notes[0]).toContain('does not beat guessing');
  });

  test('is not fooled by columns that only tell customers apart', async () => {
    const { normal } = draws(4);
    const customer = fill(200, (i) => i % 40);
    const traits = fill(40, () => fill(3, normal));
    const [X, y] = [customer.map((c) => traits[c].map((trait) => trait + 0.01 * normal())), customer.map((c) => c % 2)];
    expect((await fit({}, X, y)).evidence.beatsGuessing).toBe(true);
    expect((await fit({}, X, y, { groups: customer })).selected).toEqual([]);
  });

  test('points out a leak, also one that lies in the gaps', async () => {
    const { y: amount, ...X } = table;
    const y = amount.map((value) => value > 1);
    const { leaks, notes } = await fit({}, { ...X, closed: y.map((done, i) => (done ? X.x2[i] : null)) }, y);
    expect(leaks.map(({ feature }) => feature)).toEqual(['closed']);
    expect(notes[0]).toMatch(/"closed".*leak/);
  });

  test('keeps a rare class in the sample of a large table, and states the sample', async () => {
    const { normal } = draws(5);
    const y = fill(20_000, (i) => Number(i % 400 === 0));
    const selection = await fit(
      { maxRows: 200 },
      { noise: y.map(normal), real: y.map((rare) => 3 * rare + normal()) },
      y,
    );
    expect(selection.selected).toEqual(['real']);
    expect(selection.rows).toMatchObject({ used: 200, sampledFrom: 20_000 });
    expect(selection.notes.join()).toContain('sample of 200 rows from 20,000 rows');
  });

  test('judges forward in time, and does not take the time for a feature', async () => {
    const { evidence, selected } = await fit(
      { time: 'day' },
      { ...table, day: fill(240, (i) => new Date(2024, 0, i >> 1)) },
      'y',
    );
    expect(evidence.folds).toEqual({ count: 5, kind: 'time' });
    expect(selected).toEqual(['x0', 'x1', 'kind']);
  });

  test('without a target removes redundancy only', async () => {
    const selection = await fit(
      {},
      { ...table, double: table.x2.map((value) => 2 * value), flat: fill(240, () => 'a') },
    );
    expect(selection.dropped).toEqual(['double', 'flat']);
    expect(selection.evidence).toBeUndefined();
  });
});
