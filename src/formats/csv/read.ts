import { indexNames } from '../../table/names.js';
import type { Table } from '../../table/table.js';
import { type Cells, Collector, type Room } from '../cells/cells.js';
import { typeGrid } from '../cells/grid.js';
import { rulesFrom } from '../cells/rules.js';
import type { Input } from '../input.js';
import { checkCells } from '../limits.js';
import type { Reading } from '../options.js';
import { type BlockCells, MODE, NUMBERS, TEXTS } from './csv-block.task.js';
import { type Dialect, findDialect } from './dialect.js';
import { modesOf, type Placed, scanBlocks } from './scan.js';

/** Shorter runs are copied faster by a loop than through a view. */
const LONG_RUN = 64;

/** Gathers some columns of a file from its blocks. */
class Gathering {
  readonly room: Room = { rows: 0, texts: 0 };
  readonly #collectors: Map<string, Collector>;
  #rows = 0;

  /** `names` are in the file's order. */
  constructor(names: readonly string[]) {
    this.#collectors = new Map(names.map((name) => [name, new Collector(name, this.room)]));
  }

  add({ values, codes, kinds, texts }: BlockCells, rows: number): void {
    const [from, to] = [this.#rows, this.#rows + rows];
    // Each text of the block is looked up once in each column that has it.
    const [seenIn, recode] = [new Int32Array(texts.length).fill(-1), new Int32Array(texts.length)];
    let j = 0;
    for (const collector of this.#collectors.values()) {
      const offset = j * rows - from;
      if (kinds[j] & NUMBERS) {
        const into = collector.values(from, to);
        if (rows >= LONG_RUN) into.set(values.subarray(offset + from, offset + to), from);
        else for (let row = from; row < to; row++) into[row] = values[offset + row];
      }
      if (kinds[j] & TEXTS) {
        const into = collector.codes(from, to);
        for (let row = from; row < to; row++) {
          const code = codes[offset + row];
          if (code >= 0 && seenIn[code] !== j) {
            seenIn[code] = j;
            recode[code] = collector.code(texts[code]);
          }
          into[row] = code < 0 ? -1 : recode[code];
        }
      }
      j++;
    }
    this.#rows = to;
  }

  finish(names: readonly string[]): Cells[] {
    return names.map((name) => (this.#collectors.get(name) as Collector).finish(this.#rows));
  }
}

function planReading(dialect: Dialect, wanted: readonly string[] | undefined, asText: (name: string) => boolean) {
  const present = dialect.names.filter((name) => name !== undefined);
  wanted?.forEach(indexNames(present));
  const chosen = new Set(wanted ?? present);
  const modes = modesOf(dialect, (name) => (chosen.has(name) ? (asText(name) ? MODE.text : MODE.any) : MODE.skip));
  return { modes, names: [...chosen], inOrder: present.filter((name) => chosen.has(name)) };
}

export async function read(input: Input, options: Reading): Promise<Table> {
  const dialect = await findDialect(input, options);
  let places: Pick<Placed<unknown>, 'firstRow' | 'where'>[] = [];
  const readCells = async (
    wanted: readonly string[] | undefined,
    asText: (name: string) => boolean,
  ): Promise<Cells[]> => {
    const { modes, names, inOrder } = planReading(
      dialect,
      wanted,
      (name) => asText(name) || dialect.labelled.has(name),
    );
    const gathering = new Gathering(inOrder);
    places = [];
    for await (const { content, firstRow, rows, share, where } of scanBlocks<BlockCells>(
      input,
      dialect,
      { modes },
      options,
    )) {
      const expected = (firstRow + rows) / share;
      // A file that is heading for twice the limit is refused at once.
      checkCells(Math.max(firstRow + rows, expected / 2) * names.length, options.maxCells);
      if (firstRow + rows > gathering.room.rows) gathering.room.rows = share < 1 ? expected * 1.05 : expected;
      gathering.add(content, rows);
      places.push({ firstRow, where });
    }
    return gathering.finish(names);
  };
  const where = (row: number): string => (places.findLast(({ firstRow }) => firstRow <= row) ?? places[0]).where(row);
  return typeGrid({ ...dialect, mayHaveFooter: true, read: readCells, where }, options);
}

export async function* batches(input: Input, options: Reading): AsyncGenerator<Table> {
  const dialect = await findDialect(input, options);
  const rulesFor = rulesFrom(options);
  // A block is scanned only once, so numbers that are not plain in the sample come as text too.
  const { modes, names, inOrder } = planReading(dialect, options.columns, (name) => rulesFor(name).type !== 'number');
  for await (const { content, firstRow, rows, where } of scanBlocks<BlockCells>(input, dialect, { modes }, options)) {
    const gathering = new Gathering(inOrder);
    gathering.add(content, rows);
    const cells = gathering.finish(names);
    yield typeGrid({ ...dialect, read: async () => cells, where: (row) => where(firstRow + row) }, options);
  }
}

export const names = async (input: Input, options: Reading): Promise<string[]> =>
  (await findDialect(input, options)).names.filter((name) => name !== undefined);
