import { counted, FeatsiftError } from '../error.js';
import { checkOptions, type Given, option } from '../options/option.js';
import { names, text } from '../options/values.js';
import { Selection } from '../selectors/selection.js';
import { commandFor } from './command.js';
import { decisionGrid } from './decisions.js';
import { type AnySelection, basis, byMerit, conclusion, evidenceOf } from './findings.js';
import { cellText, type Grid, type GridCell, heading, numericColumns } from './grid.js';
import { Markup, markup } from './markup.js';
import { plotOptions } from './plot.js';
import { SCRIPT } from './script.js';
import { STYLE } from './style.js';

const reportOptions = {
  ...plotOptions,
  file: option(text(), 'The name of the table, for the heading and the command.'),
  command: option(text(), 'The command that reproduces the selection. By default it is made from the options.'),
  readingNotes: option(names(), 'What the reader said about the file.'),
};

export type ReportOptions = Given<typeof reportOptions>;

const MAX_CHIPS = 60;
const POLICY = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

function cell(value: GridCell, field: string, numeric: boolean): Markup {
  if (numeric) return markup`<td class="number" data-value="${value}">${cellText(value)}</td>`;
  return field === 'outcome' ? markup`<td><span class="${value}">${value}</span></td>` : markup`<td>${value}</td>`;
}

function table(grid: Grid, id?: string): Markup {
  const numeric = numericColumns(grid);
  const head = grid.header.map((field, i) => {
    const name = id ? markup`<button>${heading(field)}</button>` : field;
    return markup`<th scope="col"${numeric[i] && markup` class="number"`}>${name}</th>`;
  });
  const rows = grid.rows.map(
    (row) => markup`<tr>${row.map((value, i) => cell(value, grid.header[i], numeric[i]))}</tr>\n`,
  );
  return markup`<div class="scroll"><table${id && markup` id="${id}"`}>
<thead><tr>${head}</tr></thead>
<tbody>${rows}</tbody></table></div>`;
}

/** A note, with the options that it names set as code. */
function noteOf(note: string): Markup {
  const parts = note.split(/("(?:[^"\\]|\\.)*"|`\w+`)/);
  return markup`<p class="note">${parts.map((part) => (/^`\w+`$/.test(part) ? markup`<code>${part.slice(1, -1)}</code>` : part))}</p>`;
}

/** The columns that stay, or those that go where the others are too many to name. */
function chipsOf(selection: AnySelection): Markup {
  const { selected, dropped } = selection;
  const inverse = selected.length > MAX_CHIPS && dropped.length < selected.length;
  const listed = byMerit(selection).filter(({ outcome }) => (outcome === 'dropped') === inverse);
  const chips = listed
    .slice(0, MAX_CHIPS)
    .map(({ feature, outcome }) => markup`<li class="${outcome}">${feature}</li>`);
  const rest = listed.length - chips.length;
  const passed = listed.slice(0, MAX_CHIPS).some(({ outcome }) => outcome === 'passed');
  return markup`<ul class="chips">
${inverse && chips.length > 0 && markup`<li>All but</li>`}${chips}${rest > 0 && markup`<li>and ${counted(rest, 'more', 'more')}</li>`}
</ul>
${passed && markup`<p class="settings">Those in outline stay without having been judged.</p>`}`;
}

function opening(selection: AnySelection, file?: string): Markup {
  const evidence = evidenceOf(selection);
  return markup`<header>
<h1>${conclusion(selection)}${file !== undefined && markup` <span>in ${file}</span>`}</h1>
<p>${basis(selection)}.</p>
${chipsOf(selection)}
${evidence && markup`<div class="evidence">${table(evidence.grid)}</div><p class="settings">${evidence.caption.join(' ')}</p>`}
${selection.notes.map(noteOf)}
</header>`;
}

function reading({ columns, rows, target }: Selection, notes: readonly string[]): Markup {
  const kinds = new Map<string, string[]>();
  for (const { name, type, spelling } of columns) {
    const kind = spelling === undefined ? type : `${type} (${spelling})`;
    const shown = name === target ? `${name} (target)` : name;
    if (!kinds.get(kind)?.push(shown)) kinds.set(kind, [shown]);
  }
  const listed = [...kinds].map(([kind, names]) => [kind, names.length, names.join(', ')]);
  return markup`<p>${counted(rows.used, 'row')} took part${rows.leftOut > 0 && `, and ${counted(rows.leftOut, 'row')} had no target`}.</p>
${notes.map(noteOf)}
<div class="reading">${table({ header: ['read as', 'columns', 'names'], rows: listed })}</div>`;
}

/** One HTML document that explains a selection. It loads nothing, and holds no row of the data. */
export async function report(selection: Selection, options?: ReportOptions): Promise<string> {
  const { file, command, readingNotes = [], ...fitted } = checkOptions('report', reportOptions, options);
  if (!(selection instanceof Selection))
    throw new FeatsiftError('INVALID_SELECTION', 'report takes what fit or Selection.fromJSON gives.');
  const { selectionPlots } = await import('./plots/choose.js');
  const plots = await selectionPlots(selection, fitted);
  const recipe = command ?? commandFor(selection, file ?? 'FILE');
  const settings = Object.entries(selection.options).map(([name, value]) => `${name}: ${JSON.stringify(value)}`);
  return markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<title>${conclusion(selection)}${file !== undefined && ` in ${file}`}</title>
<style>${new Markup(STYLE)}</style>
</head>
<body>
${opening(selection, file)}
${plots.map((svg) => markup`<figure>${new Markup(svg)}</figure>`)}
<section>
<h2>Every decision</h2>
<p class="tools"><input id="search" type="search" placeholder="Search" aria-label="Search the decisions"> <output id="count"></output></p>
${table(decisionGrid(byMerit(selection)), 'decisions')}
</section>
<section>
<h2>How the columns were read</h2>
${reading(selection, readingNotes)}
</section>
<section class="whole">
<h2>To reproduce it</h2>
${recipe === undefined ? markup`<p>This selection was made from code that the command line does not have.</p>` : markup`<pre>${recipe}</pre>`}
<p class="settings">${selection.selector} with ${settings.join(', ')}</p>
</section>
<script>${new Markup(SCRIPT)}</script>
</body>
</html>
`.source;
}
