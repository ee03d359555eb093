import { chunks } from '../engine.js';
import type { Scan } from './scan.js';

/** Keeps a sum of hashes within the whole numbers that a double holds exactly, for any likely number of rows. */
const MODULUS = 1_000_003;

/** Adding 0 turns −0, which hashes differently, into 0. */
const canonical = (scan: Scan, name: string): string =>
  scan.column(name).type === 'category' ? scan.value(name) : `${scan.value(name)} + 0`;

/** The groups of two or more columns whose cells, each hashed together with `beside`, add up alike. */
async function alike(scan: Scan, names: readonly string[], beside: string): Promise<string[][]> {
  const { dialect } = scan;
  const keys = await scan.inBatches('copies', names, dialect.width, async (batch) => {
    const rows = scan.wide([`${beside} AS beside`, ...batch.map((name, i) => `${canonical(scan, name)} AS x${i}`)]);
    const sums = batch.map((_, i) => `sum(${dialect.hash(['beside', `x${i}`])} % ${MODULUS})`);
    const [totals] = await scan.query(`SELECT ${sums.join(', ')} FROM ${rows}`);
    return batch.map((name, i) => `${scan.column(name).type} ${totals[i]}`);
  });
  return [...Map.groupBy(names, (_, i) => keys[i]).values()].filter((group) => group.length > 1);
}

async function equalPairs(scan: Scan, pairs: string[][]): Promise<boolean[]> {
  const differs = pairs.map(([a, b], i) => `${scan.value(a)} IS DISTINCT FROM ${scan.value(b)} AS d${i}`);
  const counts = pairs.map((_, i) => `count(CASE WHEN d${i} THEN 1 END)`);
  const [found] = await scan.query(`SELECT ${counts.join(', ')} FROM ${scan.wide(differs)}`);
  return found.map((count) => count === 0);
}

/**
 * Finds the columns with the same values, then among them those with the same values in the same rows, both by hash.
 * Rows have no numbers in SQL, so a hash of the suspects' cells stands for one. Only what is left is compared.
 */
export async function originals(scan: Scan, features: readonly string[]): Promise<number[]> {
  const suspects = (await alike(scan, features, '0')).flat();
  let groups = await alike(scan, suspects, scan.dialect.hash(suspects.map((name) => canonical(scan, name))));
  const copied = new Map<string, string>();
  while (groups.length > 0) {
    const pairs = groups.flatMap(([first, ...others]) => others.map((other) => [other, first]));
    for (const some of chunks(pairs, scan.dialect.width)) {
      for (const [i, equal] of (await equalPairs(scan, some)).entries()) if (equal) copied.set(some[i][0], some[i][1]);
    }
    groups = groups
      .map((group) => group.slice(1).filter((name) => !copied.has(name)))
      .filter((rest) => rest.length > 1);
  }
  const positions = new Map(features.map((name, i) => [name, i]));
  return features.map((name) => positions.get(copied.get(name) ?? name) as number);
}
