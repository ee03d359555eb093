import { gridX, gridY, rectY, ruleX, ruleY, text } from '@observablehq/plot';
import { counted, figure } from '../../error.js';
import type { Decision } from '../../selectors/selection.js';
import { DASHED, type Figure, INK, type Key, label, MUTED, marginFor, OUTCOME_COLOURS, ROW, WIDTH } from './figure.js';

const MAX_BARS = 40;
const BARS_OF_MANY = 25;

export interface Ranked {
  readonly feature: string;
  readonly value: number;
  /** Where the selector has an order of its own, which the values need not follow. */
  readonly rank?: number;
  /** Absent where features were only scored. */
  readonly outcome?: Decision['outcome'];
}

interface Bar extends Ranked {
  readonly rank: number;
  /** The value, held finite. */
  readonly length: number;
  readonly colour: string;
}

/** The number of bars above the cut-off, if the outcome changes just once down the ranking. */
function cutOff(bars: readonly Bar[]): number | undefined {
  const changes = bars.filter((bar, i) => i > 0 && bar.outcome !== bars[i - 1].outcome);
  return changes.length === 1 ? changes[0].rank - 1 : undefined;
}

const extent = (bars: readonly Bar[]): [number, number] => {
  const [least, most] = [Math.min, Math.max].map((end) => bars.reduce((found, { length }) => end(found, length), 0));
  return [least, most > least ? most : 1];
};

function labelledBars(bars: readonly Bar[], measure: string, cut?: number): Figure['panels'][number] {
  const row = bars.length > 12 ? ROW : 26;
  const band = { y1: (bar: Bar) => bar.rank - 0.38, y2: (bar: Bar) => bar.rank + 0.38 };
  return {
    height: 52 + row * bars.length,
    marginLeft: marginFor(bars.map(({ feature }) => feature)),
    marginRight: 56,
    marginTop: 6,
    marginBottom: 46,
    x: { domain: extent(bars), label: measure, labelAnchor: 'center', labelArrow: false, labelOffset: 38 },
    y: { domain: [Math.max(1, bars.length) + 0.5, 0.5], type: 'linear', axis: null },
    marks: [
      gridX(),
      rectY(bars, { x1: 0, x2: 'length', ...band, fill: 'colour' }),
      ruleX([0]),
      text(bars, { y: 'rank', text: (bar) => label(bar.feature), frameAnchor: 'left', textAnchor: 'end', dx: -8 }),
      text(bars, {
        x: (bar) => Math.max(0, bar.length),
        y: 'rank',
        text: (bar) => figure(bar.value).replace('Infinity', '∞'),
        textAnchor: 'start',
        dx: 5,
        fill: MUTED,
      }),
      cut !== undefined && cut < bars.length ? ruleY([cut + 0.5], { ...DASHED, insetRight: -56 }) : null,
    ],
  };
}

/** All the features by rank. The axis is logarithmic, since the first few ranks are the ones that matter. */
function overview(bars: readonly Bar[], measure: string, cut?: number): Figure['panels'][number] {
  // Neighbours of one colour that would share a pixel are drawn as one, which bounds the size of the picture.
  const pixel = (bar: Bar): number => Math.floor((WIDTH * Math.log(bar.rank)) / Math.log(bars.length));
  const steps = bars.filter(
    (bar, i) => i === 0 || pixel(bar) > pixel(bars[i - 1]) || bar.colour !== bars[i - 1].colour,
  );
  return {
    height: 210,
    marginLeft: 50,
    marginRight: 56,
    marginTop: 36,
    marginBottom: 42,
    x: {
      type: 'log',
      domain: [1, bars.length + 1],
      ticks: [1, 3, 10, 30, 100, 300, 1e3, 3e3, 1e4, 3e4, 1e5].filter((rank) => rank <= bars.length),
      tickFormat: (rank: number) => rank.toLocaleString('en'),
      label: `rank among all ${counted(bars.length, 'column')}`,
      labelAnchor: 'center',
      labelArrow: false,
    },
    y: { domain: extent(bars), ticks: 4, label: measure, labelArrow: false, labelOffset: 50 },
    marks: [
      gridY({ ticks: 4 }),
      rectY(steps, {
        x1: 'rank',
        x2: (_, i) => steps[i + 1]?.rank ?? bars.length + 1,
        y: 'length',
        fill: 'colour',
        shapeRendering: 'crispEdges',
      }),
      ruleY([0]),
      cut === undefined ? null : ruleX([cut + 1], DASHED),
    ],
  };
}

/** Features from the highest value down, with the line between those that stay and those that go. */
export function ranking(title: string, measure: string, entries: readonly Ranked[]): Figure {
  const reach = entries.reduce(
    (most, { value }) => (Number.isFinite(value) ? Math.max(most, Math.abs(value)) : most),
    0,
  );
  const limit = 1.15 * reach || 1;
  const bars = entries
    .toSorted((a, b) => (a.rank ?? 0) - (b.rank ?? 0) || b.value - a.value || 0)
    .map((entry, i) => ({
      ...entry,
      rank: i + 1,
      length: Math.max(-limit, Math.min(limit, entry.value)),
      colour: OUTCOME_COLOURS[entry.outcome ?? 'kept'],
    }));
  const cut = cutOff(bars);
  const legend: Key[] = Object.entries(OUTCOME_COLOURS)
    .filter(([outcome]) => bars.some((bar) => bar.outcome === outcome))
    .map(([outcome, colour]) => ({ label: outcome, colour }));
  if (cut !== undefined) legend.push({ label: `cut-off after rank ${cut}`, colour: INK, shape: 'dashes' });
  const all = counted(bars.length, 'column');
  if (bars.length <= MAX_BARS) {
    return { title, subtitle: `${all}, by rank.`, legend, panels: [labelledBars(bars, measure, cut)] };
  }
  return {
    title,
    subtitle: `The first ${BARS_OF_MANY} by name, and below them all ${all}.`,
    legend,
    panels: [labelledBars(bars.slice(0, BARS_OF_MANY), measure, cut), overview(bars, measure, cut)],
  };
}
