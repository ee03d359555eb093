import type { Workspace } from '../../compute/kernel.js';
import type { Exports } from '../../generated/counts.kernel.js';
import type { Contingency } from '../../math/contingency.js';
import { checkTableSize, crossTabulate, findCuts } from './counting.js';

interface Shared {
  readonly classes: Int32Array;
  readonly k: number;
  readonly weights?: Float64Array;
}

interface Piece {
  readonly name: string;
  readonly values: Float64Array;
  readonly nBins: number;
}

export function start(shared: Shared, space: Workspace<Exports>): (pieces: Piece[]) => Contingency[] {
  const [classes, weights] = [space.put(shared.classes), space.put(shared.weights)];
  return (pieces) =>
    pieces.map(({ name, values, nBins }) =>
      space.scoped(() => {
        const column = { x: space.put(values), weights, n: values.length };
        const cuts = findCuts(space, column, nBins);
        checkTableSize(name, cuts.length, shared.k);
        return { counts: crossTabulate(space, column, cuts, classes, shared.k), classes: shared.k };
      }),
    );
}
