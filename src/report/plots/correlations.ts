import { counted } from '../../error.js';
import { measuring } from '../../selectors/correlated/measures.js';
import { defaultOverlap } from '../../selectors/overlap.js';
import { SmartCorrelatedSelection } from '../../selectors/smart-correlated.js';
import type { Data, Pair } from '../../sources/source.js';
import { openStudy } from '../../sources/study.js';
import type { AnySelection, Fitted } from '../findings.js';
import type { Figure } from './figure.js';
import { heatMap } from './heat-map.js';
import { largestGroups } from './largest-groups.js';

const MAX_COLUMNS = 48;
const METHODS: readonly unknown[] = SmartCorrelatedSelection.definition.options.method.choices ?? [];

/** Every pair of the named columns, measured as the selector did. */
async function measuredPairs(
  { options }: AnySelection,
  names: readonly string[],
  { data, weights }: Fitted,
): Promise<Pair[]> {
  const { method, sample, randomState, minOverlap } = options as Record<string, never>;
  const { accepts, name } = new SmartCorrelatedSelection({ method });
  const request = { method: name, accepts, weights, sample, randomState, examine: () => names };
  const study = await openStudy(data as Data, null, request);
  const all = names.map((_, i) => i);
  const withCorrelations = measuring(study, method, minOverlap ?? defaultOverlap(study.size));
  return withCorrelations(names, (correlations) => correlations.above(all, all, -1));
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
export async function correlationFigure(selection: AnySelection, fitted: Fitted): Promise<Figure | undefined> {
  const { groups = [], decisions, options } = selection;
  const measurable = fitted.data !== undefined && METHODS.includes(options.method);
  const grouped = groups.map(({ kept, dropped }) => [kept, ...dropped]);
  const inGroup = new Set(grouped.flat());
  const alone = decisions.filter(({ feature, outcome }) => outcome === 'kept' && !inGroup.has(feature));
  const candidates = [...grouped, ...(measurable ? alone.map(({ feature }) => [feature]) : [])];
  const shown = largestGroups(candidates, MAX_COLUMNS);
  const names = shown.flat();
  if (names.length < 2) return undefined;
  const pairs = measurable ? await measuredPairs(selection, names, fitted) : recordedPairs(selection, shown);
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
