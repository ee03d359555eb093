import type { Comoments, Moments } from '../../math/moments.js';
import { askEach, chunks, double } from '../engine.js';
import { inUnits } from './centring.js';
import { crossComoments, crossWidth, type Shifted, shifted } from './comoments.js';
import { moments } from './moments.js';
import type { Scan } from './scan.js';

/** A column that varies, with its position in a list of features. */
export interface Varying extends Shifted, Moments {
  readonly position: number;
  readonly gapless: boolean;
}

export interface PairSummary {
  readonly left: Varying;
  readonly right: Varying;
  readonly comoments: Comoments;
}

/** For each feature, what its pairs need to know of it, or undefined if it is constant and so correlates with nothing. */
export async function varyingColumns(scan: Scan, features: readonly string[]): Promise<(Varying | undefined)[]> {
  // A gap in a row of tiny weight would not show in a sum of weights.
  const rows = scan.weighted ? undefined : (await scan.size()).rows;
  return (await moments(scan, features)).map((own, position) => {
    if (own.squares === 0) return undefined;
    return {
      ...own,
      ...shifted(scan, features[position], own.origin, own.unit),
      position,
      gapless: own.count === rows,
    };
  });
}

/** Columns without gaps share all rows, so their own moments serve, and a pair needs one sum in place of six. */
async function crossProducts(scan: Scan, left: Varying[], right: Varying[]): Promise<Comoments[][]> {
  // There is no NULL to replace, but an engine that is told so leaves out its checks.
  const deviation = ({ name, origin, unit }: Varying): string =>
    `coalesce(${inUnits(scan.column(name).unchecked, unit)} - ${double(origin)}, 0)`;
  const cells = scan.long(
    { x: left.map(deviation) },
    right.map((column, k) => `${deviation(column)} AS y${k}`),
  );
  const sums = right.map((_, k) => scan.sum(`x * y${k}`));
  const rows = await scan.queryEach<number[]>(left.length, `SELECT j, ${sums.join(', ')} FROM ${cells} GROUP BY j`);
  return left.map((x, j) =>
    right.map((y, k) => ({
      count: x.count,
      xx: x.squares,
      yy: y.squares,
      xy: rows[j][0][k] - x.count * x.offset * y.offset,
    })),
  );
}

function* tiles(scan: Scan, left: Varying[], right: Varying[]): Generator<[Varying[], Varying[], boolean]> {
  const byGaps = (columns: Varying[]): Varying[][] =>
    [true, false].map((kind) => columns.filter((c) => c.gapless === kind));
  const [gapless, gappy] = byGaps(left);
  const [others, gappyOthers] = byGaps(right);
  const blocks = [
    [gapless, others, true],
    [gapless, gappyOthers, false],
    [gappy, right, false],
  ] as const;
  for (const [rows, columns, whole] of blocks) {
    for (const some of chunks(rows, scan.dialect.width)) {
      const later = columns.filter(({ position }) => position > some[0].position);
      for (const part of chunks(later, whole ? scan.dialect.width : crossWidth(scan))) {
        yield [some.filter(({ position }) => position < part[part.length - 1].position), part, whole];
      }
    }
  }
}

/** Has `visit` see the comoments of each of `left` with each later one of `right`, a block at a time. Both lists ascend. */
export async function summarizePairs(
  scan: Scan,
  left: Varying[],
  right: Varying[],
  visit: (summaries: PairSummary[]) => void | Promise<void>,
): Promise<void> {
  const all = [...tiles(scan, left, right)];
  let done = 0;
  await askEach(scan.dialect, all, async ([xs, ys, gapless]) => {
    const results = await (gapless ? crossProducts : crossComoments)(scan, xs, ys);
    await visit(
      xs.flatMap((x, j) =>
        ys.flatMap((y, k) => (x.position < y.position ? { left: x, right: y, comoments: results[j][k] } : [])),
      ),
    );
    scan.run.onProgress?.({ stage: 'pairs', done: ++done, total: all.length });
  });
}
