import { counted, quote } from '../../error.js';
import { LIMITS, tooLarge } from '../limits.js';

/** A column as a file holds it, before it has a type. Each cell is empty, a plain number or a text. */
export interface Cells {
  readonly name: string;
  readonly length: number;
  /** The numbers that can be read in only one way, with NaN for every other cell. Absent if there are none. */
  readonly values?: Float64Array;
  /** Each text cell's position in `texts`, with −1 for every other cell. Absent if there are none. */
  readonly codes?: Int32Array;
  /** Distinct, in the order of their first rows. */
  readonly texts: readonly string[];
}

/** What the columns of one table share while they are collected. */
export interface Room {
  /** How many rows to expect. A good guess saves growing. */
  rows: number;
  texts: number;
}

/** Gathers one column, row after row. Rows that are left out are empty. */
export class Collector {
  readonly #name: string;
  readonly #room: Room;
  readonly #positions = new Map<string, number>();
  #values = new Float64Array(0);
  #codes = new Int32Array(0);
  #valueRows = 0;
  #codeRows = 0;

  constructor(name: string, room: Room) {
    this.#name = name;
    this.#room = room;
  }

  /** The array in which the caller must set the numbers of all rows from `from` up to `to`. */
  values(from: number, to: number): Float64Array {
    if (to > this.#values.length) {
      const grown = new Float64Array(this.#capacity(to, this.#values.length));
      grown.set(this.#values.subarray(0, this.#valueRows));
      this.#values = grown;
    }
    if (from > this.#valueRows) this.#values.fill(Number.NaN, this.#valueRows, from);
    this.#valueRows = to;
    return this.#values;
  }

  /** The same for the codes of texts. */
  codes(from: number, to: number): Int32Array {
    if (to > this.#codes.length) {
      const grown = new Int32Array(this.#capacity(to, this.#codes.length));
      grown.set(this.#codes.subarray(0, this.#codeRows));
      this.#codes = grown;
    }
    if (from > this.#codeRows) this.#codes.fill(-1, this.#codeRows, from);
    this.#codeRows = to;
    return this.#codes;
  }

  code(text: string): number {
    const known = this.#positions.get(text);
    if (known !== undefined) return known;
    if (++this.#room.texts > LIMITS.texts) {
      const problem = `The table has more than ${counted(LIMITS.texts, 'distinct text')}, as in column ${quote(this.#name)}.`;
      throw tooLarge(`${problem} Remove identifiers and free text, or leave the table on disk with \`engine\` duckdb.`);
    }
    this.#positions.set(text, this.#positions.size);
    return this.#positions.size - 1;
  }

  /** Sets one cell from a format that has types of its own. */
  add(row: number, cell: unknown, asText: boolean): void {
    if (cell === null || cell === undefined || cell === '') return;
    if (typeof cell === 'number' && !asText) this.values(row, row + 1)[row] = cell;
    else this.codes(row, row + 1)[row] = this.code(cell instanceof Date ? cell.toISOString() : String(cell));
  }

  finish(length: number): Cells {
    this.#room.rows = length;
    return {
      name: this.#name,
      length,
      values: this.#valueRows > 0 ? this.values(length, length).subarray(0, length) : undefined,
      codes: this.#codeRows > 0 ? this.codes(length, length).subarray(0, length) : undefined,
      texts: [...this.#positions.keys()],
    };
  }

  #capacity(needed: number, present: number): number {
    return Math.ceil(Math.max(needed, this.#room.rows, present * 1.5));
  }
}

/** A text without its padding and without the guards that keep a spreadsheet from interpreting it. */
export function bare(text: string): string {
  const trimmed = text.trim();
  if (trimmed.startsWith("'") && FORMULA.test(trimmed.slice(1))) return trimmed.slice(1);
  // Quotes survive the parser only after padding, or in the form ="00501".
  const guarded = trimmed.endsWith('"') && /^(=|\s+)"([^"]*)"\s*$/.exec(text);
  return guarded ? guarded[2].trim() : trimmed;
}

/** Text that makes a spreadsheet call a function or another program. */
export const FORMULA = /^[=+\-@](?:.*[a-z\d]\(|[^|]*\|[^!]*!)/is;
