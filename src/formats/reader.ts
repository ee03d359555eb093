import type { Table } from '../table/table.js';
import type { Input } from './input.js';
import type { Reading } from './options.js';

/** What the module of each format offers. */
export interface Reader {
  read(input: Input, options: Reading): Promise<Table>;
  /** The names of the columns, where they can be had without reading the whole table. */
  names?(input: Input, options: Reading): Promise<readonly string[]>;
  /**
   * The file as consecutive tables of bounded size, where the format allows it. `options.fields` gives the type of each
   * of `options.columns`. A table leaves out a column of which its rows know nothing.
   */
  batches?(input: Input, options: Reading): AsyncIterable<Table>;
}

/** A file being written, piece by piece. It ends by giving the number of rows. */
export type Output = AsyncGenerator<Uint8Array, number>;
