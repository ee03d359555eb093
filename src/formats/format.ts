import { FeatsiftError, quote } from '../error.js';
import type { Format, OutputFormat } from './options.js';

const BY_EXTENSION = new Map<string, Format>(
  Object.entries({
    csv: ['csv'],
    tsv: ['tsv', 'tab'],
    parquet: ['parquet', 'pq', 'parq'],
    arrow: ['arrow', 'arrows', 'feather', 'ipc'],
    json: ['json'],
    jsonl: ['jsonl', 'ndjson'],
    excel: ['xlsx', 'xlsm'],
  }).flatMap(([format, extensions]) => extensions.map((extension) => [extension, format as Format] as const)),
);

const SIGNATURES: [start: string, format: Format][] = [
  ['PAR1\x15', 'parquet'],
  ['ARROW1\0', 'arrow'],
  ['\xff\xff\xff\xff', 'arrow'],
  ['PK\x03\x04', 'excel'],
];

const FOREIGN: [start: string, advice: string][] = [
  ['\xd0\xcf\x11\xe0', 'is an old or password-protected workbook. Save it as a plain .xlsx or as CSV'],
  ['\x28\xb5\x2f\xfd', 'is compressed with zstd. Decompress it first'],
  ['\xfd7zXZ', 'is compressed with xz. Decompress it first'],
  ['BZh91AY', 'is compressed with bzip2. Decompress it first'],
  ['%PDF-', 'is a PDF, not a table'],
];

const byExtension = (name: string): Format | undefined =>
  BY_EXTENSION.get(/\.(\w+?)(\.gz)?$/.exec(name.toLowerCase())?.[1] ?? '');

/** The format of a file that begins with `head`. A signature outranks the extension, which outranks the look of text. */
export function inputFormat(name: string, head: Uint8Array): Format {
  const start = String.fromCharCode(...head.subarray(0, 256));
  const foreign = FOREIGN.find(([signature]) => start.startsWith(signature));
  if (foreign) throw new FeatsiftError('FILE_ERROR', `${quote(name)} ${foreign[1]}.`);
  const known = SIGNATURES.find(([signature]) => start.startsWith(signature))?.[1] ?? byExtension(name);
  return known ?? (/^(\xef\xbb\xbf)?\s*(\{\s*"|\[\s*[[{])/.test(start) ? 'json' : 'csv');
}

/** The format to write to `path`. Standard output and .txt files get CSV. */
export function outputFormat(path: string, given?: OutputFormat): OutputFormat {
  const format = given ?? (/^-$|^\/dev\/|\.txt(\.gz)?$/i.test(path) ? 'csv' : byExtension(path));
  if (format && format !== 'json' && format !== 'excel') return format;
  const problem = `${quote(path)} names no format that can be written. End it in .csv, .tsv, .parquet, .arrow or .jsonl.`;
  throw new FeatsiftError('INVALID_OPTION', problem);
}
