import { type PlotOptions, plot } from '@observablehq/plot';
import { parseHTML } from 'linkedom/worker';
import { Markup, markup, visible } from '../markup.js';

export const WIDTH = 760;
/** The height of one labelled row. */
export const ROW = 18;
const PADDING = 20;
const LINE = 18;
const MAX_LABEL = 210;

/** From Okabe and Ito's palette, which people with any kind of colour blindness can tell apart. */
export const PALETTE = ['#0072b2', '#d55e00', '#009e73', '#cc79a7', '#e69f00', '#56b4e9'];
export const [INK, MUTED, FAINT] = ['#1b2430', '#5b6675', '#b4bcc7'];
export const OUTCOME_COLOURS = { kept: PALETTE[0], dropped: FAINT, passed: PALETTE[5] };
export const DASHED = { stroke: INK, strokeDasharray: '5 4' };

/** One entry of a legend. */
export interface Key {
  readonly label: string;
  readonly colour: string;
  readonly shape?: 'square' | 'dot' | 'line' | 'dashes';
}

export interface Figure {
  readonly title: string;
  readonly subtitle: string;
  readonly legend: readonly Key[];
  /** Drawn one below the other. */
  readonly panels: readonly (PlotOptions & { readonly height: number })[];
}

function letterWidth(letter: string): number {
  if (letter >= '\u2e80' || 'MW@%'.includes(letter)) return 12;
  if (letter !== letter.toLowerCase() || 'mw'.includes(letter)) return 9;
  return 'fijlrt .,:;()'.includes(letter) ? 4 : 6.8;
}

/** About how many pixels the text takes in 12 px Arial. Nothing can measure it outside a browser. */
export const textWidth = (text: string): number => [...text].reduce((width, letter) => width + letterWidth(letter), 0);

/** A name that fits a margin. It loses its middle, since long names tend to differ at their ends. */
export function label(name: string): string {
  const letters = [...visible(name)];
  let short = letters.join('');
  for (let half = 22; textWidth(short) > MAX_LABEL; half--) {
    if (2 * half < letters.length) short = [...letters.slice(0, half), '…', ...letters.slice(-half)].join('');
  }
  return short;
}

/** The margin that holds the labels of these names. */
export const marginFor = (names: readonly string[]): number =>
  Math.ceil(Math.max(24, ...names.map((name) => 1.08 * textWidth(label(name))))) + 14;

/** Where each of the pieces goes when they flow like words across the figure. */
function flow(widths: readonly number[], gap: number): { x: number; line: number }[] {
  let [x, line] = [0, 0];
  return widths.map((width) => {
    if (x > 0 && x + width > WIDTH) [x, line] = [0, line + 1];
    const place = { x, line };
    x += width + gap;
    return place;
  });
}

function wrap(text: string): string[] {
  const words = text.split(' ');
  const lines: string[][] = [];
  flow(words.map(textWidth), textWidth(' ')).forEach(({ line }, i) => {
    lines[line] = [...(lines[line] ?? []), words[i]];
  });
  return lines.map((line) => line.join(' '));
}

function swatch({ colour, shape = 'square' }: Key): Markup {
  if (shape === 'square') return markup`<rect x="2" y="-10" width="12" height="12" rx="2" fill="${colour}"/>`;
  if (shape === 'dot') return markup`<circle cx="8" cy="-4" r="4" fill="${colour}"/>`;
  const style = shape === 'dashes' ? markup`stroke-dasharray="4 2"` : markup`stroke-width="2.5"`;
  return markup`<path d="M0,-4h16" stroke="${colour}" ${style}/>`;
}

/** The same document model serves Node, pages and workers, the last of which have none of their own. */
function drawPanel(options: PlotOptions, top: number): Markup {
  const svg = plot({ width: WIDTH, ...options, document: parseHTML('<html></html>').document });
  svg.querySelector('style')?.remove();
  for (const inherited of ['class', 'font-family', 'font-size']) svg.removeAttribute(inherited);
  svg.setAttribute('y', String(top));
  svg.setAttribute('overflow', 'visible');
  return new Markup(svg.outerHTML);
}

/** A whole SVG document, which can also stand inside HTML. */
export function draw({ title, subtitle, legend, panels }: Figure): string {
  const lines = wrap(subtitle);
  const places = flow(
    legend.map((key) => 21 + textWidth(key.label)),
    14,
  );
  const legendTop = 42 + LINE * lines.length;
  let bottom = legendTop + LINE * (places.at(-1)?.line ?? -1) + 14;
  const drawn = panels.map((panel, i) => {
    bottom += panel.height + (i > 0 ? PADDING : 0);
    return drawPanel(panel, bottom - panel.height);
  });
  const keys = legend.map((key, i) => {
    const place = `translate(${Math.round(places[i].x)},${legendTop + LINE * places[i].line})`;
    return markup`<g transform="${place}">${swatch(key)}<text x="21">${key.label}</text></g>`;
  });
  const [width, height] = [WIDTH + 2 * PADDING, bottom + 2 * PADDING];
  return markup`<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}"
 role="img" font-family="Arimo, Arial, Helvetica, sans-serif" font-size="12" color="${INK}" fill="${INK}">
<title>${title}</title>
<rect width="${width}" height="${height}" fill="#fff"/>
<g transform="translate(${PADDING},${PADDING})">
<text y="14" font-size="17" font-weight="bold">${title}</text>
${lines.map((line, i) => markup`<text y="${35 + LINE * i}" fill="${MUTED}">${line}</text>`)}
${keys}
${drawn}
</g>
</svg>
`.source;
}
