import { FeatsiftError, quote } from '../../error.js';
import { bare } from '../cells/cells.js';
import { isPlaceholder } from '../cells/gaps.js';
import { markShown } from '../cells/grid.js';
import { commonest, findHeader, type Header, type SampleRow } from '../cells/header.js';
import { isCode, isNumber, type Mark, plainNumber } from '../cells/numbers.js';
import { type Input, joinBytes } from '../input.js';
import { LIMITS } from '../limits.js';
import type { Reading } from '../options.js';
import { textOf, utf8Chunks } from '../text.js';
import { longRow } from './blocks.js';
import { explain, type Punctuation, splitRows } from './rows.js';

/** How a file is laid out, as its first rows show. */
export interface Dialect extends Punctuation {
  readonly names: Header['names'];
  /** The line at which the data begins, from 1. */
  readonly firstLine: number;
  /** The marks that the first rows show beyond doubt. */
  readonly marks: readonly Mark[];
  readonly plainMark?: Mark;
  /** The columns whose first rows hold labels, which are best read as text from the start. */
  readonly labelled: ReadonlySet<string | undefined>;
}

/** The sample ends after this many bytes, once it has the fewest lines. */
const SAMPLE_BYTES = 1 << 16;
const FEWEST_LINES = 8;
const SAMPLE_ROWS = 100;
const DELIMITERS = ['\t', ';', '|', ','];

async function sampleText(input: Input, encoding: string): Promise<{ text: string; whole: boolean }> {
  const parts: Uint8Array[] = [];
  let size = 0;
  let lines = 0;
  let inLine = 0;
  for await (const { bytes } of utf8Chunks(input, encoding)) {
    for (let i = 0; i < bytes.length; i++) {
      if (bytes[i] === 0) {
        const problem = `${quote(input.name)} has a NUL byte in line ${lines + 1}, so it is not text, nor a table of a known format.`;
        const advice = 'If it is UTF-16 without a byte-order mark, give `encoding` utf-16le or utf-16be.';
        throw new FeatsiftError('FILE_ERROR', `${problem} ${advice}`);
      }
      if (bytes[i] !== 10 && bytes[i] !== 13) {
        if (++inLine > LIMITS.rowBytes) throw longRow();
        continue;
      }
      if (inLine > 0) lines++;
      inLine = 0;
      if (size + i < (lines < FEWEST_LINES ? LIMITS.rowBytes : SAMPLE_BYTES)) continue;
      return { text: textOf(joinBytes([...parts, bytes.subarray(0, i)])), whole: false };
    }
    parts.push(bytes);
    size += bytes.length;
  }
  return { text: textOf(joinBytes(parts)), whole: true };
}

function givenDelimiter({ delimiter }: Reading): string | undefined {
  if (delimiter === 'tab' || delimiter === '\\t') return '\t';
  if (delimiter === undefined || (delimiter.length === 1 && delimiter < '\x7f' && !/["\r\n\d]/.test(delimiter)))
    return delimiter;
  throw new FeatsiftError(
    'INVALID_OPTION',
    `\`delimiter\` must be one ASCII character or "tab", not ${quote(delimiter)}.`,
  );
}

/** The delimiter that gives the most rows one width. A comma comes last among equals, since it may be a decimal mark. */
function guessDelimiter(text: string, newline: Punctuation['newline'], fallback: string): string {
  const evenness = (delimiter: string): number => {
    if (!text.includes(delimiter)) return 0;
    const widths = splitRows(text, { delimiter, newline }, SAMPLE_ROWS).rows.map(({ cells }) => cells.length);
    const width = commonest(widths.filter((count) => count > 1));
    const share = widths.filter((count) => count === width).length / widths.length;
    // In one column, a few cells may hold anything.
    return widths[0] > 1 || share >= 0.5 ? share : 0;
  };
  const scores = DELIMITERS.map(evenness);
  const best = Math.max(...scores);
  if (best > 0) return DELIMITERS[scores.indexOf(best)];
  return /\d \d+[^\d]/.test(text) && evenness(' ') === 1 ? ' ' : fallback;
}

function plainMarkOf(shown: readonly Mark[], delimiter: string): Mark | undefined {
  const commas = shown.filter((mark) => mark === 'comma').length;
  if (commas === 0) return shown.length > 0 || delimiter !== ';' ? 'point' : undefined;
  if (commas <= shown.length / 2) return 'point';
  return delimiter === ',' ? undefined : 'comma';
}

export async function findDialect(input: Input, options: Reading): Promise<Dialect> {
  const { text: sampled, whole } = await sampleText(input, options.encoding);
  const unquoted = sampled.replace(/"[^"]*"/g, '');
  const newline =
    unquoted.includes('\r') && !unquoted.trimEnd().includes('\n') && !sampled.endsWith('\r\n') ? '\r' : '\n';
  // Excel takes the delimiter from a first line such as sep=;
  const declared = /^"?sep=(.)"?[,;\t]*(?=[\r\n])/i.exec(sampled);
  const text = sampled.slice(declared?.[0].length);
  const delimiter =
    givenDelimiter({ ...options, delimiter: options.delimiter ?? declared?.[1] }) ??
    guessDelimiter(text, newline, options.format === 'tsv' ? '\t' : ',');
  const { rows, fault } = splitRows(text, { delimiter, newline }, SAMPLE_ROWS + (options.skipRows ?? 0));
  if (fault && (rows.length === 0 || (whole && rows.length === 1))) throw explain(fault, `line ${fault.line}`);
  const { names, start } = findHeader(rows, options);
  const body: readonly SampleRow[] = rows.slice(start);
  const columns = names.map((_, j) => body.map(({ cells }) => cells[j] ?? ''));
  const shown = columns.flatMap(markShown);
  const plainMark = options.decimal ?? plainMarkOf(shown, delimiter);
  const isLabel = (cell: string): boolean =>
    Number.isNaN(plainNumber(cell, plainMark)) && (isCode(cell) || !(isPlaceholder(cell) || isNumber(cell)));
  return {
    delimiter,
    newline,
    names,
    firstLine: options.header === false ? rows[start].line : rows[start - 1].nextLine,
    marks: [...new Set(shown)],
    plainMark,
    labelled: new Set(names.filter((_, j) => columns[j].map(bare).some(isLabel))),
  };
}
