import type { Command } from 'commander';
import { counted } from '../../error.js';
import { sourceOf } from '../../sources/roles.js';
import type { Field } from '../../table/column.js';
import { addFlags, examples, type Flags } from '../flags.js';
import { FILE_HELP, inputFlags, withInput } from '../input.js';
import { outputOptions } from '../outputs.js';
import { asJson, print } from '../terminal.js';

/** An end of a column's range, in the column's own terms. */
function spelt({ type }: Field, value: number): string | number | boolean {
  if (type === 'time') return new Date(value).toISOString().replace('T00:00:00.000Z', '');
  return type === 'boolean' ? value === 1 : value;
}

async function describe(file: string, flags: Flags): Promise<void> {
  await withInput(file, flags, async (input) => {
    const source = sourceOf(await input.read());
    const summaries = source.summarize({}, input.run);
    const { rows } = await summaries.size();
    const profiles = await summaries.profiles(source.fields.map(({ name }) => name));
    const columns = source.fields.map((field, i) => {
      const { count, distinct, min, max } = profiles[i];
      const range = field.type !== 'category' && count > 0 ? { min: spelt(field, min), max: spelt(field, max) } : {};
      return { name: field.name, type: field.type, gaps: rows - count, distinct, ...range };
    });
    if (flags.json) return print(asJson({ rows, columns }));
    const { textTable } = await import('../text-table.js');
    const table = textTable({
      header: ['column', 'type', 'gaps', 'distinct', 'range'],
      rows: columns.map(({ name, type, gaps, distinct, min, max }) => [
        name,
        type,
        gaps,
        distinct,
        min === undefined ? '' : `${min} to ${max}`,
      ]),
    });
    print(`${table}\n\n${counted(rows, 'row')}, ${counted(columns.length, 'column')}.`);
  });
}

export function addDescribe(program: Command): void {
  const command = program
    .command('describe')
    .summary('show how the columns of a table are read')
    .description("Show each column's type, gaps, distinct values and range, as they were read.")
    .argument('<file>', FILE_HELP)
    .action(describe);
  addFlags(command, { Output: { json: outputOptions.json }, ...inputFlags });
  examples(command, ['describe loans.csv', 'describe export.csv --decimal comma --types zip=category']);
}
