import type { Workspace } from '../../compute/kernel.js';
import type { Exports } from '../../generated/counts.kernel.js';
import type { Profile } from '../source.js';
import { profile } from './counting.js';

export function start(
  shared: { weights?: Float64Array },
  space: Workspace<Exports>,
): (columns: Float64Array[]) => Profile[] {
  const weights = space.put(shared.weights);
  return (columns) =>
    columns.map((values) => space.scoped(() => profile(space, { x: space.put(values), weights, n: values.length })));
}
