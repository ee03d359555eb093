// Sums of squares lose their digits unless they are taken about a point near the mean. A first attempt takes them in one
// pass, about a value seen at a glance. Where that proves too far off, a second finds the mean first.
import { unitFor } from '../../math/range.js';
import type { Label } from '../../table/levels.js';
import { double } from '../engine.js';
import type { Scan } from './scan.js';

/** The quantile of some ascending values, or 0 if there are none. */
const quantile = (sorted: number[], share: number): number => sorted[Math.floor(share * sorted.length)] ?? 0;

/** For each numeric column, one of its own values that is likely to be central, and the width of its bulk. */
export async function likelyCentres(
  scan: Scan,
  names: readonly string[],
): Promise<{ centre: number; spread: number }[]> {
  const glanced = (await scan.glance(names)) as number[][];
  return glanced
    .map((values) => values.toSorted((a, b) => a - b))
    .map((sorted) => ({ centre: quantile(sorted, 0.5), spread: quantile(sorted, 0.9) - quantile(sorted, 0.1) }));
}

/** A column that lies around 0 is not shifted, so that most statements share the code that an engine compiles for them. */
export async function likelyOrigins(scan: Scan, names: readonly string[]): Promise<Map<string, number>> {
  const centres = await likelyCentres(scan, names);
  return new Map(centres.map(({ centre, spread }, i) => [names[i], Math.abs(centre) <= spread ? 0 : centre]));
}

/** Σ(x − mean)², from Σd and Σd² with d = x − origin. */
export const aboutMean = (count: number, sum: number, squares: number): number => squares - sum * (sum / count);

/** Whether that subtraction costs more than four digits. It always does for a constant other than the origin. */
export const cancels = (count: number, sum: number, squares: number): boolean =>
  squares !== 0 && !(aboutMean(count, sum, squares) > 1e-4 * squares);

/** For each numeric column, what to divide it by so that its squares stay in range. */
export async function unitsOf(scan: Scan, names: readonly string[]): Promise<number[]> {
  const statement = `SELECT j, max(abs(x)) FROM ${scan.cells(names)} GROUP BY j`;
  const largest = await scan.queryEach<number[]>(names.length, statement);
  return largest.map((rows) => unitFor(rows[0]?.[0] ?? 0));
}

export const inUnits = (value: string, unit = 1): string => (unit === 1 ? value : `${value} / ${double(unit)}`);

/** The sums of one group: for each variable its origin, Σd and Σd², and then the sum of the product of the d. */
export type CentredSums = [group: Label, count: number, ...sums: number[]];

/**
 * Sums the `variables` of a long form about their means in each group `g`, over the rows where all are present. A mean
 * is held between the least and the greatest value, so that a constant's deviations are exactly 0.
 */
export function centredSums(scan: Scan, cells: string, count: number, variables: string[]): Promise<CentredSums[][]> {
  const present = `(SELECT * FROM ${cells} WHERE ${variables.map((v) => `${v} IS NOT NULL`).join(' AND ')})`;
  const origins = variables.map(
    (v) => `greatest(min(${v}), least(max(${v}), ${scan.sum(v)} / ${scan.count()})) AS ${v}0`,
  );
  const deviations = variables.map((v) => `(${v} - ${v}0)`);
  const sums = deviations.flatMap((d, i) => [`min(${variables[i]}0)`, scan.sum(d), scan.sum(`${d} * ${d}`)]);
  return scan.queryEach<CentredSums>(
    count,
    `SELECT j, g, ${scan.count()}, ${sums.join(', ')}, ${scan.sum(deviations.join(' * '))}
    FROM ${present} cells
    JOIN (SELECT j AS j0, g AS g0, ${origins.join(', ')} FROM ${present} GROUP BY j, g) origins
      ON j = j0 AND g IS NOT DISTINCT FROM g0
    GROUP BY j, g`,
  );
}
