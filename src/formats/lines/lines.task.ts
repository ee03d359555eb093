/** What surrounds the cells of a row. */
export interface Layout {
  /** What stands before each column's cell. */
  readonly openings: readonly string[];
  readonly ending: string;
  readonly gap: string;
}

/** The same rows of each column: numbers, or cells as they are to stand in the file. */
export type Slice = readonly (Float64Array | readonly string[])[];

/** One call for all numbers takes half the time of `String` for each, and gives the same digits. */
function spelled(values: Float64Array, gap: string): string[] {
  const numbers: number[] = [];
  for (let i = 0; i < values.length; i++) numbers.push(values[i]);
  return JSON.stringify(numbers).slice(1, -1).replaceAll('null', gap).split(',');
}

export function start({ openings, ending, gap }: Layout): (slice: Slice) => Uint8Array {
  return (slice) => {
    const columns = slice.map((cells) => (cells instanceof Float64Array ? spelled(cells, gap) : cells));
    const lines: string[] = [];
    for (let row = 0; row < columns[0].length; row++) {
      let line = '';
      for (let j = 0; j < columns.length; j++) line += openings[j] + columns[j][row];
      lines.push(line + ending);
    }
    return new TextEncoder().encode(lines.join(''));
  };
}
