import type { Workspace } from '../../compute/kernel.js';
import type { Exports } from '../../generated/ranks.kernel.js';
import type { Concordance } from '../../math/concordance.js';

interface Shared {
  readonly classes: Int32Array;
  readonly weights?: Float64Array;
}

export function start(shared: Shared, space: Workspace<Exports>): (columns: Float64Array[]) => Concordance[] {
  const [classes, weights, out] = [
    space.put(shared.classes),
    space.put(shared.weights),
    space.allocate(Float64Array, 3),
  ];
  return (columns) =>
    columns.map((values) => {
      space.scoped(() => space.kernel.concordance(space.put(values), classes, weights, values.length, out));
      const [negatives, positives, pairs] = space.view(Float64Array, out, 3);
      return { negatives, positives, pairs };
    });
}
