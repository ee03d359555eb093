import type { Decision, Selection } from '../selectors/selection.js';
import type { Grid, GridCell } from './grid.js';

function cellOf(value: unknown): GridCell {
  if (typeof value === 'number' || typeof value === 'string') return value;
  return value === undefined || value === null ? undefined : JSON.stringify(value);
}

/** Each decision with every figure behind it, under the names of its fields. */
export function decisionGrid(decisions: readonly Decision[]): Grid {
  const header = [...new Set(['feature', 'outcome', 'reason', ...decisions.flatMap(Object.keys)])];
  return { header, rows: decisions.map((decision) => header.map((field) => cellOf(Reflect.get(decision, field)))) };
}

/** What a spreadsheet would take for a formula, also after blanks and in the full-width forms. */
const FORMULA = /^(\s*[=+\-@＝＋－＠]|[\t\r\n])/;

/** The decisions as CSV for a spreadsheet, in input order. Text that would start a formula gets an apostrophe first. */
export async function decisionsCsv(selection: Selection): Promise<string> {
  const { unparse } = (await import('papaparse')).default;
  const { header, rows } = decisionGrid(selection.decisions);
  const cells = rows.map((row) => row.map((cell) => (cell === -Infinity ? String(cell) : cell)));
  // In some countries a spreadsheet also starts a new cell at a semicolon.
  const quotes = (cell: unknown): boolean => /[;\t]/.test(String(cell));
  const csv = unparse([header, ...cells], { escapeFormulae: FORMULA, quotes, newline: '\n' });
  // Excel reads UTF-8 only after a byte-order mark.
  return `${/\P{ASCII}/u.test(csv) ? '\ufeff' : ''}${csv}\n`;
}
