import { unzipSync } from 'fflate';
import readWorkbook from 'read-excel-file/universal';
import { counted, FeatsiftError, quote } from '../error.js';
import { indexNames } from '../table/names.js';
import type { Table } from '../table/table.js';
import { Collector } from './cells/cells.js';
import { type Grid, typeGrid } from './cells/grid.js';
import { findHeader, isBlank, namelessCell } from './cells/header.js';
import { chunksOf, collect, damaged, type Input } from './input.js';
import { checkCells, LIMITS, megabytes, tooLarge } from './limits.js';
import type { Reading } from './options.js';

interface Sheet {
  readonly sheet: string;
  readonly data: readonly (readonly unknown[])[];
}

const SAMPLE_ROWS = 100;

/** The library holds all of a workbook's XML, and pads every sheet to its last row and column. */
function checkSize(input: Input, bytes: Uint8Array): void {
  const refusal = (size: string) => tooLarge(`${quote(input.name)} ${size}. Save the table alone, or as CSV.`);
  let total = 0;
  const sheets = unzipSync(bytes, {
    filter({ name, originalSize }) {
      if (name.endsWith('.xml')) total += originalSize;
      if (total > LIMITS.documentBytes)
        throw refusal(`holds more than ${megabytes(LIMITS.documentBytes)} once unzipped`);
      return /worksheets\/[^/]*\.xml$/.test(name);
    },
  });
  if (Object.keys(sheets).length === 0) {
    throw new FeatsiftError(
      'FILE_ERROR',
      `${quote(input.name)} is a zip archive, but no .xlsx workbook. Unzip it, or save it as .xlsx or CSV.`,
    );
  }
  for (const xml of Object.values(sheets)) {
    const [, letters = '', rows = 0] =
      /dimension ref="\w+:([A-Z]+)(\d+)"/.exec(new TextDecoder().decode(xml.subarray(0, 4096))) ?? [];
    const columns = [...letters].reduce((count, letter) => count * 26 + letter.charCodeAt(0) - 64, 0);
    if (columns * Number(rows) <= LIMITS.sheetCells) continue;
    throw refusal(`has a sheet that reaches to cell ${letters}${rows}, past ${counted(LIMITS.sheetCells, 'cell')}`);
  }
}

async function sheetsOf(input: Input): Promise<readonly Sheet[]> {
  const bytes = await collect(input, chunksOf(input));
  try {
    checkSize(input, bytes);
    return await readWorkbook(new Blob([bytes as BlobPart]));
  } catch (error) {
    throw damaged(input, 'an .xlsx workbook', error);
  }
}

function chooseSheet(sheets: readonly Sheet[], { sheet: wish, onNote }: Reading): Sheet {
  const listed = (some: readonly Sheet[]): string => some.map(({ sheet }) => quote(sheet)).join(', ');
  if (wish === undefined) {
    // A cover sheet has a few lines, where the table has many.
    const size = ({ data }: Sheet): number => data.length * (data[0]?.length ?? 0);
    const largest = Math.max(...sheets.map(size));
    const first = sheets.find((sheet) => size(sheet) >= largest / 4) as Sheet;
    const others = sheets.filter((sheet) => sheet !== first && size(sheet) > 0);
    if (others.length > 0)
      onNote?.(`Sheet ${quote(first.sheet)} is read. \`sheet\` chooses another: ${listed(others)}.`);
    return first;
  }
  const chosen =
    sheets.find(({ sheet }) => sheet.toLowerCase() === String(wish).toLowerCase()) ?? sheets[Number(wish) - 1];
  if (chosen) return chosen;
  throw new FeatsiftError('INVALID_DATA', `There is no \`sheet\` ${quote(wish)}. The workbook has ${listed(sheets)}.`);
}

function textOf(cell: unknown): string {
  if (!(cell instanceof Date)) return String(cell ?? '');
  // A sheet holds a time as a fraction of a day, which the library cuts to the millisecond below.
  const time = cell.getTime() + Number(cell.getUTCMilliseconds() === 999);
  return new Date(time).toISOString().replace('T00:00:00.000Z', '');
}

const isEmpty = (cell: unknown): boolean => cell === null || (typeof cell === 'string' && isBlank(cell));

export async function read(input: Input, options: Reading): Promise<Table> {
  const { data } = chooseSheet(await sheetsOf(input), options);
  const filled = data.map((cells, i) => ({ cells, line: i + 1 })).filter(({ cells }) => !cells.every(isEmpty));
  // Margins and spacers hold nothing in any row.
  const used = [...(data[0] ?? []).keys()].filter((j) => filled.some(({ cells }) => !isEmpty(cells[j])));
  const sample = filled.slice(0, SAMPLE_ROWS + (options.skipRows ?? 0));
  const { names, start } = findHeader(
    sample.map(({ cells, line }) => ({ line, cells: used.map((j) => textOf(cells[j])) })),
    options,
  );
  const body = filled.slice(start, Math.max(start, filled.length - (options.footerRows ?? 0)));
  checkCells(body.length * used.length, options.maxCells);
  const where = (row: number): string => `row ${row + 1} (row ${body[row].line} of the sheet)`;
  for (const [k, j] of used.entries()) {
    const row = k > 0 && names[k] === undefined ? body.findIndex(({ cells }) => !isEmpty(cells[j])) : -1;
    if (row >= 0) throw namelessCell(j, where(row));
  }
  const present = names.filter((name) => name !== undefined);
  const positions = used.filter((_, k) => names[k] !== undefined);
  const position = indexNames(present);
  const room = { rows: body.length, texts: 0 };
  const readCells: Grid['read'] = async (wanted = present, asText) =>
    wanted.map((name) => {
      const [collector, j, text] = [new Collector(name, room), positions[position(name)], asText(name)];
      for (const [row, { cells }] of body.entries())
        collector.add(row, cells[j] instanceof Date ? textOf(cells[j]) : cells[j], text);
      return collector.finish(body.length);
    });
  return typeGrid({ read: readCells, where, mayHaveFooter: true }, options);
}
