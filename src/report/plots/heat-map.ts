import { frame, rect, scale, text } from '@observablehq/plot';
import { type Figure, INK, type Key, label, MUTED, marginFor, WIDTH } from './figure.js';

/** Named columns in groups, the first of each being the one that stays. */
export interface Matrix {
  readonly groups: readonly (readonly string[])[];
  /** Pairs of positions among the groups' columns. A pair that is absent is not known. */
  readonly pairs: readonly { readonly left: number; readonly right: number; readonly r: number }[];
}

const UNKNOWN = '#e4e7eb';
const MAX_CELL = 54;
const LABELLED_CELL = 42;

/** Correlations, with each group as a framed block on the diagonal. */
export function heatMap(title: string, subtitle: string, { groups, pairs }: Matrix): Figure {
  const names = groups.flat();
  const n = names.length;
  let next = 0;
  const blocks = groups.map(({ length }) => {
    next += length;
    return { from: next - length - 0.5, to: next - 0.5, length };
  });
  const keepers = new Set(groups.map(([kept]) => kept));
  const rows = names.map((name, place) => ({ name: label(name), place, kept: keepers.has(name) }));
  const cells = [
    ...pairs.flatMap(({ left, right, r }) => [
      { x: left, y: right, r },
      { x: right, y: left, r },
    ]),
    ...rows.map(({ place }) => ({ x: place, y: place, r: 1 })),
  ];
  const margin = marginFor(names);
  const cell = Math.min(MAX_CELL, Math.floor((WIDTH - margin) / n));
  const colour = scale({ color: { type: 'linear', scheme: 'RdBu', domain: [-1.15, 1.15] } });
  const legend: Key[] = [-1, -0.5, 0, 0.5, 1].map((r) => ({
    label: r === -1 ? 'r = −1' : String(r).replace('-', '−'),
    colour: colour.apply(r),
  }));
  if (cells.length < n * n) legend.push({ label: 'not recorded', colour: UNKNOWN });
  const axes = [true, false].flatMap((kept) => {
    const shown = rows.filter((row) => row.kept === kept);
    const style = {
      text: 'name',
      textAnchor: 'end',
      fontSize: Math.min(12, cell - 1),
      ...(kept ? { fontWeight: 'bold' } : { fill: MUTED }),
    } as const;
    return [
      text(shown, { ...style, x: -0.5, y: 'place', dx: -6 }),
      text(shown, { ...style, x: 'place', y: n - 0.5, dy: 7, rotate: -60 }),
    ];
  });
  return {
    title,
    subtitle,
    legend,
    panels: [
      {
        height: 6 + cell * n + margin,
        marginLeft: margin,
        marginRight: WIDTH - margin - cell * n,
        marginTop: 6,
        marginBottom: margin,
        x: { domain: [-0.5, n - 0.5], axis: null },
        y: { domain: [n - 0.5, -0.5], axis: null },
        marks: [
          frame({ fill: UNKNOWN }),
          rect(cells, {
            x1: ({ x }) => x - 0.5,
            x2: ({ x }) => x + 0.5,
            y1: ({ y }) => y - 0.5,
            y2: ({ y }) => y + 0.5,
            fill: ({ r }) => colour.apply(r),
            stroke: '#fff',
            strokeWidth: cell > 16 ? 1 : 0.4,
          }),
          text(cell >= LABELLED_CELL ? cells.filter(({ x, y }) => x !== y) : [], {
            x: 'x',
            y: 'y',
            text: ({ r }) => r.toFixed(2).replace('-0.00', '0.00').replace('-', '−'),
            fill: ({ r }) => (Math.abs(r) > 0.7 ? '#fff' : INK),
            fontSize: 11,
          }),
          rect(
            blocks.filter(({ length }) => length > 1),
            { x1: 'from', x2: 'to', y1: 'from', y2: 'to', fill: 'none', stroke: INK, strokeWidth: 2 },
          ),
          axes,
        ],
      },
    ],
  };
}
