import { areaY, dot, gridX, gridY, line, ruleY, text } from '@observablehq/plot';
import { figure } from '../../error.js';
import type { Held } from '../findings.js';
import { DASHED, FAINT, type Figure, INK, label, MUTED, marginFor, PALETTE, textWidth } from './figure.js';

type Panel = Figure['panels'][number];

export interface Contender extends Held {
  readonly name: string;
  readonly curve?: readonly {
    readonly featureCount: number;
    readonly score: number;
    readonly standardError?: number;
  }[];
}

const SYMBOLS = ['circle', 'square', 'triangle', 'diamond', 'star', 'cross'];
const CURVE_HEIGHT = 340;
const low = ({ score, standardError = 0 }: { score: number; standardError?: number }): number => score - standardError;
const high = ({ score, standardError = 0 }: { score: number; standardError?: number }): number => score + standardError;

/** Each contender's score with its standard error. */
function intervals(rows: readonly (Contender & { colour: string })[], scoring: string): Panel {
  const placed = rows.map((row, place) => ({ ...row, place }));
  const size = ({ featureCount: count }: Contender): string =>
    count === undefined ? '' : ` with ${Number(count.toFixed(1))} column${count === 1 ? '' : 's'}`;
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
      dot(placed, { x: 'score', y: 'place', r: 4.5, fill: 'colour' }),
      text(placed, { y: 'place', text: ({ name }) => label(name), frameAnchor: 'left', textAnchor: 'end', dx: -8 }),
      text(placed, {
        y: 'place',
        text: (row) => `${figure(row.score)}${size(row)}`,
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

/** Score against the number of features, with each line named at its end so that colour is not the only clue. */
function curves(
  rows: readonly (Contender & { colour: string })[],
  baselines: readonly Contender[],
  scoring: string,
): Panel {
  const points = rows.flatMap(({ name, colour, curve = [] }, i) =>
    curve.map((point) => ({ ...point, name, colour, symbol: SYMBOLS[i % SYMBOLS.length] })),
  );
  const all = [...points, ...baselines];
  const [least, most] = [Math.min(...all.map(low)), Math.max(...all.map(high))];
  const counts = points.map(({ featureCount }) => featureCount);
  const ends = rows.flatMap(({ name, colour, curve }) =>
    curve?.length ? { name, colour, score: curve[curve.length - 1].score } : [],
  );
  const names = spread(
    [...ends, ...baselines.map((base) => ({ ...base, colour: MUTED }))],
    (15 * (most - least)) / (CURVE_HEIGHT - 80),
  );
  const along = { x: 'featureCount', z: 'name' };
  return {
    height: CURVE_HEIGHT,
    marginLeft: 50,
    marginRight: Math.max(...names.map(({ name }) => textWidth(label(name)))) + 16,
    marginTop: 30,
    marginBottom: 50,
    x: {
      type: 'log',
      ticks: [1, 2, 3, 5, 10, 20, 50, 100, 200, 500, 1e3, 2e3, 5e3, 1e4].filter(
        (count) => count <= Math.max(...counts),
      ),
      tickFormat: 'd',
      domain: [1, Math.max(2, ...counts)],
      label: 'number of columns',
      labelAnchor: 'center',
      labelArrow: false,
      labelOffset: 38,
      inset: 8,
    },
    y: {
      domain: [Math.min(least, ...names.map(low)), most],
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
        dx: 6,
      }),
    ],
  };
}

/** Held-out scores beside those of keeping everything and of guessing. */
export function heldOut(
  title: string,
  contenders: readonly Contender[],
  { scoring, everything, guessing }: { scoring: string; everything: Held; guessing: Held },
): Figure {
  const rows = contenders.map((contender, i) => ({ ...contender, colour: PALETTE[i % PALETTE.length] }));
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
