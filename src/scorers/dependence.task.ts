import type { Workspace } from '../compute/kernel.js';
import type { Exports } from '../generated/foci.kernel.js';

/** Numbers with NaN for a gap, or the codes of a category. */
export type Cells = Float64Array | Int32Array;

export interface Shared {
  readonly target: Cells;
  readonly standardize: boolean;
}

export interface Step {
  readonly chosen: readonly Cells[];
  readonly candidates: readonly Cells[];
}

export function start({ target, standardize }: Shared, space: Workspace<Exports>): (step: Step) => number[] {
  const { kernel } = space;
  const n = target.length;
  const buffer = space.allocate(Float64Array, n);
  const copyIn = (cells: Cells): number => {
    space.view(Float64Array, buffer, n).set(cells);
    return buffer;
  };
  const load = (columns: readonly Cells[]): number => {
    const address = kernel.allocateColumns(columns.length);
    for (const [i, cells] of columns.entries()) {
      kernel.loadColumn(address, i, copyIn(cells), cells instanceof Int32Array, standardize);
    }
    return address;
  };
  kernel.loadTarget(copyIn(target), n, target instanceof Float64Array);

  return ({ chosen, candidates }) =>
    space.scoped(() => {
      const scores = space.allocate(Float64Array, candidates.length);
      kernel.scoreCandidates(load(chosen), chosen.length, load(candidates), candidates.length, scores);
      return Array.from(space.view(Float64Array, scores, candidates.length));
    });
}
