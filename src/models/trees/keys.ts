import { borrow, compile } from '../../compute/kernel.js';
import { checkpoint, type Run } from '../../compute/run.js';
import { counted, FeatsiftError } from '../../error.js';
import kernel, { type Exports } from '../../generated/trees.kernel.js';
import type { CategoryColumn } from '../../table/column.js';
import { codeLevels } from '../../table/levels.js';
import type { Table } from '../../table/table.js';

/** Columns as trees see them: 0 for a gap, and otherwise a value's place among its column's distinct values, from 1. */
export interface Keys {
  /** Column after column. */
  readonly cells: Uint16Array | Int32Array;
  /** Each column's greatest key. */
  readonly tops: Int32Array;
  /** 1 for a category. */
  readonly categorical: Uint8Array;
}

/** The kernel packs a key and six more bits into a signed 32-bit integer. */
const MAX_ROWS = 30_000_000;
/** The cells that are ranked between two looks at the clock. */
const BLOCK = 1 << 16;

export function emptyKeys(n: number, p: number): Keys {
  const cells = n < 2 ** 16 ? new Uint16Array(n * p) : new Int32Array(n * p);
  return { cells, tops: new Int32Array(p), categorical: new Uint8Array(p) };
}

export const keysOfColumn = ({ cells }: Keys, n: number, j: number): Keys['cells'] =>
  cells.subarray(j * n, (j + 1) * n);

/** Levels are numbered in the order of their labels, which does not depend on the order of the rows. */
function keyLevels(column: CategoryColumn, keys: Keys['cells']): number {
  const { codes, labels } = codeLevels(column);
  const gap = labels.indexOf(null);
  for (let row = 0; row < codes.length; row++) keys[row] = codes[row] === gap ? 0 : codes[row] + 1;
  return gap < 0 ? labels.length : gap;
}

export async function keysOf({ columns, numRows: n }: Table, run: Run): Promise<Keys> {
  if (n > MAX_ROWS) {
    throw new FeatsiftError(
      'LIMIT_EXCEEDED',
      `Trees take at most ${counted(MAX_ROWS, 'row')}. Draw some with \`sample\`.`,
    );
  }
  const keys = emptyKeys(n, columns.length);
  const Cells = keys.cells.constructor as Uint16ArrayConstructor;
  const { space, giveBack } = borrow<Exports>(compile(kernel));
  try {
    const [x, ranked] = [space.allocate(Float64Array, n), space.allocate(Cells, n)];
    for (const [j, column] of columns.entries()) {
      if (column.type === 'category') {
        keys.categorical[j] = 1;
        keys.tops[j] = keyLevels(column, keysOfColumn(keys, n, j));
      } else {
        space.view(Float64Array, x, n).set(column.values);
        keys.tops[j] = space.kernel.rankColumn(x, n, ranked, Cells.BYTES_PER_ELEMENT);
        keys.cells.set(space.view(Cells, ranked, n), j * n);
      }
      if ((j * n) % BLOCK >= BLOCK - n) await checkpoint(run);
    }
  } finally {
    giveBack();
  }
  return keys;
}
