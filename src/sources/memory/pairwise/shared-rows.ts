import { mapPieces } from '../../../compute/job.js';
import kernel from '../../../generated/shared-rows.kernel.js';
import script from '../../../generated/shared-rows.task.js';
import type { Frame } from '../frame.js';
import type { Vectors } from './gram.task.js';
import { BLOCK, start } from './shared-rows.task.js';

/** Writes the rows of a block that are gaps, or else those that are not, from `place` on, and gives their number. */
function listRows(values: Float64Array, from: number, gaps: boolean, stream: Uint8Array, place: number): number {
  const [rows, flip] = [Math.min(BLOCK, values.length - from), Number(gaps)];
  let end = place;
  for (let row = 0; row < rows; row++) {
    stream[end] = row;
    end += +(Math.abs(values[from + row]) < Infinity) ^ flip;
  }
  return end - place;
}

function streamOf(masks: readonly Float64Array[], rows: number): Uint8Array {
  const stream = new Uint8Array(masks.length * Math.ceil(rows / BLOCK) * (2 + BLOCK / 2) + BLOCK);
  let place = 0;
  for (let from = 0; from < rows; from += BLOCK) {
    for (const values of masks) {
      const gaps = listRows(values, from, true, stream, place + 2);
      const ofGaps = gaps <= BLOCK / 2;
      stream[place] = ofGaps ? gaps : listRows(values, from, false, stream, place + 2);
      stream[place + 1] = Number(ofGaps);
      place += 2 + stream[place];
    }
  }
  return stream.subarray(0, place);
}

/** Weighted means of a column, with 0 for each row on which it or a mask has a gap. */
export interface SharedMeans {
  ofValues(column: number, mask: number): number;
  ofSquares(column: number, mask: number): number;
  /** The share of the weight that is on the other rows. */
  ofOnes(column: number, mask: number): number;
}

/** Its cost goes by the number of gaps, since it takes those rows off the sums of all. */
export async function sharedMeans(frame: Frame, all: Vectors, masks: readonly Float64Array[]): Promise<SharedMeans> {
  const { rows, weight } = frame.size;
  const shares = frame.weights?.map((w) => w / weight) ?? new Float64Array(rows).fill(1 / rows);
  const stream = streamOf(masks, rows);
  const task = { kernel, script, start, bytes: () => stream.length + 8 * rows };
  const count = Math.ceil(all.columns.length / 4);
  const quads = await mapPieces(task, { stream, count: masks.length, shares }, frame.run, {
    stage: 'gaps',
    count,
    cost: 1e-6 * count * (stream.length + 6 * rows),
    item: (i) => ({
      columns: all.columns.slice(4 * i, 4 * i + 4),
      scalings: all.scalings.subarray(16 * i, 16 * i + 16),
    }),
  });
  return {
    ofValues: (column, mask) => quads[column >> 2][12 * mask + (column & 3)],
    ofSquares: (column, mask) => quads[column >> 2][12 * mask + 4 + (column & 3)],
    ofOnes: (column, mask) => quads[column >> 2][12 * mask + 8 + (column & 3)],
  };
}
