import type { Workspace } from '../compute/kernel.js';
import type { Exports } from '../generated/information.kernel.js';

/** Numbers with NaN for a gap, or codes below `levels`. */
export type Variable = { readonly values: Float64Array } | { readonly codes: Int32Array; readonly levels: number };

export interface Shared {
  readonly other: Variable;
  readonly rows: number;
  readonly k: number;
}

/** Of a column and `other`, at least one must be numbers. */
export function start({ other, rows, k }: Shared, space: Workspace<Exports>): (columns: Variable[]) => number[] {
  const { kernel } = space;
  kernel.tabulateDigamma(rows);
  const estimate = (x: Variable, y: Variable): number => {
    if ('codes' in x) return estimate(y, x);
    if ('codes' in y) return kernel.withClasses(space.put(x.values), space.put(y.codes), rows, y.levels, k);
    return kernel.withNumber(space.put(x.values), space.put(y.values), rows, k);
  };
  return (columns) => columns.map((column) => space.scoped(() => estimate(column, other)));
}
