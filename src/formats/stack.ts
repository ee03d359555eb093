import { type Column, columnLength, type Field, fieldOf } from '../table/column.js';

export function gapColumn(field: Field, rows: number): Column {
  const { type } = field;
  if (type === 'category') return { ...fieldOf(field), type, codes: new Int32Array(rows).fill(-1), levels: [] };
  return { ...fieldOf(field), type, values: new Float64Array(rows).fill(Number.NaN) };
}

/** One column from consecutive parts of one type. */
export function stack(parts: readonly Column[]): Column {
  const [first] = parts;
  if (parts.length === 1) return first;
  const length = parts.reduce((sum, part) => sum + columnLength(part), 0);
  const cells = first.type === 'category' ? new Int32Array(length) : new Float64Array(length);
  const levels = new Map<string, number>();
  let at = 0;
  for (const part of parts) {
    if (part.type === 'category') {
      const recode = part.levels.map((level) => levels.get(level) ?? levels.set(level, levels.size).size - 1);
      for (let row = 0; row < part.codes.length; row++)
        cells[at + row] = part.codes[row] < 0 ? -1 : recode[part.codes[row]];
    } else cells.set(part.values, at);
    at += columnLength(part);
  }
  if (first.type === 'category') return { ...first, codes: cells as Int32Array, levels: [...levels.keys()] };
  return { ...first, values: cells as Float64Array };
}
