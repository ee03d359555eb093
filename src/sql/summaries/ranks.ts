import { randomUUID } from 'node:crypto';
import type { Concordance } from '../../math/concordance.js';
import type { Comoments } from '../../math/moments.js';
import type { Levels } from '../../sources/source.js';
import { freeName } from '../../table/names.js';
import { alias, type SqlColumn } from '../columns.js';
import { centredComoments } from './comoments.js';
import { Scan } from './scan.js';

/** The mean rank of `value` within each `j` of a long form, about the middle: (weight below − weight above)/2. */
function centredRank(scan: Scan, value: string): string {
  const upTo = (order: string): string =>
    `${scan.weighted ? 'sum(w)' : 'rank()'} OVER (PARTITION BY j ORDER BY ${value} ${order})`;
  return `(${upTo('ASC')} - ${upTo('DESC')}) / 2`;
}

/** Mann and Whitney's count is half of all pairs, plus the centred ranks of the positives. */
export async function concordance(scan: Scan, features: readonly string[], classes: Levels): Promise<Concordance[]> {
  return scan.inBatches('ranks', features, await scan.sortWidth(), async (names) => {
    const cells = scan.cells(names, [`${scan.value(classes.name)} AS y`]);
    const rows = await scan.queryEach<[string | number, number, number, number, number]>(
      names.length,
      `SELECT j, y, ${scan.count()}, ${scan.sum('r')}, min(r), max(r)
      FROM (SELECT j, y, w, ${centredRank(scan, 'x')} AS r FROM ${cells} WHERE x IS NOT NULL)
      GROUP BY j, y`,
    );
    return rows.map((byClass) => {
      const [first, second] = classes.labels.map((label) => byClass.find(([y]) => y === label));
      const [negatives, positives] = [first?.[1] ?? 0, second?.[1] ?? 0];
      // With fractional weights, a constant's ranks are 0 only up to rounding.
      const constant = new Set(byClass.flatMap((row) => row.slice(3))).size === 1;
      return { negatives, positives, pairs: (negatives * positives) / 2 + (constant ? 0 : (second?.[2] ?? 0)) };
    });
  });
}

/** Has the engine keep a table in which each column is replaced by its ranks, until `discard` is called. */
export async function rankColumns(
  scan: Scan,
  names: readonly string[],
): Promise<{ ranked: Scan; discard(): Promise<void> }> {
  const { dialect } = scan;
  const { engine } = scan.relation;
  const from = `ranks_${randomUUID().replaceAll('-', '')}`;
  const aliases = names.map((_, j) => alias(j));
  const values = names.map((name, j) => `${scan.value(name)} AS ${alias(j)}`);
  const stacked = dialect.stack({ x: aliases });
  const cells = `(SELECT id, w, ${stacked} FROM ${scan.wide([`${dialect.rowNumber} AS id`, ...values])})`;
  const ranks = `(SELECT id, w, j, ${centredRank(scan, 'x')} AS r FROM ${cells} WHERE x IS NOT NULL)`;
  // It must work after an abort too, so it takes no signal.
  const discard = (): Promise<void> => engine.execute(dialect.discard(from), {});
  await scan.query(dialect.store(from, dialect.pivot(ranks, aliases))).catch(async (error) => {
    await Promise.allSettled([discard()]);
    throw error;
  });

  const column = (name: string, cell: string): SqlColumn => ({
    name,
    type: 'number',
    cell,
    value: cell,
    unchecked: cell,
  });
  const weights = freeName('weights', names);
  const columns = [...names.map((name, j) => column(name, alias(j))), column(weights, 'w')];
  return { ranked: new Scan({ engine, from, columns }, scan.weighted ? { weights } : {}, scan.run), discard };
}

/** The comoments of each pair's ranks, taken afresh on the rows where both columns are present. */
export function rankedAfresh(scan: Scan, pairs: [string, string][]): Promise<Comoments[]> {
  const cells = scan.long({ a: pairs.map(([a]) => scan.value(a)), b: pairs.map(([, b]) => scan.value(b)) });
  const ranks = `(SELECT j, w, ${centredRank(scan, 'a')} AS x, ${centredRank(scan, 'b')} AS y
    FROM ${cells} WHERE a IS NOT NULL AND b IS NOT NULL)`;
  return centredComoments(scan, ranks, pairs.length);
}
