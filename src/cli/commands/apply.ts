import { readFileSync } from 'node:fs';
import type { Command } from 'commander';
import { FeatsiftError, quote } from '../../error.js';
import { Selection } from '../../selectors/selection.js';
import { addFlags, examples, type Flags } from '../flags.js';
import { FILE_HELP, inputFlags, withInput } from '../input.js';
import { checkOutputs, outputOptions } from '../outputs.js';

function load(path: string): Selection {
  let json: unknown;
  try {
    json = JSON.parse(new TextDecoder().decode(readFileSync(path)));
  } catch (cause) {
    const { code } = cause as NodeJS.ErrnoException;
    const damage = 'it is damaged, or not JSON. The selection comes first, then the table';
    const problem = code === 'ENOENT' ? 'there is no such file' : (code ?? damage);
    const message = `Cannot read the selection ${quote(path)}: ${problem}.`;
    throw new FeatsiftError(code ? 'FILE_ERROR' : 'INVALID_SELECTION', message, { cause });
  }
  const selection = Selection.fromJSON(json);
  if (!('encodings' in selection)) return selection;
  throw new FeatsiftError(
    'INVALID_SELECTION',
    `${quote(path)} also encodes columns, which only its transform in the library does.`,
  );
}

async function apply(saved: string, file: string, given: Flags): Promise<void> {
  const flags = { ...given, out: given.out ?? '-' };
  checkOutputs(flags, file, [saved]);
  await withInput(file, flags, (input) => input.write(load(saved), flags.out));
}

export function addApply(program: Command): void {
  const command = program
    .command('apply')
    .summary('keep the same columns of another table')
    .description('Keep the columns that a saved selection chose, and the target. Without --out, print them.')
    .argument('<selection>', 'The JSON file that select --save wrote.')
    .argument('<file>', FILE_HELP)
    .action(apply);
  const { out, outFormat } = outputOptions;
  addFlags(command, { Output: { out, outFormat }, ...inputFlags });
  examples(command, ['apply selection.json new.csv --out kept.parquet', 'apply selection.json - < new.csv > kept.csv']);
}
