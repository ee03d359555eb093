import type { Table } from '../../table/table.js';
import { cellTexts, slicesOf } from '../cell-texts.js';
import type { Output } from '../reader.js';

/** JSON Lines. The text is put together here, since an object would move a name such as 2024 to the front. */
export async function* write(batches: AsyncIterable<Table>): Output {
  let total = 0;
  for await (const table of batches) {
    const keys = table.names.map((name) => `${JSON.stringify(name)}:`);
    const columns = table.columns.map((column) => cellTexts(column, 'null', (text) => JSON.stringify(text)));
    for (const rows of slicesOf(table)) {
      const lines = rows.map((row) => `{${columns.map((text, j) => keys[j] + text(row)).join()}}\n`);
      yield new TextEncoder().encode(lines.join(''));
    }
    total += table.numRows;
  }
  return total;
}
