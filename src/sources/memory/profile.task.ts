import type { Workspace } from '../../compute/kernel.js';
import type { Exports } from '../../generated/counts.kernel.js';
import type { Profile } from '../source.js';
import { tally } from './counting.js';

export function start(
  shared: { weights?: Float64Array },
  space: Workspace<Exports>,
): (columns: Float64Array[]) => Profile[] {
  const weights = space.put(shared.weights);
  return (columns) =>
    columns.map((column) =>
      space.scoped(() => {
        const { values, counts } = tally(space, { x: space.put(column), weights, n: column.length }, Infinity);
        let [count, modeCount, min, max] = [0, 0, Infinity, -Infinity];
        for (let i = 0; i < values.length; i++) {
          count += counts[i];
          if (counts[i] > modeCount) modeCount = counts[i];
          if (values[i] < min) min = values[i];
          if (values[i] > max) max = values[i];
        }
        return { count, distinct: values.length, modeCount, min, max };
      }),
    );
}
