import { accessSync, constants, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { FeatsiftError, quote } from '../error.js';
import { outputFormat } from '../formats/format.js';
import { copyOptions } from '../formats/options.js';
import { replaceFile } from '../node/replace.js';
import { checkOptions, option } from '../options/option.js';
import { boolean, text } from '../options/values.js';
import type { Flags } from './flags.js';
import { inform } from './terminal.js';

export const outputOptions = {
  json: option(boolean(), 'Print the result as JSON, and nothing else.', false),
  all: option(boolean(), 'List every column, however many there are.', false),
  out: option(text(), 'Write the kept columns and the target: .csv, .tsv, .parquet, .arrow, .jsonl, or - to print.'),
  outFormat: copyOptions.outFormat,
  save: option(text(), 'Save the selection as JSON, for featsift apply.'),
  decisions: option(text(), 'Write the decisions as CSV, for a spreadsheet.'),
  report: option(text(), 'Write a report as one HTML file.'),
  plot: option(text(), 'Draw the result as .svg or .png.'),
};

const FILES = ['out', 'save', 'decisions', 'report', 'plot'] as const;
type Output = (typeof FILES)[number];

const misuse = (message: string): FeatsiftError => new FeatsiftError('INVALID_OPTION', message);

/** The same for any two paths that lead to one file, through links or letter case. */
function identity(path: string): string {
  try {
    const { dev, ino } = statSync(path, { bigint: true });
    return `${dev}:${ino}`;
  } catch {
    return dirname(path) === path ? path : join(identity(dirname(path)), basename(path).toLowerCase());
  }
}

function checkWritable(name: Output, path: string): void {
  const refusal = (problem: string): FeatsiftError =>
    new FeatsiftError('FILE_ERROR', `Cannot write \`${name}\` to ${quote(path)}: ${problem}.`);
  try {
    const found = statSync(path, { throwIfNoEntry: false });
    if (found?.isDirectory() || /[/\\]$/.test(path)) throw refusal('it is a folder');
    if (found) accessSync(path, constants.W_OK);
    if (!found || found.isFile()) accessSync(dirname(found ? realpathSync(path) : path), constants.W_OK);
  } catch (error) {
    if (error instanceof FeatsiftError) throw error;
    const { code } = error as NodeJS.ErrnoException;
    throw refusal(code === 'ENOENT' || code === 'ENOTDIR' ? 'there is no such folder' : `the system refuses (${code})`);
  }
}

/**
 * Refuses, before any work is done, an output that cannot be written or that would replace an input or another output.
 * Only `out` may name the table itself, which then loses the dropped columns.
 */
export function checkOutputs(flags: Flags, table: string, otherInputs: readonly (string | undefined)[] = []): void {
  const { out, json, plot, engine, outFormat } = flags;
  if (out === '-' && json) throw misuse('`json` and `out` - cannot both have standard output.');
  if (outFormat !== undefined && out === undefined) throw misuse('`outFormat` needs `out`.');
  const onSpark = /^sc:/i.test(engine ?? '');
  const given = checkOptions('featsift', { outFormat: outputOptions.outFormat }, { outFormat });
  const format = out === undefined || onSpark ? undefined : outputFormat(out, given.outFormat);
  if (engine !== undefined && (out === '-' || format === 'arrow'))
    throw misuse('With `engine`, `out` must name a file that ends in .parquet, .csv, .tsv or .jsonl.');
  if (plot !== undefined && !/\.(svg|png)$/i.test(plot))
    throw misuse(`\`plot\` must end in .svg or .png, not ${quote(plot)}.`);
  const taken = new Map(otherInputs.flatMap((path) => (path === undefined ? [] : [[identity(path), 'an input']])));
  for (const name of FILES) {
    const path = flags[name];
    // Spark writes on its cluster, and checks the place itself.
    if (path === undefined || (name === 'out' && (path === '-' || onSpark))) continue;
    if (path === '' || path === '-') throw misuse(`\`${name}\` needs the name of a file.`);
    const file = identity(path);
    const holder =
      name !== 'out' && file === identity(table === '-' ? '/dev/stdin' : table) ? 'the input' : taken.get(file);
    if (holder) throw misuse(`\`${name}\` would overwrite ${quote(path)}, which is ${holder}.`);
    taken.set(file, `also \`${name}\``);
    checkWritable(name, path);
  }
}

type Reports = typeof import('../report/index.js');
type Content = string | Uint8Array;

/** Writes those of the files that the flags ask for. All are made before the first is written. */
export async function writeOutputs(
  flags: Flags,
  makers: Partial<Record<Output, (reports: Reports) => Content | Promise<Content>>>,
): Promise<void> {
  const files: [string, Content][] = [];
  for (const name of FILES) {
    const [path, make] = [flags[name], makers[name]];
    if (path === undefined || !make) continue;
    const reports = await import('../report/index.js');
    const content = await make(reports);
    const asPng = name === 'plot' && /\.png$/i.test(path);
    files.push([path, asPng ? await reports.toPng(content as string) : content]);
  }
  for (const [path, content] of files) {
    await replaceFile(path, content);
    inform(`Wrote ${quote(path)}.`);
  }
}
