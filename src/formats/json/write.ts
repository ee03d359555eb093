import type { Run } from '../../compute/run.js';
import type { Table } from '../../table/table.js';
import { linesOf } from '../lines/write.js';
import type { OutputFormat } from '../options.js';
import type { Output } from '../reader.js';

const spell = (text: string): string => JSON.stringify(text);

/** JSON Lines. No object is made for a row, since it would move a name such as 2024 to the front. */
export async function* write(batches: AsyncIterable<Table>, _: OutputFormat, run: Run): Output {
  let total = 0;
  for await (const table of batches) {
    const openings = table.names.map((name, j) => `${j > 0 ? ',' : '{'}${spell(name)}:`);
    yield* linesOf(table, { openings, ending: '}\n', gap: 'null', spell }, run);
    total += table.numRows;
  }
  return total;
}
