import { FeatsiftError, quote } from '../../error.js';
import { indexNames, positionalName } from '../../table/names.js';
import { type Cells, Collector, type Room } from '../cells/cells.js';
import { checkCells, checkColumns } from '../limits.js';

type Nested = Record<string, unknown>;

export const isRecord = (value: unknown): value is Nested =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** A string, else a token that JSON.parse would round, or refuse although Python writes it. */
const DELICATE = /"(?:[^"\\]+|\\.)*"|(?<![\d.eE+-])(-?\d{16,}(?![\d.eE])|NaN|-?Infinity)/g;

/** Parses JSON with long integers as text, so that no digit is lost. */
export function parseJson(text: string): unknown {
  if (!/NaN|Infinity|[:,[]\s*-?\d{16}/.test(text)) return JSON.parse(text);
  return JSON.parse(text.replace(DELICATE, (token, bare) => (bare ? `"${bare}"` : token)));
}

const DEEPEST = 32;

/** Gathers columns from records. A nested value spreads into `name.key` or `name[0]`. */
export class RecordGathering {
  readonly #room: Room = { rows: 0, texts: 0 };
  readonly #columns = new Map<string, { collector?: Collector; asText: boolean; row: number; filled: boolean }>();
  readonly #wanted?: ReadonlySet<string>;
  readonly #asText: (name: string) => boolean;
  readonly #maxCells?: number;
  /** Names that held records or lists, and otherwise only gaps, are no columns. */
  readonly #parents = new Set<string>();
  #rows = 0;

  constructor(wanted: readonly string[] | undefined, asText: (name: string) => boolean, maxCells?: number) {
    this.#wanted = wanted && new Set(wanted);
    this.#asText = asText;
    this.#maxCells = maxCells;
  }

  get rows(): number {
    return this.#rows;
  }

  get names(): string[] {
    return [...this.#columns].filter(([name, { filled }]) => filled || !this.#parents.has(name)).map(([name]) => name);
  }

  add(record: unknown): void {
    if (Array.isArray(record)) for (const [j, cell] of record.entries()) this.#set(positionalName(j), cell, 0);
    else if (isRecord(record)) for (const key in record) this.#set(key, record[key], 0);
    else
      throw new FeatsiftError(
        'INVALID_DATA',
        `Row ${this.#rows + 1} is ${quote(String(record))}, not a record of cells.`,
      );
    this.#rows++;
    checkCells(this.#rows * (this.#wanted ?? this.#columns).size, this.#maxCells);
  }

  /** The wanted columns. Those that no record had are an error, unless `mayLack`. */
  finish(mayLack = false): Cells[] {
    const seen = this.names;
    if (!mayLack) this.#wanted?.forEach(indexNames(seen));
    return [...(this.#wanted ?? seen)].flatMap((name) => this.#columns.get(name)?.collector?.finish(this.#rows) ?? []);
  }

  #set(name: string, cell: unknown, depth: number): void {
    if (typeof cell === 'object' && cell !== null) {
      if (depth === DEEPEST)
        throw new FeatsiftError('INVALID_DATA', `Row ${this.#rows + 1} is nested over ${DEEPEST} deep.`);
      this.#parents.add(name);
      for (const [key, inner] of Object.entries(cell)) {
        this.#set(Array.isArray(cell) ? `${name}[${key}]` : `${name}.${key}`, inner, depth + 1);
      }
      return;
    }
    let column = this.#columns.get(name);
    if (!column) {
      const collector = (this.#wanted?.has(name) ?? true) ? new Collector(name, this.#room) : undefined;
      column = { collector, asText: this.#asText(name), row: -1, filled: false };
      checkColumns(this.#columns.set(name, column).size);
    }
    if (column.row === this.#rows) {
      throw new FeatsiftError(
        'INVALID_DATA',
        `Two cells of row ${this.#rows + 1} are named ${quote(name)}. Rename one.`,
      );
    }
    column.row = this.#rows;
    column.filled ||= cell !== null && cell !== undefined;
    column.collector?.add(this.#rows, cell, column.asText);
  }
}
