import { Job } from '../../compute/job.js';
import { runOf } from '../../compute/run.js';
import kernel from '../../generated/csv.kernel.js';
import script from '../../generated/csv-block.task.js';
import type { Chunk, Input } from '../input.js';
import type { Reading } from '../options.js';
import { textOf } from '../text.js';
import { type Fetched, inWaves } from '../waves.js';
import { blocksOf } from './blocks.js';
import { type Block, MODE, type Plan, start } from './csv-block.task.js';
import type { Dialect } from './dialect.js';
import { explain } from './rows.js';

/** A block with its place in the file. */
export interface Placed<Content> {
  readonly content: Content;
  readonly firstRow: number;
  readonly rows: number;
  readonly share: number;
  /** For a row of this block, counted from the start of the file. */
  readonly where: (row: number) => string;
}

const BYTES_PER_MS = 2.5e5;

async function* fetchBlocks(blocks: AsyncIterable<Chunk>): AsyncGenerator<Fetched<Uint8Array> & { share: number }> {
  for await (const { bytes, share } of blocks) yield { item: bytes, cost: bytes.length / BYTES_PER_MS, share };
}

/** The mode of each position. `modeOf` gives that of a named column; a nameless one is the index or must be empty. */
export const modesOf = ({ names }: Dialect, modeOf: (name: string) => number): Uint8Array =>
  Uint8Array.from(names, (name, j) => (name === undefined ? (j === 0 ? MODE.skip : MODE.void) : modeOf(name)));

const place = (row: number, line: number): string => `row ${row + 1} (line ${line})`;

/** A function of its own, so that what it gives keeps no cells alive. */
const locator = (firstRow: number, firstLine: number, rowLines?: Int32Array) => (row: number) =>
  place(row, firstLine + (rowLines ? rowLines[row - firstRow] - 1 : row - firstRow));

/** Does `work` on every block of a file, on as many threads as pay, and gives the results in order. */
export async function* scanBlocks<Content extends Block['content']>(
  input: Input,
  dialect: Dialect,
  work: Pick<Plan, 'modes' | 'copy'>,
  options: Reading,
): AsyncGenerator<Placed<Content>> {
  const { delimiter, newline, plainMark } = dialect;
  const plan = { ...work, delimiter, newline, plainMark, padRows: options.padRows };
  const job = new Job({ start, script, kernel }, plan, runOf(options));
  let [firstRow, firstLine] = [0, dialect.firstLine];
  for await (const [{ item, share }, block] of inWaves(job, fetchBlocks(blocksOf(input, dialect, options)))) {
    const { rows, lines, rowLines, content, fault } = block;
    if (!content) textOf(item, firstLine);
    if (fault) throw explain(fault, place(firstRow + rows, firstLine + fault.line - 1));
    yield { content: content as Content, firstRow, rows, share, where: locator(firstRow, firstLine, rowLines) };
    options.onProgress?.({ stage: 'reading', done: Math.round(share * input.size), total: input.size });
    firstRow += rows;
    firstLine += lines;
  }
}
