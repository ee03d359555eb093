import type { Workspace } from '../../compute/kernel.js';
import type { Exports } from '../../generated/csv.kernel.js';
import { type Mark, plainNumber } from '../cells/numbers.js';
import { decodeUtf8 } from '../utf8.js';
import { powersOfTen } from './powers.js';
import { evenRows, type Fault, joinRows, type Punctuation, type Row } from './rows.js';

/** What to do with a column. The kernel knows the same numbers. */
export const MODE = { skip: 0, any: 1, text: 2, void: 3 };
/** What a column of a block holds. */
export const [NUMBERS, TEXTS] = [1, 2];

export interface Plan extends Punctuation {
  readonly modes: Uint8Array;
  readonly plainMark?: Mark;
  readonly padRows: boolean;
  /** Asks for these columns as text between these delimiters, in place of cells. */
  readonly copy?: { readonly picks: Int32Array; readonly delimiter: string };
}

/** The columns that were not skipped, one after the other. */
export interface BlockCells {
  readonly values: Float64Array;
  readonly codes: Int32Array;
  readonly kinds: Uint8Array;
  readonly texts: readonly string[];
}

export interface Block {
  readonly rows: number;
  readonly lines: number;
  /** The line of each row within the block, from 1. Absent if every line is a row. */
  readonly rowLines?: Int32Array;
  /** A `BlockCells`, or the bytes of a copy. Absent if the block is not UTF-8. */
  readonly content?: BlockCells | Uint8Array;
  readonly fault?: Fault;
}

function cellsOf(rows: readonly Row[], used: readonly number[], { modes, plainMark }: Plan): BlockCells {
  const values = new Float64Array(rows.length * used.length).fill(Number.NaN);
  const codes = new Int32Array(values.length).fill(-1);
  const kinds = new Uint8Array(used.length);
  const texts = new Map<string, number>();
  for (const [row, { cells }] of rows.entries()) {
    for (let column = 0; column < used.length; column++) {
      const cell = cells[used[column]] ?? '';
      const trimmed = cell.trim();
      if (trimmed === '') continue;
      const at = column * rows.length + row;
      if (modes[used[column]] === MODE.any) values[at] = plainNumber(trimmed, plainMark);
      const isText = Number.isNaN(values[at]);
      kinds[column] |= isText ? TEXTS : NUMBERS;
      if (isText) codes[at] = texts.getOrInsert(cell, texts.size);
    }
  }
  return { values, codes, kinds, texts: [...texts.keys()] };
}

export function start(plan: Plan, space: Workspace<Exports>): (bytes: Uint8Array) => Block {
  const { modes, copy, plainMark } = plan;
  const { kernel } = space;
  const positions = [...modes.keys()];
  const used = positions.filter((j) => modes[j] === MODE.any || modes[j] === MODE.text);
  const voids = positions.filter((j) => modes[j] === MODE.void);
  const [delimiter, newline] = [plan.delimiter.charCodeAt(0), plan.newline.charCodeAt(0)];
  const mark = plainMark ? (plainMark === 'point' ? '.' : ',').charCodeAt(0) : 0;
  kernel.configure(modes.length, delimiter, newline, mark, space.put(modes), space.put(powersOfTen()));

  function scan(block: number, length: number, rows: number): BlockCells | undefined {
    const size = rows * used.length;
    const [values, codes] = [space.allocate(Float64Array, size), space.allocate(Int32Array, size)];
    const [kinds, pool] = [space.zeros(Uint8Array, used.length), space.allocate(Uint8Array, length)];
    space.view(Int32Array, codes, size).fill(-1);
    const poolLength = kernel.scan(block, rows, values, codes, kinds, pool);
    const texts = poolLength < 0 ? undefined : decodeUtf8(space.view(Uint8Array, pool, poolLength));
    if (texts === undefined) return undefined;
    return {
      values: space.view(Float64Array, values, size).slice(),
      codes: space.view(Int32Array, codes, poolLength > 0 ? size : 0).slice(),
      kinds: space.view(Uint8Array, kinds, used.length).slice(),
      texts: texts.split('\n').slice(0, -1),
    };
  }

  function pick(block: number, length: number, rows: number, picks: Int32Array): Uint8Array | undefined {
    const out = space.allocate(Uint8Array, length);
    const written = kernel.pick(block, rows, space.put(picks), picks.length, out);
    const bytes = written < 0 ? undefined : space.view(Uint8Array, out, written).slice();
    return bytes && decodeUtf8(bytes) !== undefined ? bytes : undefined;
  }

  function parse(bytes: Uint8Array, lines: number): Block {
    const text = decodeUtf8(bytes);
    if (text === undefined) return { rows: 0, lines };
    const { rows, fault } = evenRows(text, plan, modes.length, voids, plan.padRows);
    const picked = copy && rows.map(({ cells }) => Array.from(copy.picks, (j) => cells[j] ?? ''));
    const content = picked ? new TextEncoder().encode(joinRows(picked, copy.delimiter)) : cellsOf(rows, used, plan);
    return { rows: rows.length, lines, rowLines: Int32Array.from(rows, ({ line }) => line), content, fault };
  }

  return (bytes) =>
    space.scoped(() => {
      const block = space.put(bytes);
      const lines = kernel.countLines(block, bytes.length);
      let content: Block['content'];
      // Every cell of a regular block takes at least a byte.
      if (lines * modes.length <= bytes.length) {
        if (!copy) content = scan(block, bytes.length, lines);
        else if (copy.delimiter === plan.delimiter) content = pick(block, bytes.length, lines, copy.picks);
      }
      return content ? { rows: lines, lines, content } : parse(bytes, lines);
    });
}
