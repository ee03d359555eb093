// What a source must do on every engine.
import { afterAll, describe, expect, test } from 'vitest';
import {
  DropConstantFeatures,
  fClassif,
  reliefF,
  SmartCorrelatedSelection,
  UnivariateFeatureSelector,
} from '../../src/index.js';
import { describeConformance, expectSame } from '../support/conformance.js';
import { factorTable, fill } from '../support/tables.js';
import { testAgreement } from './agreement.js';
import { newPath, parquetOf, parquetOfQuery, runSql } from './files.js';

export const AWKWARD_NAMES = [
  'a"b',
  "it's",
  'a`b',
  'a.b',
  `\${x}`,
  `\${env:HOME}`,
  'a\\',
  '--',
  'c1',
  'w',
  '名 前',
  '__proto__',
];

export const valuesOf = async (source) =>
  (await source.summarize({}, {}).rows(source.fields.map(({ name }) => name))).table.toRecords();

/**
 * `openFile` opens a Parquet file. `rowsOf(selection, path)` runs the selection's SQL on one and gives records.
 * `written(path)` is the pattern of the Parquet files that writing to `path` makes.
 */
export function testEngine(title, { openFile, rowsOf, written }) {
  const opened = [];
  const file = async (path) => opened[opened.push(await openFile(await path)) - 1];
  const byContent = new Map();
  function open(columns) {
    const key = JSON.stringify(columns);
    if (!byContent.has(key)) byContent.set(key, file(parquetOf(columns)));
    return byContent.get(key);
  }
  afterAll(() => Promise.all(opened.map((source) => source.close())));

  describeConformance(title, { open });
  testAgreement(async (columns) => openFile(await parquetOf(columns)));

  describe(title, () => {
    const TYPED = `SELECT 1.10::DECIMAL(9, 2) AS price, 9007199254740993 AS big, 0.5::FLOAT AS half, true AS flag,
      DATE '1969-07-20' AS day, TIMESTAMP '2024-03-31 02:30:00.25' AS local, TIMESTAMPTZ '2024-06-01 12:00:00+02' AS zoned,
      '00501' AS zip`;

    test('reads decimals, booleans and times, in UTC', async () => {
      expect(await valuesOf(await file(parquetOfQuery(TYPED)))).toEqual([
        {
          ...{ price: 1.1, big: 2 ** 53, half: 0.5, flag: true, zip: '00501' },
          day: new Date('1969-07-20T00:00:00Z'),
          local: new Date('2024-03-31T02:30:00.250Z'),
          zoned: new Date('2024-06-01T10:00:00Z'),
        },
      ]);
    });

    test('writes cells and types as they came', async () => {
      const [path, out] = [await parquetOfQuery(TYPED), newPath('kept.parquet')];
      await (await file(path)).select(['zip', 'price', 'big', 'day']).write(out);
      const read = (from) =>
        runSql(`SELECT zip, price, big, day, typeof(COLUMNS('zip|price|big|day')) AS t FROM '${from}'`);
      expect((await read(written(out))).rows[0].slice(0, 4)).toEqual([
        '00501',
        '1.10',
        '9007199254740993',
        '1969-07-20',
      ]);
      expect((await read(written(out))).rows[0].slice(4).sort()).toEqual((await read(path)).rows[0].slice(4).sort());
    });

    test('spreads lists and Spark vectors, and selects their elements in SQL', async () => {
      const path = await parquetOfQuery(`FROM (VALUES
        ([1.5, 2]::DOUBLE[], {type: 1::TINYINT, size: NULL::INT, indices: NULL::INT[], values: [3, 4]::DOUBLE[]}),
        ([5, NULL], {type: 0::TINYINT, size: 2, indices: [1], values: [6]}),
        (NULL, NULL)) AS t(list, vector)`);
      const source = await file(path);
      const expected = [
        { 'list[0]': 1.5, 'list[1]': 2, 'vector[0]': 3, 'vector[1]': 4 },
        { 'list[0]': 5, 'list[1]': null, 'vector[0]': 0, 'vector[1]': 6 },
        { 'list[0]': null, 'list[1]': null, 'vector[0]': null, 'vector[1]': null },
      ];
      expect(await valuesOf(source)).toEqual(expected);
      const selection = await new DropConstantFeatures({ keep: Object.keys(expected[0]) }).fit(source);
      expect(await rowsOf(selection, path)).toEqual(expected);
    });

    test('refuses lists of unequal length by name', async () => {
      await expect(file(parquetOfQuery('FROM (VALUES ([1]), ([1, 2])) AS t(ragged)'))).rejects.toThrow(
        /"ragged".*equally long/,
      );
    });

    test('keeps names and values as text in summaries, written files and toSQL', async () => {
      const y = fill(12, (row) => AWKWARD_NAMES[row % 2 ? 4 : 1]);
      const X = Object.fromEntries(
        AWKWARD_NAMES.map((name, j) => [name, fill(12, (row) => ((row + 1) * (j + 2)) % 17)]),
      );
      const path = await parquetOf({ ...X, y });
      const source = await file(path);
      expectSame(await fClassif(source, 'y'), await fClassif(X, y));

      const selection = await new UnivariateFeatureSelector().fit(source, 'y');
      const expected = fill(12, (row) => Object.fromEntries(AWKWARD_NAMES.map((name) => [name, X[name][row]])));
      expect(await rowsOf(selection, path)).toEqual(expected);
      const out = newPath(`it's \${x}.parquet`);
      await selection.transform(source).write(out);
      expect(await runSql(`FROM '${written(out).replace("'", "''")}'`)).toEqual({
        names: AWKWARD_NAMES,
        rows: expected.map(Object.values),
      });
    });

    test.each(['pearson', 'spearman', 'kendall'])(
      'groups by %s across several statements as memory does',
      async (method) => {
        const X = { ...factorTable(80, 60, 2), c7: fill(80, (row) => (row % 5 ? row : null)) };
        const selector = new SmartCorrelatedSelection({ method, selectionMethod: 'variance' });
        expectSame(await selector.fit(await open(X)), await selector.fit(X));
      },
    );

    test('asks for a sample past the limit on rows in memory, and records it', async () => {
      const source = await file(
        parquetOfQuery('SELECT i % 2 AS y, list_resize([i % 7], 60, 1) AS x FROM range(900000) t(i)'),
      );
      await expect(reliefF(source, 'y')).rejects.toMatchObject({
        code: 'LIMIT_EXCEEDED',
        message: expect.stringMatching(/`sample`/),
      });
      const selection = await new UnivariateFeatureSelector({ sample: 100, variables: ['x[0]'] }).fit(source, 'y');
      expect(selection.rows).toEqual({ used: 100, leftOut: 0, sampledFrom: 900_000 });
    });

    test('refuses work once it is closed, and can be closed twice', async () => {
      const source = await file(parquetOf({ x: [1, 2, 3], y: [0, 1, 0] }));
      await source.close();
      await expect(fClassif(source, 'y')).rejects.toMatchObject({
        code: 'ENGINE_ERROR',
        message: expect.stringMatching(/closed/),
      });
    });
  });
}
