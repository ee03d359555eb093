import { checkpoint } from '../../compute/run.js';
import { FeatsiftError } from '../../error.js';
import { Table } from '../../table/table.js';
import { type Grid, typeGrid } from '../cells/grid.js';
import { rulesFrom } from '../cells/rules.js';
import { collect, damaged, type Input, joinBytes } from '../input.js';
import { LIMITS, megabytes, tooLarge } from '../limits.js';
import type { Reading } from '../options.js';
import { textOf, utf8Chunks } from '../text.js';
import { recordsOf } from './document.js';
import { parseJson, RecordGathering } from './records.js';

const LINE_FEED = 10;

function parseLines(bytes: Uint8Array, firstLine: number): { records: unknown[]; lines: number } {
  const lines = textOf(bytes, firstLine).split(/\r\n?|\n/);
  const records = lines.flatMap((line, i) => {
    try {
      return line.trim() === '' ? [] : [parseJson(line)];
    } catch (cause) {
      const problem = `Line ${firstLine + i} is not JSON (${(cause as Error).message}).`;
      throw new FeatsiftError('INVALID_DATA', `${problem} If the file is one document, give \`format\` json.`, {
        cause,
      });
    }
  });
  return { records, lines: lines.length - 1 };
}

/** The records of a JSON Lines file, some at a time. */
async function* lineRecords(input: Input, options: Reading): AsyncGenerator<Iterable<unknown>> {
  let rest: Uint8Array[] = [];
  let firstLine = 1;
  for await (const { bytes, share } of utf8Chunks(input, options.encoding)) {
    const end = bytes.lastIndexOf(LINE_FEED) + 1;
    if (end > 0) {
      const { records, lines } = parseLines(joinBytes([...rest, bytes.subarray(0, end)]), firstLine);
      yield records;
      rest = [];
      firstLine += lines;
    }
    rest.push(bytes.subarray(end));
    if (rest.reduce((sum, part) => sum + part.length, 0) > LIMITS.rowBytes) {
      throw tooLarge(
        `Line ${firstLine} is longer than ${megabytes(LIMITS.rowBytes)}. If the file is one document, give \`format\` json.`,
      );
    }
    await checkpoint(options, { stage: 'reading', done: Math.round(share * input.size), total: input.size });
  }
  yield parseLines(joinBytes(rest), firstLine).records;
}

/** Whether a file holds one record a line, which the extensions .json and .jsonl often get wrong. */
async function isLines(input: Input, { format, encoding }: Reading): Promise<boolean> {
  for await (const { bytes } of utf8Chunks(input, encoding)) {
    const start = new TextDecoder().decode(bytes).trimStart();
    return format === 'jsonl' ? !/^\[\s*\{/.test(start) : /^\{.*\}[ \t]*[\r\n]\s*\{/.test(start);
  }
  return false;
}

/** Gives the function that goes through a file's records, some at a time. */
async function runsOf(
  input: Input,
  options: Reading,
): Promise<() => AsyncIterable<Iterable<unknown>> | Iterable<unknown>[]> {
  if (await isLines(input, options)) return () => lineRecords(input, options);
  const text = textOf(await collect(input, utf8Chunks(input, options.encoding)));
  try {
    const document = parseJson(text);
    return () => [recordsOf(document, options)];
  } catch (error) {
    throw damaged(input, 'JSON', error);
  }
}

export async function read(input: Input, options: Reading): Promise<Table> {
  const runs = await runsOf(input, options);
  const readCells: Grid['read'] = async (wanted, asText) => {
    const gathering = new RecordGathering(wanted, asText, options.maxCells);
    for await (const records of runs()) for (const record of records) gathering.add(record);
    if (gathering.rows === 0) throw new FeatsiftError('INVALID_DATA', 'The file holds no rows.');
    return gathering.finish();
  };
  return typeGrid({ read: readCells, where: (row) => `row ${row + 1}` }, options);
}

export async function* batches(input: Input, options: Reading): AsyncGenerator<Table> {
  if (!(await isLines(input, options))) return yield read(input, options);
  const rulesFor = rulesFrom(options);
  let firstRow = 0;
  for await (const records of lineRecords(input, options)) {
    const gathering = new RecordGathering(options.columns, (name) => rulesFor(name).type !== 'number');
    for (const record of records) gathering.add(record);
    const where = (row: number): string => `row ${firstRow + row + 1}`;
    const { columns } = await typeGrid({ read: async () => gathering.finish(true), where }, options);
    yield new Table(columns, gathering.rows);
    firstRow += gathering.rows;
  }
}

/** Any record may bring a new name. */
export async function names(input: Input, options: Reading): Promise<string[]> {
  const gathering = new RecordGathering([], () => false);
  for await (const records of (await runsOf(input, options))()) for (const record of records) gathering.add(record);
  return gathering.names;
}
