import type { Moments } from '../../math/moments.js';
import { inRange } from '../../math/range.js';
import { sum } from '../../math/sum.js';
import type { Levels } from '../../sources/source.js';
import type { Label } from '../../table/levels.js';
import { double } from '../engine.js';
import { aboutMean, type CentredSums, cancels, centredSums, inUnits, likelyOrigins, unitsOf } from './centring.js';
import { levelWidth } from './levels.js';
import type { Scan } from './scan.js';

type ByGroup = Map<Label, Moments>;

const EMPTY: Moments = { count: 0, origin: 0, offset: 0, squares: 0 };

function fromSums(groups: CentredSums[], unit: number): ByGroup {
  const momentsOf = ([, count, origin, total, squares]: CentredSums): Moments => ({
    count,
    origin,
    offset: total / count,
    squares: Math.max(0, aboutMean(count, total, squares)),
    unit,
  });
  return new Map(groups.map((group) => [group[0], momentsOf(group)]));
}

/** Whether sums about one origin for all groups have kept their digits. */
function isAccurate(scan: Scan, groups: CentredSums[]): boolean {
  const all = sum(groups.map(([, , , , squares]) => squares));
  // Near 0, deviations can be so small that their squares vanish and pass for a constant's.
  if (all === 0) return groups.every(([, , origin]) => Math.abs(origin) > 1e-100);
  const isOneRow = (count: number): boolean => count === 1 && !scan.weighted;
  return (
    inRange(all) && groups.every(([, count, , total, squares]) => isOneRow(count) || !cancels(count, total, squares))
  );
}

/** With `gapless`, all columns share one count and the engine checks no cell. A gap then makes its column's sums NaN. */
async function inOnePass(
  scan: Scan,
  names: string[],
  origins: number[],
  group: string,
  gapless: boolean,
): Promise<CentredSums[][]> {
  const deviations = names.map((name, i) => {
    const origin = double(origins[i]);
    return gapless
      ? `coalesce(${scan.column(name).unchecked} - ${origin}, ${double(Number.NaN)}) AS d${i}`
      : `${scan.value(name)} - ${origin} AS d${i}`;
  });
  const counts = gapless ? [scan.count()] : names.map((_, i) => scan.count(`d${i}`));
  const sums = names.flatMap((_, i) => [scan.sum(`d${i}`), scan.sum(`d${i} * d${i}`)]);
  const rows = await scan.query<[Label, ...number[]]>(
    `SELECT g, ${[...sums, ...counts].join(', ')} FROM ${scan.wide([`${group} AS g`, ...deviations])} GROUP BY g`,
  );
  return origins.map((origin, i) =>
    rows.flatMap(([label, ...row]): CentredSums[] => {
      const count = row[sums.length + (gapless ? 0 : i)];
      return count > 0 ? [[label, count, origin, row[2 * i], row[2 * i + 1]]] : [];
    }),
  );
}

/** Each feature's sums about a likely origin. Columns that show no gap at a glance are first taken to have none. */
async function likelySums(scan: Scan, features: readonly string[], group: string): Promise<CentredSums[][]> {
  const origins = await likelyOrigins(scan, features);
  const found = new Map<string, CentredSums[]>();
  for (const gapless of [true, false]) {
    const names = gapless ? await scan.seemGapless(features) : features.filter((name) => !found.has(name));
    const sums = await scan.inBatches('moments', names, scan.dialect.width, (some) =>
      inOnePass(
        scan,
        some,
        some.map((name) => origins.get(name) as number),
        group,
        gapless,
      ),
    );
    for (const [i, groups] of sums.entries())
      if (!gapless || groups.every(([, , , , squares]) => Number.isFinite(squares))) found.set(names[i], groups);
  }
  return features.map((name) => found.get(name) as CentredSums[]);
}

async function aboutMeans(scan: Scan, names: string[], group: string): Promise<ByGroup[]> {
  const units = await unitsOf(scan, names);
  const cells = scan.long({ x: names.map((name, j) => inUnits(scan.value(name), units[j])) }, [`${group} AS g`]);
  const sums = await centredSums(scan, cells, names.length, ['x']);
  return sums.map((groups, j) => fromSums(groups, units[j]));
}

/** Each feature's moments at each value of the expression `group`. */
async function momentsBy(scan: Scan, features: readonly string[], group: string): Promise<ByGroup[]> {
  const { width } = scan.dialect;
  const sums = await likelySums(scan, features, group);
  const doubtful = features.filter((_, i) => !isAccurate(scan, sums[i]));
  const redone = await scan.inBatches('moments', doubtful, width, (names) => aboutMeans(scan, names, group));
  const byName = new Map(doubtful.map((name, i) => [name, redone[i]]));
  return features.map((name, i) => byName.get(name) ?? fromSums(sums[i], 1));
}

export function moments(scan: Scan, features: readonly string[]): Promise<Moments[]> {
  return scan.remember('moments', features, async (names) =>
    (await momentsBy(scan, names, '0')).map((groups) => groups.get(0) ?? EMPTY),
  );
}

export async function momentsByClass(scan: Scan, features: readonly string[], classes: Levels): Promise<Moments[][]> {
  const byClass = await momentsBy(scan, features, scan.value(classes.name));
  return byClass.map((groups) => classes.labels.map((label) => groups.get(label) ?? EMPTY));
}

export async function momentsByLevel(scan: Scan, features: readonly string[], of: string): Promise<Moments[][]> {
  if (features.length === 0) return [];
  const [unit] = await unitsOf(scan, [of]);
  return scan.inBatches('moments', features, await levelWidth(scan, features), async (names) => {
    const cells = scan.long({ g: names.map((name) => scan.value(name)) }, [`${inUnits(scan.value(of), unit)} AS x`]);
    const sums = await centredSums(scan, cells, names.length, ['x']);
    return sums.map((groups) => [...fromSums(groups, unit).values()]);
  });
}
