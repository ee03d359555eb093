import { readBytes } from '../../src/formats/index.js';

/** A table as `{ name: [type, ...cells] }`, with times in ISO 8601. */
export const contents = (table) =>
  Object.fromEntries(
    table.columns.map(({ name, type }) => [
      name,
      [type, ...table.values(name).map((cell) => cell?.toISOString?.() ?? cell)],
    ]),
  );

export const read = async (content, options, name = 'table.csv') =>
  contents(await readBytes(new File([content], name), options));

/** Reads cells as the one column of a file, beside a row number. */
export async function readColumn(cells, options) {
  const lines = cells.map((cell, i) => `${i + 1},"${cell}"`);
  return (await read(['id,x', ...lines].join('\n'), options)).x;
}
