import { chiSquaredStatistic, type Margins } from './contingency.js';
import { type Moments, partition } from './moments.js';

/** The correlation ratio η: the root of the share of a column's variation that lies between its groups. */
export function correlationRatio(byGroup: readonly Moments[], minOverlap: number): number {
  const { count, between, within } = partition(byGroup);
  return count >= minOverlap && between > 0 ? Math.sqrt(between / (between + within)) : 0;
}

/** Cramér's V with Bergsma's correction (2013), which takes out what chance gives a large table. */
export function cramersV(table: Margins): number {
  const n = table.total;
  const [r, k] = [table.levels.length - 1, table.classes.length - 1];
  const phiSquared = chiSquaredStatistic(table) / n - (r * k) / (n - 1);
  const room = Math.min(r - (r * r) / (n - 1), k - (k * k) / (n - 1));
  return phiSquared > 0 && room > 0 ? Math.min(1, Math.sqrt(phiSquared / room)) : 0;
}
