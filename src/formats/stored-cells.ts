/** Whether a cell is an integer that a number would change. */
export const isInexact = (cell: unknown): boolean =>
  typeof cell === 'bigint' && Math.abs(Number(cell)) >= 2 ** 53 && BigInt(Number(cell)) !== cell;

/** Any cell as a label, with JSON for what is nested. */
export function labelOf(cell: unknown): string | null {
  if (cell === null || cell === undefined) return null;
  if (typeof cell !== 'object') return String(cell);
  return JSON.stringify(cell, (_, value) => (typeof value === 'bigint' ? String(value) : value));
}
