import measure from 'fast-string-truncated-width';
import { cellText, type Grid, numericColumns } from '../report/grid.js';
import { visible } from '../report/markup.js';

/** A longer cell pushes its own row along, and does not widen the others. */
const MAX_PADDED = 40;
const MIN_WRAPPED = 24;
const GAP = '  ';

const widthOf = (text: string): number => measure(text).width;

/** Breaks text at spaces, into lines that begin at column `indent` of the terminal. */
function wrapped(text: string, indent: number): string {
  const room = (process.stdout.columns || Infinity) - indent;
  if (room < MIN_WRAPPED || text.length <= room) return text;
  return text.replace(new RegExp(`(?=.{${room + 1}})(.{1,${room}}) |.+`, 'g'), (rest, line?: string) =>
    line === undefined ? rest : `${line}\n${' '.repeat(indent)}`,
  );
}

/** Rows under a header, in aligned columns. On a terminal, the last column wraps. */
export function textTable(grid: Grid): string {
  const numeric = numericColumns(grid);
  const [header, ...rows] = [grid.header, ...grid.rows].map((cells) => cells.map((cell) => visible(cellText(cell))));
  const widths = header.map((name, i) =>
    rows.reduce((most, cells) => Math.max(most, Math.min(widthOf(cells[i]), MAX_PADDED)), widthOf(name)),
  );
  const indent = widths.slice(0, -1).reduce((total, width) => total + width + GAP.length, 0);
  const aligned = (cell: string, i: number): string => {
    const padding = ' '.repeat(Math.max(0, widths[i] - widthOf(cell)));
    if (numeric[i]) return padding + cell;
    return i < header.length - 1 ? cell + padding : wrapped(cell, indent);
  };
  const rule = widths.map((width) => '-'.repeat(width));
  return [header, rule, ...rows].map((cells) => cells.map(aligned).join(GAP).trimEnd()).join('\n');
}
