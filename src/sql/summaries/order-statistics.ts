// Exact order statistics without sorting a column. One pass counts the values in narrow buckets. A second sorts only the
// buckets in which a wanted position falls. Buckets widen with their distance from a central value, so they need no
// range in advance, and neither an outlier nor a long tail crowds the other values into one.
import { sum } from '../../math/sum.js';
import { double } from '../engine.js';
import { likelyCentres } from './centring.js';
import type { Scan } from './scan.js';

type Bucket = [id: number, weight: number, least: number, greatest: number];

/** A wanted position, counted from the start of the bucket that holds it. */
interface Place {
  readonly bucket: Bucket;
  readonly position: number;
}

// Halves cannot overflow. The logarithm of a positive double is above −750, so the two sides keep their order.
const DISTANCE = 'x / 2 - centre / 2';
const BUCKET = `CAST(sign(${DISTANCE}) * floor(64 * (750 + ln(abs(${DISTANCE}) + ${double(Number.MIN_VALUE)}))) AS INT)`;

/** A long form of the present values `x`, with a `bucket` that never falls as `x` rises. */
async function bucketed(scan: Scan, names: readonly string[]): Promise<string> {
  const centres = await likelyCentres(scan, names);
  const cells = scan.long({
    x: names.map((name) => scan.value(name)),
    centre: centres.map(({ centre }) => double(centre)),
  });
  return `(SELECT j, x, w, ${BUCKET} AS bucket FROM ${cells} WHERE x IS NOT NULL)`;
}

function locate(buckets: Bucket[], positions: readonly number[]): Place[] {
  buckets.sort(([a], [b]) => a - b);
  let [i, passed] = [0, 0];
  return positions.map((position) => {
    while (i + 1 < buckets.length && passed + buckets[i][1] <= position) passed += buckets[i++][1];
    return { bucket: buckets[i], position: position - passed };
  });
}

/** The values at `places`. The ends of a bucket are known, so only positions inside one need a second pass. */
async function valuesAt(scan: Scan, cells: string, places: Place[][]): Promise<number[][]> {
  const atStart = ({ bucket: [, , least, greatest], position }: Place): boolean => least === greatest || position === 0;
  const values = places.map((column) => column.map((place) => place.bucket[atStart(place) ? 2 : 3]));
  const wanted = places.flatMap((column, j) =>
    column.flatMap((place, k) => (atStart(place) ? [] : `(${j}, ${place.bucket[0]}, ${k}, ${double(place.position)})`)),
  );
  if (wanted.length === 0) return values;
  const found = await scan.query<number[]>(`
    WITH wanted AS (SELECT * FROM (VALUES ${wanted.join(', ')}) AS wanted(j, bucket, k, place)),
    kept AS (
      SELECT j, bucket, x, ${scan.count()} AS n FROM ${cells} AS cells SEMI JOIN wanted USING (j, bucket)
      GROUP BY j, bucket, x),
    running AS (SELECT *, sum(n) OVER (PARTITION BY j, bucket ORDER BY x) AS passed FROM kept)
    SELECT j, k, min(x) FROM running JOIN wanted USING (j, bucket) WHERE passed > place GROUP BY j, k`);
  for (const [j, k, value] of found) values[j][k] = value;
  return values;
}

/**
 * For each numeric column, which must have a value, those that stand at ascending positions from 0 once the present
 * values are sorted, each as often as its weight. `positionsIn` is given their total weight.
 */
export async function orderStatistics(
  scan: Scan,
  names: readonly string[],
  positionsIn: (total: number) => number[],
): Promise<number[][]> {
  const cells = await bucketed(scan, names);
  const statement = `SELECT j, bucket, ${scan.count()}, min(x), max(x) FROM ${cells} GROUP BY j, bucket`;
  const counted = await scan.queryEach<Bucket>(names.length, statement);
  const places = counted.map((buckets) => locate(buckets, positionsIn(sum(buckets.map(([, weight]) => weight)))));
  return valuesAt(scan, cells, places);
}
