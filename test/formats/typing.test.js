import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { readBytes } from '../../src/formats/index.js';
import { read, readColumn } from './reading.js';

const SEEDED = { seed: 4, numRuns: 60 };
const integers = (count) => Array.from({ length: count }, (_, i) => i % 97);

test.each([
  ['2024-02-29', '2024-02-29T00:00:00.000Z'],
  ['0050-12-31 23:59', '0050-12-31T23:59:00.000Z'],
  ['1900-02-29', null],
  ['2023-04-31', null],
  ['2023-13-01', null],
  ['2023-01-00', null],
])('%s as a time is %s', async (text, expected) => {
  expect(await readColumn([text], { types: { x: 'time' } })).toEqual(['time', expected]);
});

test('a late fraction is kept, and a late word is named with its row', async () => {
  expect((await readColumn([...integers(49_999), 2.6])).at(-1)).toBe(2.6);
  await expect(readColumn([...integers(49_999), 'lost'])).rejects.toThrow(
    /"x" .*"lost" in row 50000 \(line 50001\).*`na`.*`types`/,
  );
});

test.each([
  [['1,234', '5,678'], /"1,234" in row 1 .*`decimal`/, { decimal: 'comma' }, ['number', 1.234, 5.678]],
  [['03/04/05'], /"03\/04\/05" in row 1 .*`dateOrder`/, { dateOrder: 'mdy' }, ['time', '2005-03-04T00:00:00.000Z']],
  [['1', '2', 'lost'], /"lost" in row 3/, { na: ['lost'] }, ['number', 1, 2, null]],
  [['1.0', '2', 'lost'], /"lost" in row 3/, { types: ['x=category'] }, ['category', '1.0', '2', 'lost']],
  [['1', '2', 'lost'], /"lost" in row 3/, { types: { x: 'number' } }, ['number', 1, 2, null]],
  [['Yes', 'no', 'yes'], /"yes" in row 3 .*`labelCase`/, { labelCase: 'merge' }, ['category', 'yes', 'no', 'yes']],
  [['$1', '€2'], /units differ/, { types: ['x=number'] }, ['number', 1, 2]],
])('%j is ambiguous until an option settles it', async (cells, message, options, expected) => {
  await expect(readColumn(cells)).rejects.toThrow(message);
  expect(await readColumn(cells, options)).toEqual(expected);
});

test.each([
  [['501', '00501']],
  [['9007199254740993', '9007199254740992']],
  [['US', 'NA', 'DE']],
  [['1.2.10', '1.3.11']],
  [['2', '3', '5more', '5more', '4', '5more']],
])('%j are labels, as they were written', async (cells) => {
  expect(await readColumn(cells)).toEqual(['category', ...cells]);
});

test('a placeholder among numbers is a gap with a note, and `na` takes a sentinel', async () => {
  const notes = [];
  expect(await readColumn(['1', '-', '-999.0'], { na: ['-999'], onNote: (note) => notes.push(note) })).toEqual([
    'number',
    1,
    null,
    null,
  ]);
  expect(notes).toEqual([expect.stringMatching(/"-" in row 2/)]);
});

test('recorded fields read new data with the same types and spellings', async () => {
  const { columns: fields } = await readBytes(new Blob(['zip;n;day\n00501;1,5;13/01/2024\n']));
  expect(await read('zip;n;day\n12345;1.234;03/04/2024\n', { fields })).toEqual({
    zip: ['category', '12345'],
    n: ['number', 1234],
    day: ['time', '2024-04-03T00:00:00.000Z'],
  });
});

test("every decimal is read as JavaScript's Number reads it", async () => {
  const double = fc.double({ noNaN: true, min: -1e120, max: 1e120 });
  const spelt = fc.oneof(
    fc.tuple(double, fc.integer({ min: 0, max: 20 })).map(([x, digits]) => x.toExponential(digits)),
    fc
      .tuple(fc.bigInt(1n, 10n ** 19n), fc.integer({ min: -110, max: 90 }))
      .map(([digits, power]) => `${digits}e${power}`),
    fc.stringMatching(/^-?(0|[1-9][0-9]{0,9})\.0{0,6}[0-9]{1,18}$/),
    fc.constantFrom('9007199254740993.0', '9007199254740995.0', '0.50000000000000000', '1e23'),
  );
  const cells = ['0.5', ...(await fc.sample(spelt, { seed: 4, numRuns: 20_000 }))];
  expect(await readColumn(cells)).toEqual(['number', ...cells.map(Number)]);
}, 30_000);

test("a column's type and values do not depend on the order of rows, or on blank lines between them", async () => {
  const pools = [
    ['1', '-2.5', '1e3', '+4', ' 7 ', 'NA', ''],
    ['007', '12', '?'],
    ['TRUE', 'false', ''],
    ['2024-01-02', '5 Jan 2020', 'null'],
    ['a', 'b c', '1', '2.50', 'd', 'e', ''],
  ];
  const cells = fc.constantFrom(...pools).chain((pool) => fc.array(fc.constantFrom(...pool), { minLength: 1 }));
  const outcome = (rows, end) =>
    read(['id,x', ...rows].join(end)).then(
      ({ x }) => x,
      ({ code }) => [code],
    );
  const property = fc.property(cells, async (column) => {
    const rows = column.map((cell, i) => `r${i},${cell}`);
    const [type, ...values] = await outcome(rows.toReversed(), '\n\n');
    expect(await outcome(rows, '\n')).toEqual([type, ...values.toReversed()]);
  });
  await fc.assert(property, SEEDED);
});

test('quoted line ends and stray quotes survive the cuts between blocks, on any number of threads', async () => {
  const labels = ['two\nlines, quoted', '5" pipe', 'say "so"\n', 'plain'];
  const spelt = ['"two\nlines, quoted"', '5" pipe', '"say ""so""\n"', 'plain'];
  const rows = Array.from({ length: 150_000 }, (_, i) => `${i},${spelt[i % 4]},1.500000000\n`);
  for (const threads of [1, 2]) {
    const { n, label } = await read(`n,label,z\n${rows.join('')}`, { threads });
    expect(n).toHaveLength(rows.length + 1);
    expect(n.slice(1).every((value, i) => value === i && label[i + 1] === labels[i % 4].trim())).toBe(true);
  }
}, 60_000);
