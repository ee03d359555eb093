import { counted } from '../../error.js';
import { sequence } from '../../math/random.js';
import type { CorrelationMethod, Data, Pair } from '../../sources/source.js';
import { openStudy } from '../../sources/study.js';
import type { AnySelection } from '../findings.js';
import type { Figure } from './figure.js';
import { heatMap } from './heat-map.js';
import { largestGroups } from './largest-groups.js';

const MAX_COLUMNS = 48;
const METHODS: readonly unknown[] = ['pearson', 'spearman', 'kendall'] satisfies CorrelationMethod[];

/** Every pair of the named columns, on the rows that the selector drew. */
async function measuredPairs({ options }: AnySelection, names: readonly string[], data: Data): Promise<Pair[]> {
  const { method, sample, randomState, minOverlap } = options as Record<string, never>;
  const accepts = { features: ['number'], target: 'none' } as const;
  const { summaries, size } = await openStudy(data, null, {
    method: 'The plot',
    accepts,
    sample,
    randomState,
    examine: () => names,
  });
  const correlations = await summaries.correlations(names, method, minOverlap ?? Math.min(30, size.rows / 2));
  const all = Array.from(sequence(names.length));
  try {
    return await correlations.above(all, all, -1);
  } finally {
    await correlations.close();
  }
}

/** The pairs that the selection itself holds: each dropped column with the one that stays in its place. */
function recordedPairs({ decisions }: AnySelection, groups: readonly (readonly string[])[]): Pair[] {
  const figures = new Map(decisions.map(({ feature, r }) => [feature, r as number]));
  const names = groups.flat();
  return groups.flatMap(([kept, ...dropped]) =>
    dropped.map((name) => ({ left: names.indexOf(kept), right: names.indexOf(name), r: figures.get(name) as number })),
  );
}

/** The heat map of a selection by correlation, if there is anything to show. */
export async function correlationFigure(selection: AnySelection, data?: Data): Promise<Figure | undefined> {
  const { groups = [], decisions, options } = selection;
  const measurable = data !== undefined && METHODS.includes(options.method);
  const grouped = groups.map(({ kept, dropped }) => [kept, ...dropped]);
  const inGroup = new Set(grouped.flat());
  const alone = decisions.filter(({ feature, outcome }) => outcome === 'kept' && !inGroup.has(feature));
  const candidates = [...grouped, ...(measurable ? alone.map(({ feature }) => [feature]) : [])];
  const shown = largestGroups(candidates, MAX_COLUMNS);
  const names = shown.flat();
  if (names.length < 2) return undefined;
  const pairs = measurable ? await measuredPairs(selection, names, data) : recordedPairs(selection, shown);
  const total = candidates.flat().length;
  const subtitle = [
    groups.length > 0
      ? `Each frame is a group: its bold column stays, and the others correlate with that one above ${options.threshold}.`
      : `No two columns correlate above ${options.threshold}.`,
    ...(names.length < total
      ? [`Shown are ${names.length} of ${counted(total, 'column')}, from the largest groups.`]
      : []),
  ];
  const title = groups.length > 0 ? `${counted(groups.length, 'group')} of correlated columns` : 'Correlations';
  return heatMap(title, subtitle.join(' '), { groups: shown, pairs });
}
