import type { Workspace } from '../../../compute/kernel.js';
import type { Exports } from '../../../generated/screen.kernel.js';

/** The columns as `kernels/screen.ts` lays them out. */
export interface Quantized {
  readonly planes: Int16Array;
  readonly records: Float64Array;
  readonly stages: number;
  readonly stageRows: number;
}

export interface Block {
  readonly left: Int32Array;
  readonly right: Int32Array;
  readonly threshold: number;
}

/** The unsettled pairs of a block, flat, from a workspace that holds the columns. */
export function screenBlock(space: Workspace<Exports>, { left, right, threshold }: Block): Int32Array {
  const padded = (list: Int32Array): number => {
    const address = space.allocate(Int32Array, list.length + 3);
    space
      .view(Int32Array, address, list.length + 3)
      .fill(list[0])
      .set(list);
    return address;
  };
  return space.scoped(() => {
    const pairs = space.allocate(Int32Array, 2 * left.length * right.length);
    const count = space.kernel.screen(padded(left), left.length, padded(right), right.length, threshold, pairs);
    return space.view(Int32Array, pairs, 2 * count).slice();
  });
}

export function start(
  { planes, records, stages, stageRows }: Quantized,
  space: Workspace<Exports>,
): (block: Block) => Int32Array {
  space.kernel.layOut(space.put(planes), space.put(records), stages, stageRows);
  return (block) => screenBlock(space, block);
}
