import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { read } from './reading.js';

const ROWS = [
  ['city', 'income', 'rate', 'opened', 'late'],
  ['Zürich', '1234.5', '0.125', '2024-01-13', 'true'],
  ['São Paulo', '', '0.5', '2023-12-02', 'false'],
  ['', '-1000000', '0.07', '2024-02-29', 'true'],
  ['Oslo', '12.25', '1', '', 'false'],
];
const EXPECTED = {
  city: ['category', 'Zürich', 'São Paulo', null, 'Oslo'],
  income: ['number', 1234.5, null, -1000000, 12.25],
  rate: ['number', 0.125, 0.5, 0.07, 1],
  opened: ['time', '2024-01-13T00:00:00.000Z', '2023-12-02T00:00:00.000Z', '2024-02-29T00:00:00.000Z', null],
  late: ['boolean', true, false, true, false],
};
const text = (rows, delimiter = ',', end = '\n') => rows.map((row) => row.join(delimiter) + end).join('');
const each = (change) => ROWS.map((row) => row.map(change));
const withColumn = (j, cells) => ROWS.map((row, i) => (i === 0 ? row : row.with(j, `"${cells[i - 1]}"`)));
const CLEAN = text(ROWS);
const RECORDS = [0, 1, 2, 3].map((i) =>
  Object.fromEntries(Object.entries(EXPECTED).map(([name, cells]) => [name, cells[i + 1]])),
);
const COLUMNS = Object.fromEntries(Object.entries(EXPECTED).map(([name, cells]) => [name, cells.slice(1)]));

test.each([
  ['nothing unusual', CLEAN],
  [
    'semicolons and decimal commas',
    text(
      each((cell) => cell.replace('.', ',')),
      ';',
    ),
  ],
  ['tabs', text(ROWS, '\t')],
  ['bars', text(ROWS, '|')],
  ['a sep= line', `sep=;\n${text(ROWS, ';')}`],
  ['CRLF', text(ROWS, ',', '\r\n')],
  ['CR', text(ROWS, ',', '\r')],
  ['mixed line ends and none at the end', CLEAN.replace('true\n', 'true\r\n').trimEnd()],
  ['a byte-order mark', `\ufeff${CLEAN}`],
  ['UTF-16', Buffer.from(`\ufeff${CLEAN}`, 'utf16le')],
  ['big-endian UTF-16', Buffer.from(`\ufeff${CLEAN}`, 'utf16le').swap16()],
  ['windows-1252', Buffer.from(CLEAN, 'latin1'), { encoding: 'windows-1252' }],
  [
    'quoted fields',
    text(
      each((cell) => `"${cell}"`),
      ',',
      '\r\n',
    ),
  ],
  ['padded cells', text(each((cell) => `  ${cell} `))],
  ['empty rows', `\n${text(ROWS, ',', '\n\n,,,,\n')}`],
  ['a title', `Loan book\nExported: 2024-03-01,by finance\n\n${CLEAN}`],
  ['a title padded with delimiters', `Loan book,,,,\n${CLEAN}`],
  ['a row of units', text(ROWS.toSpliced(1, 0, ['', 'EUR', '[-]', '', '']))],
  ["pandas' index", text(ROWS.map((row, i) => [i ? i - 1 : '', ...row]))],
  ["R's row names", text(ROWS.map((row, i) => (i ? [`"${i}"`, ...row] : row)))],
  ['a delimiter at the end of each line', text(ROWS, ',', ',\n')],
  ['a footer', `${CLEAN}Total,5,6,,\nSource: bank\n`, { footerRows: 2 }],
  ...['NA', 'n/a', '#N/A', 'NaN', 'NULL', '?'].map((gap) => [`${gap} for a gap`, text(each((cell) => cell || gap))]),
  ['thousands separators', text(withColumn(1, ['1,234.5', '', '-1,000,000', '12.25']))],
  ['spaces between thousands', text(withColumn(1, ['1\u202f234,5', '', '−1 000 000', '12,25']))],
  ['currency signs and accounting negatives', text(withColumn(1, ['$1,234.50', '', '($1,000,000)', '$ 12.25']))],
  ['euros', text(withColumn(1, ['1.234,50 €', '', '-1.000.000 €', '12,25 €']))],
  ['percent signs', text(withColumn(2, ['12.5%', '50%', '7 %', '100%']))],
  ['day-first dates', text(withColumn(3, ['13/01/2024', '2/12/2023', '29/02/2024', '']))],
  ['month-first dates', text(withColumn(3, ['1/13/24', '12/2/23', '2/29/24 12:00 AM', '']))],
  ['dotted dates', text(withColumn(3, ['13.01.2024', '02.12.2023', '29.02.2024', '']))],
  ['named months', text(withColumn(3, ['13-Jan-24', 'December 2, 2023', 'Thu, 29 Feb 2024 00:00:00 GMT', '']))],
  [
    'time zones',
    text(withColumn(3, ['2024-01-13T01:00+01:00', '2023-12-01 18:30:00-0530', '2024-02-29T00:00:00Z', ''])),
  ],
  ['gzip and an upper-case extension', gzipSync(text(ROWS, '\t')), {}, 'TABLE.TSV.GZ'],
  ['JSON records', JSON.stringify(RECORDS), {}, 'table.json'],
  ['JSON columns', JSON.stringify(COLUMNS), {}, 'table.json'],
  ['JSON in a wrapper', JSON.stringify({ count: 4, data: RECORDS }), {}, 'table.json'],
  ['JSON Lines and no extension', RECORDS.map((record) => JSON.stringify(record)).join('\r\n'), {}, 'table'],
])("a file with %s gives the clean file's table", async (_, content, options = {}, name = undefined) => {
  expect(await read(content, options, name)).toEqual(EXPECTED);
});

test.each([
  ['a short row', 'a,b,c\n1,2,3\n4,5\n6,7,8\n', /2 cells in row 2 \(line 3\).*`padRows`/],
  ['a long row', 'a,b\n1,2\n\n3,4,5\n6,7\n', /3 cells in row 2 \(line 4\)/],
  ['an unclosed quote', 'a,b\n1,x\n2,"y\n3,z\n', /quote in row 2 \(line 3\) is never closed/],
  ['repeated names', 'a,b,a\n1,2,3\n', /Columns 1 and 3 are both named "a"/],
  ['no header', '5.1,3.5,setosa\n4.9,3,setosa\n', /Line 1 .* `header` false/],
  ['a labelled total', 'a,b\nx,1\ny,2\nz,4\nTotal,7\n', /row 4 \(line 5\).*"Total".*`footerRows`/],
  ['an unlabelled total', 'a,b\nu,1\nv,2\nw,3\nx,4\ny,5\nz,6\n,21\n', /column "b" it is the sum.*`footerRows`/],
  ['an old code page', Buffer.from('a,b\n1,x\n2,café\n', 'latin1'), /Line 3 .*`encoding` windows-1252/],
  ['a cut gzip stream', gzipSync(CLEAN).subarray(0, 40), /cut short/],
  ['nothing in it', '', /is empty/],
])('a file with %s is refused with the place and the remedy', async (_, content, message) => {
  await expect(read(content)).rejects.toThrow(message);
});

test('`header` and `padRows` settle a file without names or with short rows', async () => {
  expect(await read('1,a\n2\n3,b\n', { header: false, padRows: true })).toEqual({
    x0: ['number', 1, 2, 3],
    x1: ['category', 'a', null, 'b'],
  });
});

test('years and positions are names', async () => {
  expect(Object.keys(await read('place,2023,2024\nx,1.5,2\ny,3,4\n'))).toHaveLength(3);
  expect(Object.keys(await read('0,1,2\n5,1.5,2\n6,3,4\n'))).toEqual(['0', '1', '2']);
});

test('nested JSON spreads into columns, and long integers keep their digits', async () => {
  expect(await read('[{"id":9007199254740993,"a":{"b":[1,NaN]}},{"id":1,"a":null}]', {}, 'a.json')).toEqual({
    id: ['category', '9007199254740993', '1'],
    'a.b[0]': ['number', 1, null],
    'a.b[1]': ['number', null, null],
  });
});

test('a table past the limits is refused', async () => {
  const limit = { code: 'LIMIT_EXCEEDED' };
  await expect(read(CLEAN, { maxCells: 19 })).rejects.toMatchObject(limit);
  await expect(read(gzipSync(Buffer.alloc(40e6, 'a'), { level: 1 }))).rejects.toMatchObject(limit);
}, 30_000);
