import type { Run } from '../../compute/run.js';
import type { Declared } from '../columns.js';
import type { Engine } from '../engine.js';

/** Files as DuckDB reads them, with columns that are named by `alias`. */
export interface View {
  readonly declared: Declared[];
  readonly from: string;
  /** The same with only these columns, where DuckDB would not leave out the work on the others. */
  narrowed?(cells: ReadonlySet<string>): string;
  /** What to query for statistics, where `from` is too slow to be read many times. */
  readonly table?: { readonly from: string; load(run: Run): Promise<void> };
  /** The same columns with the spelling that they had, if the files are text. */
  readonly spelt?: string;
}

/** A table that is filled with the rows of `from` when it is first needed. */
export function storedCopy(engine: Engine, from: string): View['table'] {
  let loading: Promise<void> | undefined;
  async function load(run: Run): Promise<void> {
    // A load that another call's abort has stopped is begun again.
    const start = (): Promise<void> => engine.execute(`CREATE TABLE loaded AS SELECT * FROM ${from}`, run);
    loading = loading ? loading.catch(start) : start();
    await loading;
  }
  return { from: 'loaded', load };
}
