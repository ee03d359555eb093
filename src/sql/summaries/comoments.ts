import type { Comoments } from '../../math/moments.js';
import { inRange } from '../../math/range.js';
import { chunks, double } from '../engine.js';
import { aboutMean, cancels, centredSums, inUnits, likelyOrigins, unitsOf } from './centring.js';
import type { Scan } from './scan.js';

/** A numeric column, and the expression of its deviation from some point near its mean. */
export interface Shifted {
  readonly name: string;
  readonly deviation: string;
}

export const shifted = (scan: Scan, name: string, origin: number, unit?: number): Shifted => ({
  name,
  deviation: `${inUnits(scan.value(name), unit)} - ${double(origin)}`,
});

type PairSums = [count: number, x: number, xx: number, y: number, yy: number, xy: number];

const SUMS_OF_A_PAIR = 6;
const NO_OVERLAP: Comoments = { count: 0, xx: 0, yy: 0, xy: 0 };

const fromSums = ([count, x, xx, y, yy, xy]: PairSums): Comoments => ({
  count,
  xx: Math.max(0, aboutMean(count, x, xx)),
  yy: Math.max(0, aboutMean(count, y, yy)),
  xy: xy - x * (y / count),
});

/** Undefined unless the sums have kept their digits. */
function ifAccurate(sums: PairSums): Comoments | undefined {
  const [count, x, xx, y, yy] = sums;
  if (!count) return NO_OVERLAP;
  return inRange(xx) && inRange(yy) && !cancels(count, x, xx) && !cancels(count, y, yy) ? fromSums(sums) : undefined;
}

/** The comoments of `x` and `y` at each of `count` positions of a long form, about the means of their shared rows. */
export async function centredComoments(scan: Scan, cells: string, count: number): Promise<Comoments[]> {
  const sums = await centredSums(scan, `(SELECT *, 0 AS g FROM ${cells})`, count, ['x', 'y']);
  return sums.map(([group]) => {
    if (!group) return NO_OVERLAP;
    const [, rows, , x, xx, , y, yy, xy] = group;
    return fromSums([rows, x, xx, y, yy, xy]);
  });
}

async function aboutMeans(scan: Scan, pairs: [string, string][]): Promise<Comoments[]> {
  const names = [...new Set(pairs.flat())];
  const units = await unitsOf(scan, names);
  const side = (k: number): string[] =>
    pairs.map((pair) => inUnits(scan.value(pair[k]), units[names.indexOf(pair[k])]));
  return centredComoments(scan, scan.long({ x: side(0), y: side(1) }), pairs.length);
}

/** The most columns to give as `right` to `crossComoments`. */
export const crossWidth = (scan: Scan): number => Math.floor(scan.dialect.width / 3);

/** The comoments of each of `left` with each of `right`, as `[left][right]`. */
export async function crossComoments(scan: Scan, left: Shifted[], right: Shifted[]): Promise<Comoments[][]> {
  const cells = scan.long(
    { x: left.map(({ deviation }) => deviation) },
    right.map(({ deviation }, k) => `${deviation} AS y${k}`),
  );
  const sums = right.flatMap((_, k) => {
    const [x, y] = [`CASE WHEN y${k} IS NOT NULL THEN x END`, `y${k}`];
    return [scan.count(y), ...[x, `x * ${x}`, y, `${y} * ${y}`, `x * ${y}`].map((term) => scan.sum(term))];
  });
  const statement = `SELECT j, ${sums.join(', ')} FROM ${cells} WHERE x IS NOT NULL GROUP BY j`;
  const rows = await scan.queryEach<number[]>(left.length, statement);
  const results = rows.map(([row]) =>
    row ? (chunks(row, SUMS_OF_A_PAIR) as PairSums[]).map(ifAccurate) : right.map(() => NO_OVERLAP),
  );
  const doubtful = results.flatMap((row, j) => row.flatMap((result, k) => (result ? [] : [[j, k]])));
  for (const some of chunks(doubtful, scan.dialect.width)) {
    const redone = await aboutMeans(
      scan,
      some.map(([j, k]) => [left[j].name, right[k].name]),
    );
    for (const [i, [j, k]] of some.entries()) results[j][k] = redone[i];
  }
  return results as Comoments[][];
}

export async function comoments(scan: Scan, features: readonly string[], other: string): Promise<Comoments[]> {
  const origins = await likelyOrigins(scan, [...features, other]);
  const shift = (name: string): Shifted => shifted(scan, name, origins.get(name) as number);
  return scan.inBatches('moments', features, scan.dialect.width, async (names) =>
    (await crossComoments(scan, names.map(shift), [shift(other)])).flat(),
  );
}
