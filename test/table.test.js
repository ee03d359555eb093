import * as arrow from 'apache-arrow';
import { describe, expect, test } from 'vitest';
import { chi2, DropConstantFeatures, fRegression, Table, UnivariateFeatureSelector } from '../src/index.js';
import { expectSame } from './support/conformance.js';
import { draws, fill } from './support/tables.js';

const day = new Date('2024-03-01');
const typesOf = (data) => Table.from(data).columns.map(({ name, type }) => `${name} ${type}`);
const withoutConstants = async (data) => new DropConstantFeatures().fitTransform(data);

describe('JavaScript values', () => {
  test('keep their kind, with every spelling of a gap', () => {
    const data = {
      n: [1n, undefined],
      b: [null, true],
      t: [day, null],
      s: [Number.NaN, 'a'],
      u: Uint8Array.of(1, 2),
      big: BigInt64Array.of(3n, 4n),
    };
    expect(Table.from(data).toRecords()).toEqual([
      { n: 1, b: null, t: day, s: null, u: 1, big: 3 },
      { n: null, b: true, t: null, s: 'a', u: 2, big: 4 },
    ]);
  });

  test('a Float64Array is used in place', () => {
    const values = Float64Array.of(1, 2);
    expect(Table.from({ values }).column('values').values).toBe(values);
  });

  test('records may lack keys, or have them in another order', () => {
    const rows = [{ a: 1, b: 'x' }, { b: 'y', a: 2 }, { constructor: 3 }];
    expect(Table.from(rows).toRecords()).toEqual([
      { a: 1, b: 'x', constructor: null },
      { a: 2, b: 'y', constructor: null },
      { a: null, b: null, constructor: 3 },
    ]);
  });

  test.each([
    ['unequal lengths', { a: [1, 2], short: [1] }, /"a" has 2 rows and "short" has 1 row/],
    ['mixed kinds', [{ a: 1 }, { a: 'n/a' }], /"a" holds numbers, but "n\/a" at index 1/],
    ['objects', { a: [{}] }, /"a" holds something at index 0/],
    ['ragged rows', [[1, 2], [3]], /row at index 1/],
    ['ragged lists', { v: [[1, 2], [3]] }, /"v" holds lists of 2 values, but not at index 1/],
    ['repeated names', { v: [[1]], 'v[0]': [1] }, /Two columns are named "v\[0\]"/],
    ['a promise', Promise.resolve(), /Await/],
  ])('%s are refused by name', (_, data, message) => {
    expect(() => Table.from(data)).toThrow(message);
  });
});

describe('transform gives the container that came in', () => {
  test.each([
    [{ a: [1, 2], flat: [0, 0] }, { a: [1, 2] }],
    [
      [
        { a: 'x', flat: 0 },
        { a: 'y', flat: 0 },
      ],
      [{ a: 'x' }, { a: 'y' }],
    ],
    [
      [
        [0, 1n],
        [0, 2n],
      ],
      [[1n], [2n]],
    ],
    [
      [{ v: [0, 1] }, { v: [0, 2] }],
      [{ 'v[1]': 1 }, { 'v[1]': 2 }],
    ],
    [JSON.parse('{"__proto__": [1, 2]}'), JSON.parse('{"__proto__": [1, 2]}')],
  ])('%o', async (data, kept) => {
    expect(Object.entries(await withoutConstants(data))).toEqual(Object.entries(kept));
  });

  test('a missing selected column is named, and a dropped one need not be there', async () => {
    const selection = await new DropConstantFeatures().fit({ age: [1, 2], flat: [0, 0] });
    expect(selection.transform([{ age: 3 }])).toEqual([{ age: 3 }]);
    expect(() => selection.transform([{ Age: 3 }])).toThrow('no column "age". Did you mean "Age"?');
  });
});

describe('Arrow', () => {
  const vector = arrow.vectorFromArray;
  const list = (type) => new arrow.List(new arrow.Field('item', type, true));

  test('chunks, slices and nulls are read as their values', () => {
    const part = (n, s) =>
      new arrow.Table({ n: vector(n, new arrow.Int64()), s: vector(s, new arrow.Utf8()), d: vector(s) });
    const table = part([0n, 1n, null], ['x', 'a', null])
      .slice(1)
      .concat(part([3n], ['b']));
    expect(Table.from(table).toRecords()).toEqual([
      { n: 1, s: 'a', d: 'a' },
      { n: null, s: null, d: null },
      { n: 3, s: 'b', d: 'b' },
    ]);
  });

  test.each([
    [new arrow.TimestampSecond(), -86_401n, '1969-12-30T23:59:59Z'],
    [new arrow.TimestampMillisecond(), 1_709_251_200_123n, '2024-03-01T00:00:00.123Z'],
    [new arrow.TimestampMicrosecond(), 1_709_251_200_123_999n, '2024-03-01T00:00:00.123Z'],
    [new arrow.TimestampNanosecond(), 1_709_251_200_001_000_000n, '2024-03-01T00:00:00.001Z'],
    [new arrow.DateMillisecond(), 1_709_251_200_000n, '2024-03-01'],
  ])('a slice of %s and of booleans is read from its own start', (type, ticks, text) => {
    const data = BigInt64Array.from(fill(12, (i) => (i === 11 ? ticks : 0n)));
    const t = arrow.makeVector(arrow.makeData({ type, data, nullBitmap: Uint8Array.of(255, 0b1011) }));
    const table = new arrow.Table({ t, b: vector(fill(12, (i) => (i === 9 ? null : i === 10))) });
    expect(Table.from(table.slice(9)).toRecords()).toEqual([
      { t: new Date(0), b: null },
      { t: null, b: true },
      { t: new Date(text), b: false },
    ]);
  });

  test('a column without values keeps its type', () => {
    const table = new arrow.Table({
      n: vector([1n]),
      s: vector([null], new arrow.Utf8()),
      b: vector([null], new arrow.Bool()),
    });
    for (const part of [table, table.slice(1)]) expect(typesOf(part)).toEqual(['n number', 's category', 'b boolean']);
  });

  test('dates, booleans, half floats and decimals keep their meaning', () => {
    const cents = arrow.makeVector(
      arrow.makeData({
        type: new arrow.Decimal(2, 9, 128),
        length: 1,
        data: new Uint32Array(Int32Array.of(-150, -1, -1, -1).buffer),
      }),
    );
    const table = new arrow.Table({
      t: vector([day], new arrow.DateDay()),
      b: vector([true]),
      h: vector([1.5], new arrow.Float16()),
      cents,
    });
    expect(Table.from(table).toRecords()).toEqual([{ t: day, b: true, h: 1.5, cents: -1.5 }]);
  });

  test('a list column is spread, and transform gives its chosen elements', async () => {
    const table = new arrow.Table({
      v: vector(
        [
          [7, 1],
          [7, null],
          [7, 3],
        ],
        list(new arrow.Int32()),
      ),
    });
    expect(typesOf(table)).toEqual(['v[0] number', 'v[1] number']);
    expect([...(await withoutConstants(table)).getChild('v[1]')]).toEqual([1, null, 3]);
  });
});

test("Spark's dense and sparse vectors are spread alike", () => {
  const v = [
    { type: 1, size: null, indices: null, values: [1, 2] },
    { type: 0, size: 2, indices: [1], values: [5] },
    null,
  ];
  expect(Table.from({ v }).toRecords().map(Object.values)).toEqual([
    [1, 2],
    [0, 5],
    [null, null],
  ]);
});

describe('sparse matrices', () => {
  const csr = { format: 'csr', shape: [3, 3], data: [1, 2, 3, 4], indices: [2, 0, 2, 2], indptr: [0, 2, 2, 4] };

  test('entries may be unsorted or repeated', async () => {
    expect(Table.from(csr).toRecords().map(Object.values)).toEqual([
      [2, 0, 1],
      [0, 0, 0],
      [0, 0, 7],
    ]);
    const kept = await withoutConstants(csr);
    expect(kept).toMatchObject({ format: 'csr', shape: [3, 2], names: ['x0', 'x2'] });
    expect(Table.from(kept).values('x2')).toEqual([1, 0, 7]);
  });

  test('gaps, weights and rows without a target count as they do in a dense table', async () => {
    const { uniform, normal } = draws(3);
    const indices = fill(6, (j) => fill(200, (i) => i).filter(() => uniform() < (j + 0.2) / 5));
    const data = indices.flatMap((rows, j) => rows.map(() => (uniform() < 0.1 ? Number.NaN : j % 2 || normal())));
    const csc = {
      format: 'csc',
      shape: [200, 6],
      data,
      indices: indices.flat(),
      indptr: fill(7, (j) => indices.slice(0, j).flat().length),
    };
    const [y, weights] = [fill(200, (i) => (i % 9 ? 1e9 + normal() : null)), fill(200, (i) => i % 3)];
    const classes = y.map((value) => value && Number(value > 1e9));
    const univariate = async (X, ...rest) => {
      const { features, decisions } = await new UnivariateFeatureSelector().fit(X, ...rest);
      return { features, scores: decisions.map(({ score }) => score) };
    };
    for (const [method, target] of [
      [fRegression, y],
      [univariate, y],
      [chi2, classes],
      [univariate, classes],
    ]) {
      expectSame(await method(csc, target, { weights }), await method(Table.from(csc), target, { weights }));
    }
  });

  test.each([
    [{ indices: [3, 0, 2, 2] }, /indices\[0\] is 3/],
    [{ indptr: [0, 3, 2, 4] }, /indptr falls/],
    [{ format: 'coo' }, /format must be/],
    [{ shape: [1e5, 1e5], indptr: new Int32Array(1e5 + 1).fill(4, 1) }, /past the limit/],
  ])('a malformed or oversized one is refused: %#', (change, message) => {
    expect(() => Table.from({ ...csr, ...change })).toThrow(message);
  });
});
