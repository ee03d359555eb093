import kernel from '../../../generated/moments.kernel.js';
import { overlapCorrelation } from '../../../math/moments.js';
import type { Pair } from '../../source.js';
import type { Frame } from '../frame.js';
import { MomentScan } from '../moment-scan.js';

/** Two positions in a list of columns. */
export type Positions = [left: number, right: number];

/** Pearson's r of the given pairs, in doubles. */
export function exactPearson(
  frame: Frame,
  column: (j: number) => Float64Array,
  pairs: readonly Positions[],
  minOverlap: number,
): Promise<Pair[]> {
  return frame.scan(undefined, kernel, pairs, (space) => {
    const scan = new MomentScan(space, frame.size.rows, frame.weights);
    return ([left, right]) => ({
      left,
      right,
      r: overlapCorrelation(scan.comoments(column(left), column(right)), minOverlap),
    });
  });
}
