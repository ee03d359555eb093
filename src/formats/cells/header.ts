import { counted, FeatsiftError, quote } from '../../error.js';
import { freeName, positionalName } from '../../table/names.js';
import { checkColumns } from '../limits.js';
import type { Reading } from '../options.js';
import { bare } from './cells.js';
import { isPlaceholder } from './gaps.js';
import { isNumber } from './numbers.js';

/** One of the first rows of a file or a sheet. */
export interface SampleRow {
  readonly cells: readonly string[];
  /** From 1. */
  readonly line: number;
}

export interface Header {
  /** One for each cell of a row, and undefined for those that are no column of the table. */
  readonly names: readonly (string | undefined)[];
  /** The position among the sample's rows at which the data begins. */
  readonly start: number;
}

export const isBlank = (cell: string): boolean => cell.trim() === '';

const filled = ({ cells }: SampleRow): number => cells.filter((cell) => !isBlank(cell)).length;

/** The commonest count, and of equals the largest. */
export function commonest(counts: readonly number[]): number {
  const times = new Map<number, number>();
  for (const count of counts) times.set(count, (times.get(count) ?? 0) + 1);
  return [...times].sort(([a, timesA], [b, timesB]) => timesB - timesA || b - a)[0]?.[0] ?? 0;
}

const MOST_TITLES = 30;

/** How many rows are titles and remarks: they fill few of the table's cells, and a row of names follows them. */
function titleCount(rows: readonly SampleRow[]): number {
  const width = commonest(rows.map(({ cells }) => cells.length));
  const usual = Math.max(commonest(rows.map(filled)), width > 1 ? 2 : 1);
  const isTitle = (row: SampleRow): boolean => {
    if (row.cells[0].startsWith('#') && row.cells.length !== width) return true;
    if (width === 2 && row.cells.length === 2 && isBlank(row.cells[0])) return false;
    return filled(row) <= usual / 2 || row.cells.length < width - 1;
  };
  const count = rows.findIndex((row) => !isTitle(row));
  if (count <= 0 || count > MOST_TITLES) return 0;
  // A short first row above data is a header with too few names, which must not be lost as a title.
  const { cells } = rows[count];
  return filled(rows[count - 1]) > 1 && cells.some((cell) => isNumber(bare(cell))) && !isYears(cells) ? 0 : count;
}

const isYears = (cells: readonly string[]): boolean =>
  cells.filter((cell) => isNumber(bare(cell))).every((cell) => /^(19|20)\d\d$/.test(bare(cell)));

/** A cell that shows the first row to be data: it has numbers above all columns of numbers, and no run of labels. */
function dataInHeader(first: readonly string[], body: readonly SampleRow[]): string | undefined {
  const numbers: string[] = [];
  let hasNewWord = false;
  for (const [j, cell] of first.map(bare).entries()) {
    const below = body.map(({ cells }) => bare(cells[j] ?? '')).filter((text) => !isPlaceholder(text));
    if (isPlaceholder(cell) || below.length === 0) continue;
    if (isNumber(cell)) numbers.push(cell);
    else if (below.every(isNumber)) return undefined;
    else hasNewWord ||= !below.includes(cell);
  }
  const values = numbers.map(Number);
  const steps = values.slice(1).map((value, i) => value - values[i]);
  const counting =
    values[0] <= 1 && steps.length > 0 && steps.every((step) => step === 1) && Number.isInteger(values[0]);
  // Wavelengths, doses and the like.
  const scale =
    steps.length >= (hasNewWord ? 4 : 9) && (steps.every((step) => step > 0) || steps.every((step) => step < 0));
  return counting || scale || isYears(numbers) ? undefined : numbers[0];
}

function nameColumns(cells: readonly string[], body: readonly SampleRow[], options: Reading): (string | undefined)[] {
  const given = cells.map(bare);
  const positions = new Map<string, number>();
  return given.map((name, j) => {
    if (j === 0 && given.length > 1 && /^(Unnamed: 0)?$/.test(name)) {
      options.onNote?.('The first column has no name, so it is taken for an index and left out.');
      return undefined;
    }
    if (name === '') {
      const made = freeName(positionalName(j), given);
      if (body.some((row) => !isBlank(row.cells[j] ?? '')))
        options.onNote?.(`Column ${j + 1} has no name, and is called ${quote(made)}.`);
      else return undefined;
      return made;
    }
    if (positions.has(name)) {
      const problem = `Columns ${positions.get(name)} and ${j + 1} are both named ${quote(name)}.`;
      throw new FeatsiftError(
        'INVALID_DATA',
        `${problem} Rename one, or give \`header\` false if the first row is data.`,
      );
    }
    positions.set(name, j + 1);
    return name;
  });
}

/** R's write.table gives the row names no cell in the header. */
function lacksIndexName(first: SampleRow, body: readonly SampleRow[]): boolean {
  const longer = body.every(({ cells }) => cells.length === first.cells.length + 1);
  const distinct = new Set(body.map(({ cells }) => cells[0])).size === body.length;
  const counting = body.every(({ cells }, i) => cells[0] === String(i + 1) || !isNumber(cells[0]));
  return longer && distinct && counting && body.length > 1 && body.some(({ cells }) => !isBlank(cells.at(-1) ?? ''));
}

/** A row under the names that has words only above numbers, or in brackets, and dashes or nothing elsewhere. */
function isUnitsRow([row, ...body]: readonly SampleRow[]): boolean {
  const isUnit = (cell: string, j: number): boolean => {
    if (/^(-|[[(]\D+[\])])$/.test(cell)) return true;
    const below = body.map(({ cells }) => bare(cells[j] ?? '')).filter((text) => !isPlaceholder(text));
    return !isPlaceholder(cell) && !isNumber(cell) && below.length > 0 && below.every(isNumber);
  };
  return body.length > 0 && filled(row) > 1 && row.cells.map(bare).every((cell, j) => cell === '' || isUnit(cell, j));
}

/** Finds the names among the first rows of a file, none of which is blank. */
export function findHeader(sample: readonly SampleRow[], options: Reading): Header {
  const { header, skipRows, onNote } = options;
  const titles = skipRows === undefined ? titleCount(sample) : sample.filter(({ line }) => line <= skipRows).length;
  const [first, ...body] = sample.slice(titles);
  if (!first) throw new FeatsiftError('INVALID_DATA', `The file is empty${titles > 0 ? ' after `skipRows`' : ''}.`);
  checkColumns(first.cells.length);
  if (titles > 0 && skipRows === undefined) {
    onNote?.(
      `The table begins at line ${first.line}, below ${counted(titles, 'line')} of title. \`skipRows\` overrides that.`,
    );
  }
  if (header === false) return { names: first.cells.map((_, j) => positionalName(j)), start: titles };
  const cells = lacksIndexName(first, body) ? ['', ...first.cells] : first.cells;
  const number = header ? undefined : dataInHeader(cells, body);
  if (number !== undefined) {
    const problem = `Line ${first.line} should name the columns, but looks like data, with ${quote(number)} above numbers.`;
    throw new FeatsiftError(
      'AMBIGUOUS_DATA',
      `${problem} Give \`header\` false if it is data, or true if it is names.`,
    );
  }
  const hasUnits = skipRows === undefined && isUnitsRow(body);
  if (hasUnits)
    onNote?.(`Line ${body[0].line} is taken for a row of units and left out. \`skipRows\` ${first.line - 1} keeps it.`);
  return { names: nameColumns(cells, body, options), start: titles + (hasUnits ? 2 : 1) };
}

/** The error for a cell beyond the sample in a column that has no name and seemed empty. */
export const namelessCell = (position: number, where: string): FeatsiftError =>
  new FeatsiftError(
    'INVALID_DATA',
    `Column ${position + 1} has no name, but has a value in ${where}. Name it or clear it.`,
  );
