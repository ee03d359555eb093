// What every scorer and selector must do, on any engine. It finds them among the package's exports.
import { describe, expect, test } from 'vitest';
import * as featsift from '../../src/index.js';
import { draws, fill, mapColumns } from './tables.js';

const { FeatsiftError, Selection } = featsift;

/** These put rows into folds or bootstrap samples, so the order of the rows matters to them. */
const DRAWS_ROWS = new Set(['AutoSelector', 'Boruta', 'RecursiveFeatureElimination', 'AUCStepwiseLogit']);

export const methods = Object.values(featsift)
  .filter((value) => ['scorer', 'selector'].includes(value?.definition?.kind))
  .map((method) => {
    const { name, kind } = method.definition;
    const accepts = kind === 'scorer' ? method.definition.accepts : new method().accepts;
    const call = (X, y, context) => (kind === 'scorer' ? method(X, y, context) : new method().fit(X, y, context));
    return { name, kind, method, accepts, call, drawsRows: DRAWS_ROWS.has(name) };
  });

const ROWS = 90;

/** A small table of every kind of column. Its target `y` holds 0 and 1, which suits classes and numbers alike. */
export function mixedTable() {
  const { uniform, normal } = draws(7);
  const y = fill(ROWS, () => Number(uniform() < 0.45));
  const strong = y.map((label) => 10 + 2.5 * label + normal());
  return {
    strong,
    twin: strong.map((value) => 3 * value + 0.4 * normal()),
    noise: fill(ROWS, () => 10 + normal()),
    gappy: y.map((label) => (uniform() < 0.2 ? null : 10 + label + normal())),
    steps: y.map((label) => Math.floor(3 * uniform()) + label),
    flag: y.map((label) => uniform() < 0.3 + 0.3 * label),
    colour: y.map((label) =>
      uniform() < 0.1 ? null : ['red', 'green', 'blue'][Math.floor(2 * uniform() + label * uniform())],
    ),
    id: fill(ROWS, (i) => `row ${i}`),
    y,
  };
}

/** The part of a result that must not depend on the way in. */
function essence(result) {
  if (!result.selected) return { features: result.features, scores: result.scores, logPValues: result.logPValues };
  const { features, selected, order, scorePath, groups } = result;
  return { features, selected, order, scorePath, groups };
}

/** Matches `expected` with its numbers to about eight digits. */
export function closeTo(expected) {
  if (Array.isArray(expected)) return expected.map(closeTo);
  if (Number.isFinite(expected)) return expect.closeTo(expected, 8 - Math.ceil(Math.log10(1 + Math.abs(expected))));
  return expected && typeof expected === 'object' ? mapColumns(expected, closeTo) : expected;
}

export const expectSame = (result, expected) => expect(essence(result)).toEqual(closeTo(essence(expected)));

function expectSound(result, names) {
  const listed = result.selected
    ? result.features
    : [...result.features, ...result.skipped.map(({ feature }) => feature)];
  expect(listed.toSorted()).toEqual(names.toSorted());
  expect(JSON.stringify(result)).not.toContain('NaN');
  for (const score of result.scores ?? []) expect(score).not.toBeNaN();
  for (const { reason } of result.decisions ?? []) expect(reason).toMatch(/\w/);
}

/** `open` turns a record of columns into whatever the engine takes as `X`. `only` narrows the methods by name. */
export function describeConformance(title, { open = async (columns) => columns, only } = {}) {
  const chosen = methods.filter(({ name }) => only?.includes(name) ?? true);
  describe.each(chosen)(`${title}: $name`, ({ kind, call, drawsRows }) => {
    const table = mixedTable();
    const { y, strong } = table;
    const run = async (columns, context) => call(await open(columns), 'y', context);

    test('gives what it gives in memory on one thread, and leaves its input alone', async () => {
      const before = structuredClone(table);
      const result = await run(table);
      expectSame(result, await call(table, 'y', { threads: 1 }));
      expectSound(result, Object.keys(table).slice(0, -1));
      expect(table).toEqual(before);
      if (kind === 'selector') expect(Selection.fromJSON(JSON.parse(JSON.stringify(result)))).toStrictEqual(result);
    });

    test.skipIf(drawsRows)('does not depend on the order of the rows', async () => {
      expectSame(await run(mapColumns(table, (column) => column.toReversed())), await call(table, 'y'));
    });

    test.skipIf(drawsRows)('takes a whole weight as repeated rows, or refuses weights', async () => {
      const { id, ...rest } = table;
      const w = y.map((_, i) => (i * 7) % 4);
      const weighted = await run({ ...rest, w }, { weights: 'w' }).catch((error) => error);
      const repeated = mapColumns(rest, (column) => column.flatMap((value, i) => fill(w[i], () => value)));
      if (weighted instanceof Error)
        expect(weighted).toMatchObject({ code: 'INVALID_OPTION', message: expect.stringContaining('weights') });
      else expectSame(weighted, await call(repeated, 'y'));
    });

    test('takes constant, empty and infinite columns', async () => {
      const odd = { flat: y.map(() => 0.1), empty: y.map(() => Number.NaN), strong, spiked: strong.with(3, Infinity) };
      const result = await run({ ...odd, y });
      expectSound(result, Object.keys(odd));
      expectSame(result, await call({ ...odd, spiked: strong.with(3, null), y }, 'y'));
    });

    test('takes one column, under any name', async () => {
      const name = `a "b".\`c\` \${d}`;
      expect((await run({ [name]: strong, y })).features).toEqual([name]);
    });

    test('takes a table without features', async () => {
      expect((await run({ y })).features).toEqual([]);
    });

    test('refuses an unknown target by name', async () => {
      const error = await call(await open(table), 'Y2').catch((thrown) => thrown);
      expect(error).toBeInstanceOf(FeatsiftError);
      expect(error.message).toContain('"Y2"');
    });

    test('stops when it is aborted', async () => {
      const reason = new Error('enough');
      await expect(run(table, { signal: AbortSignal.abort(reason) })).rejects.toBe(reason);
    });
  });
}
