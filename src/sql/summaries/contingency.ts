import { type Cuts, cutsFromEdges, edgePositions } from '../../math/bins.js';
import type { Contingency } from '../../math/contingency.js';
import type { Levels } from '../../sources/source.js';
import { compareLabels, type Label } from '../../table/levels.js';
import { double } from '../engine.js';
import { distinct, levelWidth } from './levels.js';
import { orderStatistics } from './order-statistics.js';
import type { Scan } from './scan.js';

/** A statement holds about as much code with this many cuts as with the sums of one column. */
const CUTS_PER_COLUMN = 4;

type Cell = [level: Label, label: Label, count: number];

/** The number of `cuts` that are at most `x`, by bisection. */
function binExpression(x: string, cuts: Cuts, low = 0, high = cuts.length): string {
  if (low === high) return String(low);
  const middle = (low + high) >> 1;
  const [below, above] = [binExpression(x, cuts, low, middle), binExpression(x, cuts, middle + 1, high)];
  return `CASE WHEN ${x} < ${double(cuts[middle])} THEN ${below} ELSE ${above} END`;
}

function toTable(cells: Cell[], { labels }: Levels): Contingency {
  // Sorted, so that sums over the table do not depend on the order in which the engine happened to answer.
  const levels = [...new Set(cells.map(([level]) => level))].sort(compareLabels);
  const [rowOf, columnOf] = [levels, labels].map((list) => new Map(list.map((label, i) => [label, i])));
  const counts = new Float64Array(levels.length * labels.length);
  for (const [level, label, count] of cells) {
    counts[(rowOf.get(level) as number) * labels.length + (columnOf.get(label) as number)] = count;
  }
  return { counts, classes: labels.length };
}

/** The tables of the named columns against `classes`, by their bins where `cuts` are given and else by their values. */
async function crossTabulate(scan: Scan, names: string[], classes: Levels, cuts?: Cuts[]): Promise<Contingency[]> {
  const bins = cuts?.map((own, j) => `WHEN j = ${j} THEN ${binExpression('x', own)}`);
  const level = bins ? `CASE WHEN x IS NULL THEN NULL ${bins.join(' ')} END` : 'x';
  const cells = scan.cells(names, [`${scan.value(classes.name)} AS y`]);
  const statement = `SELECT j, ${level} AS level, y, ${scan.count()} FROM ${cells} GROUP BY 1, 2, 3`;
  return (await scan.queryEach<Cell>(names.length, statement)).map((rows) => toTable(rows, classes));
}

export async function contingency(
  scan: Scan,
  features: readonly string[],
  classes: Levels,
  nBins: number,
): Promise<Contingency[]> {
  const numeric = features.filter((name) => scan.column(name).type !== 'category');
  const counts = await distinct(scan, numeric, nBins);
  const binned = new Set(numeric.filter((_, i) => counts[i] > nBins));
  const plain = features.filter((name) => !binned.has(name));

  const plainWidth = await levelWidth(scan, plain, classes.labels.length);
  const ofLevels = await scan.inBatches('counts', plain, plainWidth, (names) => crossTabulate(scan, names, classes));
  const binnedWidth = Math.min(await scan.sortWidth(), Math.ceil((scan.dialect.width * CUTS_PER_COLUMN) / nBins) || 1);
  const ofBins = await scan.inBatches('counts', [...binned], binnedWidth, async (names) => {
    const edges = await orderStatistics(scan, names, (total) => edgePositions(total, nBins));
    return crossTabulate(scan, names, classes, edges.map(cutsFromEdges));
  });
  const [nextOfBins, nextOfLevels] = [ofBins.values(), ofLevels.values()];
  return features.map((name) => (binned.has(name) ? nextOfBins : nextOfLevels).next().value as Contingency);
}
