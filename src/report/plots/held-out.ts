import { areaY, dot, gridX, gridY, line, ruleX, ruleY, text } from '@observablehq/plot';
import { counted } from '../../error.js';
import type { HeldOut } from '../../evaluation/held-out.js';
import { cellText } from '../grid.js';
import { DASHED, FAINT, type Figure, INK, label, MUTED, marginFor, PALETTE, textWidth } from './figure.js';

type Panel = Figure['panels'][number];

type Point = Pick<HeldOut, 'featureCount' | 'score' | 'standardError'>;

interface Contender extends Point {
  readonly name: string;
  readonly curve?: readonly Point[];
}

/** A contender as it is drawn. Its symbol stands beside its name, so that colour is not the only clue. */
type Drawn = Contender & { readonly colour: string; readonly symbol?: string };

const SYMBOLS = ['circle', 'square', 'triangle', 'diamond', 'star', 'cross', 'wye'];
const CURVE_HEIGHT = 340;
const low = ({ score, standardError }: Point): number => score - standardError;
const high = ({ score, standardError }: Point): number => score + standardError;

/** Each contender's score with its standard error. */
function intervals(rows: readonly Drawn[], scoring: string): Panel {
  const placed = rows.map((row, place) => ({ ...row, place }));
  const size = ({ featureCount: count }: Contender): string =>
    count === 0 ? '' : ` with ${Number(count.toFixed(1))} column${count === 1 ? '' : 's'}`;
  return {
    height: 56 + 28 * rows.length,
    marginLeft: marginFor(rows.map(({ name }) => name)),
    marginRight: 160,
    marginTop: 10,
    marginBottom: 46,
    x: { label: `held-out ${scoring}`, labelAnchor: 'center', labelArrow: false, labelOffset: 38, inset: 10, ticks: 6 },
    y: { domain: [rows.length - 0.5, -0.5], axis: null },
    marks: [
      gridX({ ticks: 6 }),
      ruleY(placed, { y: 'place', x1: low, x2: high, stroke: 'colour', strokeWidth: 2 }),
      dot(placed, { x: 'score', y: 'place', r: 4.5, fill: 'colour', symbol: ({ symbol = 'circle' }) => symbol }),
      text(placed, { y: 'place', text: ({ name }) => label(name), frameAnchor: 'left', textAnchor: 'end', dx: -8 }),
      text(placed, {
        y: 'place',
        text: (row) => `${cellText(row.score)}${size(row)}`,
        frameAnchor: 'right',
        textAnchor: 'start',
        dx: 8,
        fill: MUTED,
      }),
    ],
  };
}

/** Moves labels down, as little as keeps them `gap` apart. */
function spread<Label extends { score: number }>(labels: readonly Label[], gap: number): Label[] {
  let ceiling = Infinity;
  return labels
    .toSorted((a, b) => b.score - a.score)
    .map((entry) => {
      ceiling = Math.min(entry.score, ceiling - gap);
      return { ...entry, score: ceiling };
    });
}

/** Score against the number of features, with each line named at its end. */
function curves(rows: readonly Drawn[], baselines: readonly Contender[], scoring: string): Panel {
  const points = rows.flatMap(({ name, colour, symbol, curve = [] }) =>
    curve.map((point) => ({ ...point, name, colour, symbol })),
  );
  const all = [...points, ...baselines];
  const [least, most] = [Math.min(...all.map(low)), Math.max(...all.map(high))];
  const counts = points.map(({ featureCount }) => featureCount);
  const ends = rows.flatMap(({ name, colour, symbol, curve }) =>
    curve?.length ? { name, colour, symbol, score: curve[curve.length - 1].score } : [],
  );
  const names = spread(
    [...ends, ...baselines.map((base) => ({ ...base, colour: MUTED, symbol: undefined }))],
    (15 * (most - least)) / (CURVE_HEIGHT - 80),
  );
  const along = { x: 'featureCount', z: 'name' };
  return {
    height: CURVE_HEIGHT,
    marginLeft: 50,
    marginRight: Math.max(0, ...names.map(({ name }) => textWidth(label(name)))) + 32,
    marginTop: 30,
    marginBottom: 50,
    x: {
      type: 'log',
      base: 2,
      ticks: Array.from({ length: 1 + Math.log2(Math.max(...counts)) }, (_, power) => 2 ** power),
      tickFormat: 'd',
      domain: [1, Math.max(2, ...counts)],
      label: 'number of columns',
      labelAnchor: 'center',
      labelArrow: false,
      labelOffset: 38,
      inset: 8,
    },
    y: {
      domain: [Math.min(least, ...names.map(({ score }) => score)), most],
      label: scoring,
      labelArrow: false,
      labelOffset: 50,
      inset: 4,
    },
    marks: [
      gridY(),
      areaY(points, { ...along, y1: low, y2: high, fill: 'colour', fillOpacity: 0.13 }),
      ruleY(baselines, { y: 'score', ...DASHED, stroke: MUTED }),
      line(points, { ...along, y: 'score', stroke: 'colour', strokeWidth: 2 }),
      dot(points, { ...along, y: 'score', symbol: 'symbol', r: 3, fill: 'colour' }),
      text(names, {
        y: 'score',
        text: ({ name }) => label(name),
        fill: 'colour',
        frameAnchor: 'right',
        textAnchor: 'start',
        dx: 22,
      }),
      dot(
        names.filter(({ name, symbol }) => name && symbol),
        { y: 'score', symbol: 'symbol', r: 3.5, fill: 'colour', frameAnchor: 'right', dx: 13 },
      ),
    ],
  };
}

/** Held-out scores beside those of keeping everything and of guessing. */
export function heldOut(
  title: string,
  contenders: readonly Contender[],
  { scoring, everything, guessing }: { scoring: string; everything: HeldOut; guessing: HeldOut },
): Figure {
  const rows = contenders.map((contender, i) => ({
    ...contender,
    colour: PALETTE[i % PALETTE.length],
    symbol: SYMBOLS[i % SYMBOLS.length],
  }));
  const baselines = [
    { ...everything, name: 'all columns', colour: INK },
    { ...guessing, name: 'guessing', colour: FAINT },
  ];
  const curved = contenders.some(({ curve }) => curve?.length);
  return {
    title,
    subtitle: `Scores on rows that had no part in the choice. ${curved ? 'Bands and bars' : 'Bars'} reach one standard error to each side.`,
    legend: [],
    panels: [...(curved ? [curves(rows, baselines, scoring)] : []), intervals([...rows, ...baselines], scoring)],
  };
}

/** The cross-validated score at each number of features, and the number that was kept. */
export function eliminationCurve(points: readonly Point[], kept: number): Figure {
  const panel = curves(
    [{ ...points[0], name: '', colour: PALETTE[0], symbol: 'circle', curve: points }],
    [],
    'cross-validated score',
  );
  return {
    title: 'Score by number of columns',
    subtitle: 'The band reaches one standard error to each side.',
    legend: [{ label: `${counted(kept, 'column')} kept`, colour: INK, shape: 'dashes' }],
    panels: [{ ...panel, marks: [panel.marks, ruleX([kept], DASHED)] }],
  };
}
