// Puts arrays into the linear kernel's memory as kernels/linear.ts lays them out.
import type { Workspace } from '../../compute/kernel.js';
import type { Exports } from '../../generated/linear.kernel.js';

export const paddedLength = (rows: number): number => 8 * Math.ceil(rows / 8);

/** Copies one value for each row, and gives its address, or 0 for none. */
export function putPadded(space: Workspace<Exports>, values: Float64Array | undefined): number {
  if (!values) return 0;
  const n = paddedLength(values.length);
  const address = space.allocate(Float64Array, n);
  space.doubles.fill(0, address / 8 + values.length, address / 8 + n).set(values, address / 8);
  return address;
}

export const putDesign = (
  space: Workspace<Exports>,
  n: number,
  columns: readonly number[],
  factors: readonly number[] = [],
): number => space.put(new Uint32Array([n, columns.length, factors.length].concat(columns, factors)));
