import { FeatsiftError, quote } from '../../error.js';
import type { Column } from '../../table/column.js';
import { bare, type Cells } from './cells.js';

export const TOTAL = /^(?:(?:grand |sub)?totals?|sum|summe|gesamt|average|mean)\b/i;
/** Fewer rows add up to the last by chance. */
const FEWEST_ROWS = 6;

function footer(where: string, evidence: string): FeatsiftError {
  const advice = 'Give `footerRows` 1 to leave it out (or more, for the rows above it), or 0 to keep it.';
  return new FeatsiftError('AMBIGUOUS_DATA', `The last row, ${where}, does not look like data: ${evidence}. ${advice}`);
}

/** Stops at a last row that begins with a word such as "Total", or that holds nothing but a remark. */
export function refuseLabelledFooter(columns: readonly Cells[], where: (row: number) => string): void {
  const last = (columns[0]?.length ?? 0) - 1;
  const filled = columns.filter(({ values, codes }) => Number.isFinite(values?.[last]) || (codes?.[last] ?? -1) >= 0);
  const { name, codes, texts } = filled[0] ?? {};
  if (last < 2 || !codes || codes[last] < 0 || codes.indexOf(codes[last]) < last) return;
  const text = bare(texts[codes[last]]);
  const alone = filled.length === 1 && columns.length > 2 && filled[0] === columns[0] && /[a-z]:? .* |: /i.test(text);
  const total = TOTAL.test(text) && texts.filter((other) => TOTAL.test(other)).length === 1 && columns.length > 1;
  if (alone || total) throw footer(where(last), `column ${quote(name)} has ${quote(text)}`);
}

/** Stops at a last row in which every number is the sum of those above it. */
export function refuseSums(columns: readonly Column[], where: (row: number) => string): void {
  const summed: string[] = [];
  let last = 0;
  for (const column of columns) {
    if (column.type !== 'number') continue;
    const { values } = column;
    last = values.length - 1;
    if (!values[last]) continue;
    let sum = 0;
    let terms = 0;
    for (let row = 0; row < last; row++) {
      sum += values[row] || 0;
      terms += values[row] ? 1 : 0;
    }
    if (!(Math.abs(sum - values[last]) <= 1e-6 * Math.abs(sum))) return;
    if (terms >= FEWEST_ROWS) summed.push(column.name);
  }
  if (summed.length > 0) throw footer(where(last), `in column ${quote(summed[0])} it is the sum of the rows above`);
}
