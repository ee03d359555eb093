import { chunks, Job } from '../../../compute/job.js';
import { borrow, compile } from '../../../compute/kernel.js';
import momentsKernel from '../../../generated/moments.kernel.js';
import kernel, { type Exports } from '../../../generated/screen.kernel.js';
import script from '../../../generated/screen.task.js';
import type { Moments } from '../../../math/moments.js';
import { sequence } from '../../../math/random.js';
import type { Frame } from '../frame.js';
import { MomentScan } from '../moment-scan.js';
import type { Positions } from './pearson-pairs.js';
import { scalingOf } from './scaling.js';
import { type Block, type Quantized, screenBlock } from './screen.task.js';

const MOST_STAGES = 48;
const FEWEST_STAGE_ROWS = 48;

/** Rules out, without fail, most of the pairs whose |r| is not above a threshold. */
export interface Screen {
  /** The pairs of one of `left` and a later one of `right` that it cannot rule out. */
  open(left: readonly number[], right: readonly number[], threshold: number): Promise<Positions[]>;
  close(): void;
}

/** With `ranked`, the columns hold ranks, and the screen allows for their being ranked afresh where there are gaps. */
export async function buildScreen(
  frame: Frame,
  count: number,
  column: (j: number) => ArrayLike<number>,
  ranked: boolean,
  knownMoments?: (j: number) => Moments | undefined,
): Promise<Screen> {
  const { rows, weight } = frame.size;
  const stages = Math.max(1, Math.min(MOST_STAGES, Math.floor(rows / FEWEST_STAGE_ROWS)));
  const stageRows = 8 * Math.ceil(rows / stages / 8);
  const padded = stages * stageRows;
  const { space, giveBack } = borrow<Exports>(compile(kernel));
  const recordsLength = count * space.kernel.recordLength(stages);
  const [planes, records] = [space.allocate(Int16Array, count * padded), space.allocate(Float64Array, recordsLength)];
  const [x, scaling] = [space.allocate(Float64Array, padded), space.allocate(Float64Array, 4)];
  const roots = frame.weights ? space.zeros(Float64Array, padded) : 0;
  if (frame.weights) space.view(Float64Array, roots, rows).set(frame.weights.map(Math.sqrt));
  space.kernel.layOut(planes, records, stages, stageRows);

  const values = space.view(Float64Array, x, padded).fill(Number.NaN).subarray(0, rows);
  const moments = await frame.scan('scaling', momentsKernel, sequence(count), (scanSpace) => {
    const scan = new MomentScan(scanSpace, rows, frame.weights);
    return (j) => {
      values.set(column(j));
      const own = knownMoments?.(j) ?? scan.moments(values);
      space.view(Float64Array, scaling, 4).set(scalingOf(own));
      space.kernel.quantize(j, x, roots, scaling, frame.hasGaps(own.count) ? weight - own.count : 0, ranked);
      return own;
    };
  });
  const anyGaps = moments.some((own) => frame.hasGaps(own.count));
  if (anyGaps) for (let j = 0; j < count; j++) space.kernel.measureExcess(j, rows);
  const nanoseconds = anyGaps ? 0.3 : 0.06;
  const varying = (list: readonly number[]): Int32Array => Int32Array.from(list.filter((j) => moments[j].squares > 0));

  // This thread works on the columns where they are, and each worker on a copy.
  const shared: Quantized = {
    get planes() {
      return space.view(Int16Array, planes, count * padded);
    },
    get records() {
      return space.view(Float64Array, records, recordsLength);
    },
    stages,
    stageRows,
  };
  const start = () => (block: Block) => screenBlock(space, block);
  const job = new Job({ kernel, script, start, bytes: () => 2 * count * padded }, shared, frame.run);

  return {
    async open(lefts, rights, threshold) {
      const [left, right] = [varying(lefts), varying(rights)];
      const cost = left.length * right.length * (rows * (1.05 - threshold) * nanoseconds + 2) * 1e-6;
      const runs = left.length > 0 ? chunks(Math.ceil(right.length / 4), cost) : [];
      const found = await job.map({
        count: runs.length,
        // A large batch is followed by larger ones, for which workers should get ready now.
        cost: 4 * cost,
        item: (i) => ({ left, right: right.subarray(4 * runs[i][0], 4 * runs[i][1]), threshold }),
      });
      return found.flatMap((flat) =>
        Array.from({ length: flat.length / 2 }, (_, i): Positions => [flat[2 * i], flat[2 * i + 1]]),
      );
    },
    close() {
      job.close();
      giveBack();
    },
  };
}
