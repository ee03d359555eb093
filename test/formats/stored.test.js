import { readFileSync } from 'node:fs';
import { parquetMetadata } from 'hyparquet';
import { expect, test } from 'vitest';
import { copyBytes } from '../../src/formats/index.js';
import { read } from './reading.js';

const fixture = (name) => readFileSync(`test/formats/fixtures/${name}`);

const TYPES = {
  i8: ['number', 1, null, -3],
  big: ['category', '9007199254740993', '1', null],
  i64: ['number', 5, null, 7],
  f32: ['number', 1.5, null, null],
  dec: ['number', 1.1, null, -3.25],
  d: ['time', '2024-01-02T00:00:00.000Z', null, '1960-01-01T00:00:00.000Z'],
  ts: ['time', '2024-01-02T03:04:05.000Z', null, '2020-01-01T00:00:00.000Z'],
  b: ['boolean', true, null, false],
  s: ['category', '00501', 'NA', null],
  dict: ['category', 'x', 'y', null],
  'l[0]': ['number', 1, null, 3],
  'l[1]': ['number', 2, null, null],
  'v[0]': ['number', 1, 0, 0],
  'v[1]': ['number', 2, 9, 0],
};

test.each(['types.parquet', 'types.arrow'])('%s gives the values that pyarrow wrote', async (name) => {
  expect(await read(fixture(name))).toEqual(TYPES);
  expect((await read(fixture(name), { types: ['i64=category'] })).i64).toEqual(['category', '5', null, '7']);
  await expect(read(fixture(name).subarray(0, 900))).rejects.toMatchObject({ code: 'FILE_ERROR' });
  await expect(read(fixture(name), { maxCells: 10 })).rejects.toMatchObject({ code: 'LIMIT_EXCEEDED' });
});

test.each(
  ['snappy', 'gzip', 'brotli', 'zstd', 'lz4'].map((codec) => `${codec}.parquet`).concat('zstd.arrow', 'lz4.arrow'),
)('%s is decompressed', async (name) => {
  const written = Array.from({ length: 10_000 }, (_, i) => (i % 7 === 0 ? null : (i % 50) / 4));
  expect(await read(fixture(name))).toEqual({ n: ['number', ...written] });
});

test.each(['parquet', 'arrow'].flatMap((from) => ['parquet', 'arrow', 'csv', 'jsonl'].map((to) => [from, to])))(
  'a copy from %s to %s keeps the cells, list elements included',
  async (from, outFormat) => {
    const names = ['v[1]', 'big', 'dec', 'ts', 'l[0]', 'dict', 'b'];
    const copy = await copyBytes(fixture(`types.${from}`), names, { outFormat });
    expect(Object.entries(await read(copy, { format: outFormat }))).toEqual(names.map((name) => [name, TYPES[name]]));
  },
);

test('a copy from Parquet to Parquet keeps the column types', async () => {
  const names = ['big', 'f32', 'dec', 'd', 'ts'];
  const schemaOf = async (blob) =>
    parquetMetadata(await blob.arrayBuffer()).schema.filter(({ name }) => names.includes(name));
  const original = new Blob([fixture('types.parquet')]);
  expect(await schemaOf(await copyBytes(original, names, { outFormat: 'parquet' }))).toEqual(await schemaOf(original));
});

test('a workbook is read past its cover sheet, margin and title', async () => {
  const expected = {
    city: ['category', 'Zürich', 'Oslo', 'Rome'],
    income: ['number', 1234.5, null, -2],
    opened: ['time', '2024-01-13T00:00:00.000Z', '2024-03-04T05:06:07.000Z', null],
    zip: ['category', '00501', '12345', '01002'],
  };
  for (const sheet of [undefined, 2, 2024]) expect(await read(fixture('book.xlsx'), { sheet })).toEqual(expected);
  await expect(read(fixture('book.xlsx'), { sheet: 'Loans' })).rejects.toThrow(/has "Cover", "2024"/);
});
