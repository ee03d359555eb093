import type { Workspace } from '../../compute/kernel.js';
import type { Exports } from '../../generated/counts.kernel.js';
import type { Contingency } from '../../math/contingency.js';
import { checkTableSize, crossTabulate, findCuts } from './counting.js';

interface Shared {
  readonly classes: Int32Array;
  readonly k: number;
  readonly weights?: Float64Array;
}

/** Numbers to be cut into bins, or a category's codes. */
type Piece = { name: string } & ({ values: Float64Array; nBins: number } | { codes: Int32Array; levels: number });

export function start({ k, ...shared }: Shared, space: Workspace<Exports>): (pieces: Piece[]) => Contingency[] {
  const [classes, weights] = [space.put(shared.classes), space.put(shared.weights)];
  function count(piece: Piece): Float64Array {
    if ('values' in piece) {
      const column = { x: space.put(piece.values), weights, n: piece.values.length };
      const cuts = findCuts(space, column, piece.nBins);
      checkTableSize(piece.name, cuts.length, k);
      return crossTabulate(space, column, cuts, classes, k);
    }
    checkTableSize(piece.name, piece.levels, k);
    const cells = (piece.levels + 1) * k;
    const counts = space.zeros(Float64Array, cells);
    // The gap, whose code is −1, lands in the first row.
    space.kernel.crossTabulate(space.put(piece.codes), classes, weights, piece.codes.length, k, counts + 8 * k);
    return space.view(Float64Array, counts, cells).slice();
  }
  return (pieces) => pieces.map((piece) => ({ counts: space.scoped(() => count(piece)), classes: k }));
}
