export type GridCell = string | number | undefined;

/** A table for people, before it is set as text, HTML or CSV. */
export interface Grid {
  readonly header: readonly string[];
  readonly rows: readonly (readonly GridCell[])[];
}

/** Whether each column holds numbers, which align on the right. */
export const numericColumns = ({ header, rows }: Grid): boolean[] =>
  header.map((_, i) => rows.some((row) => typeof row[i] === 'number'));

/** A count in full, and any other number to at least three digits. */
export function cellText(cell: GridCell): string {
  if (typeof cell !== 'number') return cell ?? '';
  if (Number.isSafeInteger(cell) || !Number.isFinite(cell)) return String(cell);
  const size = Math.abs(cell);
  if (size < 1e-3 || size >= 1e9) return cell.toExponential(2);
  return size >= 10 ? cell.toFixed(1) : cell.toPrecision(3);
}

/** A field's name as a heading: pValue becomes "p value". */
export const heading = (field: string): string => field.replace(/(?<=.)[A-Z]/g, ' $&').toLowerCase();
