import { type Column, columnLength } from './column.js';

/** One distinct value of a column: text, a number (times and booleans too), or null for being missing. */
export type Label = string | number | null;

/** A column as levels: each row's position in `labels`. */
export interface Coded {
  readonly codes: Int32Array;
  /** Only values that occur, in ascending order, then null if there are gaps. */
  readonly labels: readonly Label[];
}

/** Ascending order that depends on no locale, with the gap last. */
export function compareLabels(a: Label, b: Label): number {
  if (a === null || b === null) return Number(a === null) - Number(b === null);
  return a < b ? -1 : Number(a > b);
}

/** Writes each row's position among the distinct values in order of appearance, and gives those, up to `limit` + 1. */
function firstSeen(values: Float64Array | Int32Array, codes: Int32Array, limit: number): number[] {
  const found: number[] = [];
  const slots = values.length > 1024 ? 1024 : 16;
  const small = new Int32Array(slots).fill(-1);
  const others = new Map<number, number>();
  for (let row = 0; row < values.length && found.length <= limit; row++) {
    const value = values[row];
    const slot = value & (slots - 1);
    if (slot === value) {
      if (small[slot] < 0) small[slot] = found.push(slot) - 1;
      codes[row] = small[slot];
    } else {
      const key = Number.isFinite(value) ? value : Number.NaN;
      if (!others.has(key)) others.set(key, found.push(key) - 1);
      codes[row] = others.get(key) as number;
    }
  }
  return found;
}

function recode(codes: Int32Array, order: readonly number[]): Int32Array {
  const rank = new Int32Array(order.length);
  for (let i = 0; i < order.length; i++) rank[order[i]] = i;
  for (let row = 0; row < codes.length; row++) codes[row] = rank[codes[row]];
  return codes;
}

/** Takes each distinct value as a level. Gives undefined as soon as there are more than `limit`. */
export function codeLevels(column: Column): Coded;
export function codeLevels(column: Column, limit: number): Coded | undefined;
export function codeLevels(column: Column, limit = Infinity): Coded | undefined {
  const codes = new Int32Array(columnLength(column));
  const values = firstSeen(column.type === 'category' ? column.codes : column.values, codes, limit);
  if (values.length > limit) return undefined;
  const found = values.map((value): Label => {
    if (Number.isNaN(value)) return null;
    return column.type === 'category' ? (column.levels[value] ?? null) : value;
  });
  const order = found.map((_, code) => code).sort((a, b) => compareLabels(found[a], found[b]));
  return { codes: recode(codes, order), labels: order.map((code) => found[code]) };
}
