import { counted, FeatsiftError, quote } from '../../error.js';
import { checkTableSize } from '../../sources/memory/counting.js';
import type { Levels, Profile } from '../../sources/source.js';
import { compareLabels, type Label } from '../../table/levels.js';
import type { Scan } from './scan.js';

/** The most levels of one column that come back from an engine, and about the most rows of one answer. */
const MAX_LEVELS = 1_000_000;

function checkLevels(name: string, count: number): void {
  if (count <= MAX_LEVELS) return;
  const problem = `Column ${quote(name)} has more than the ${counted(MAX_LEVELS, 'level')} that an engine reports.`;
  throw new FeatsiftError('LIMIT_EXCEEDED', `${problem} Leave the column out, or merge its levels.`);
}

/** The columns that a glance does not already show to have more than `limit` values. */
async function mayHaveFew(scan: Scan, names: readonly string[], limit: number): Promise<string[]> {
  const glanced = await scan.glance(names);
  return names.filter((_, i) => new Set(glanced[i]).size <= limit);
}

export async function levels(scan: Scan, name: string, limit: number): Promise<Levels | undefined> {
  if ((await mayHaveFew(scan, [name], limit)).length === 0) return undefined;
  const rows = await scan.query<[Label, number]>(`
    SELECT x, ${scan.count()} FROM ${scan.wide([`${scan.value(name)} AS x`])} GROUP BY x
    LIMIT ${Math.min(limit, MAX_LEVELS) + 1}`);
  if (rows.length > limit) return undefined;
  checkLevels(name, rows.length);
  rows.sort(([a], [b]) => compareLabels(a, b));
  return { name, labels: rows.map(([label]) => (label === 0 ? 0 : label)), counts: rows.map(([, count]) => count) };
}

async function measure(scan: Scan, features: readonly string[]): Promise<Profile[]> {
  return scan.inBatches('profiles', features, await scan.sortWidth(), async (names) => {
    const value = scan.column(names[0]).type === 'category' ? '0' : 'x';
    const rows = await scan.queryEach<number[]>(
      names.length,
      `SELECT j, sum(n), count(*), max(n), min(${value}), max(${value})
      FROM (SELECT j, x, ${scan.count()} AS n FROM ${scan.cells(names)} WHERE x IS NOT NULL GROUP BY j, x)
      GROUP BY j`,
    );
    return rows.map(([[count, distinct, modeCount, min, max] = [0, 0, 0, Infinity, -Infinity]]) => ({
      count,
      distinct,
      modeCount,
      min,
      max,
    }));
  });
}

export const profiles = (scan: Scan, features: readonly string[]): Promise<Profile[]> =>
  scan.remember('profiles', features, (names) => measure(scan, names));

export async function distinct(scan: Scan, features: readonly string[], limit: number): Promise<number[]> {
  const open = await mayHaveFew(scan, features, limit);
  const found = await profiles(scan, open);
  const counts = new Map(open.map((name, i) => [name, found[i].distinct]));
  return features.map((name) => counts.get(name) ?? limit + 1);
}

export function minima(scan: Scan, features: readonly string[]): Promise<number[]> {
  return scan.inBatches('minima', features, scan.dialect.width, async (names) => {
    const values = scan.wide(names.map((name, i) => `${scan.value(name)} AS x${i}`));
    const [least] = await scan.query<number[]>(`SELECT ${names.map((_, i) => `min(x${i})`).join(', ')} FROM ${values}`);
    return least.map((value) => value ?? Infinity);
  });
}

/** How many of these columns to ask about at once, if each of their levels brings back a row for each of `classes`. */
export async function levelWidth(scan: Scan, features: readonly string[], classes = 1): Promise<number> {
  let most = 1;
  for (const [i, { distinct: count }] of (await profiles(scan, features)).entries()) {
    checkLevels(features[i], count);
    checkTableSize(features[i], count, classes);
    most = Math.max(most, count * classes);
  }
  return Math.min(scan.dialect.width, Math.ceil(MAX_LEVELS / most));
}
