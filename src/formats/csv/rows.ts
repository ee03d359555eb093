import Papa from 'papaparse';
import { counted, FeatsiftError, quote } from '../../error.js';
import { isBlank, namelessCell, type SampleRow } from '../cells/header.js';

export interface Punctuation {
  readonly delimiter: string;
  /** A carriage return before a line feed belongs to the line end. */
  readonly newline: '\n' | '\r';
}

export interface Row extends SampleRow {
  readonly nextLine: number;
}

/** Why a text is no table from some line on. It is plain data, since only the caller knows where the text lies. */
export type Fault = { readonly line: number } & (
  | { readonly kind: 'unclosed' | 'stray' }
  | { readonly kind: 'ragged'; readonly cells: number; readonly width: number; readonly first: string }
  | { readonly kind: 'nameless'; readonly position: number }
);

export interface Rows {
  /** Without the blank ones, and up to the fault if there is one. */
  readonly rows: Row[];
  readonly fault?: Fault;
}

export function explain(fault: Fault, where: string): FeatsiftError {
  if (fault.kind === 'nameless') return namelessCell(fault.position, where);
  if (fault.kind !== 'ragged') {
    const problem = fault.kind === 'unclosed' ? 'is never closed' : 'is not closed at the end of a cell';
    return new FeatsiftError(
      'INVALID_DATA',
      `A quote in ${where} ${problem}. Close it, and double any quote inside a cell.`,
    );
  }
  const advice =
    fault.cells > fault.width
      ? 'Put quotes around a cell that holds the delimiter, or check `delimiter` and `skipRows`.'
      : 'Give `padRows` to fill such rows with gaps, or `footerRows` to leave out rows at the end.';
  const problem = `There ${fault.cells === 1 ? 'is' : 'are'} ${counted(fault.cells, 'cell')} in ${where}`;
  return new FeatsiftError(
    'INVALID_DATA',
    `${problem}, which begins with ${quote(fault.first.slice(0, 40))}, but the table has ${counted(fault.width, 'column')}. ${advice}`,
  );
}

/** Splits text into rows, at most about `limit` of them. */
export function splitRows(text: string, { delimiter, newline }: Punctuation, limit = Infinity): Rows {
  const rows: Row[] = [];
  let fault: Fault | undefined;
  let line = 1;
  const mayBreak = text.includes('"');
  const step = ({ data: cells, errors }: Papa.ParseStepResult<string[]>, parser: Papa.Parser): void => {
    if (errors.length > 0) fault = { kind: errors[0].code === 'MissingQuotes' ? 'unclosed' : 'stray', line };
    if (fault || rows.length >= limit) return void parser.abort();
    let nextLine = line + 1;
    if (mayBreak) for (const cell of cells) if (cell.includes(newline)) nextLine += cell.split(newline).length - 1;
    const last = cells.length - 1;
    if (cells[last].endsWith('\r')) cells[last] = cells[last].slice(0, -1);
    if (!cells.every(isBlank)) rows.push({ cells, line, nextLine });
    line = nextLine;
  };
  Papa.parse<string[]>(text.endsWith(newline) ? text : text + newline, { delimiter, newline, step });
  return { rows, fault };
}

/** The rows of a block, which must be `width` cells wide, with nothing in the columns at `voids`. */
export function evenRows(
  text: string,
  punctuation: Punctuation,
  width: number,
  voids: readonly number[],
  pad: boolean,
): Rows {
  const { rows, fault } = splitRows(text, punctuation);
  const needed = width - voids.filter((position, i) => position === width - voids.length + i).length;
  for (const [i, { cells, line }] of rows.entries()) {
    if ((cells.length < needed && !pad) || (cells.length > width && !cells.slice(width).every(isBlank))) {
      return { rows: rows.slice(0, i), fault: { kind: 'ragged', cells: cells.length, width, first: cells[0], line } };
    }
    const position = voids.find((j) => !isBlank(cells[j] ?? ''));
    if (position !== undefined) return { rows: rows.slice(0, i), fault: { kind: 'nameless', position, line } };
  }
  return { rows, fault };
}

/** The first cell of a row of nothing but blanks, which a reader would skip. */
export const FILLER = 'NA';

export const quoteCell = (text: string, delimiter: string): string => Papa.unparse([[text]], { delimiter });

export function joinRows(rows: readonly (readonly string[])[], delimiter: string): string {
  const kept = rows.map((cells) => (cells.length > 0 && cells.every(isBlank) ? [FILLER, ...cells.slice(1)] : cells));
  return rows.length === 0 ? '' : `${Papa.unparse(kept as string[][], { delimiter, newline: '\n' })}\n`;
}
