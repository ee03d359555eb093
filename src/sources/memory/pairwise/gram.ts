import { withJob } from '../../../compute/job.js';
import kernel from '../../../generated/gram.kernel.js';
import script from '../../../generated/gram.task.js';
import { addScaled } from '../../../math/vectors.js';
import type { Frame } from '../frame.js';
import { start, type Vectors } from './gram.task.js';

/** The most columns, and cells of them, that a thread is given at once. */
const BLOCK = 1024;
const SLAB_CELLS = 2 ** 20;

function part({ columns, scalings }: Vectors, first: number, from: number, to: number): Vectors {
  return {
    columns: columns.slice(first, first + BLOCK).map((column) => column.subarray(from, to)),
    scalings: scalings.subarray(4 * first, 4 * (first + BLOCK)),
  };
}

/** Copies the first row of consecutive 4 × 4 tiles. */
function copyRow(tiles: Float64Array, row: Float64Array): void {
  for (let k = 0; k < row.length; k++) row[k] = tiles[((k >> 2) << 4) + (k & 3)];
}

/** The upper triangle of the weighted mean products of `vectors`, which must all be at most 1 in size. */
export async function meanProducts(frame: Frame, vectors: Vectors): Promise<Float64Array> {
  const { rows, weight } = frame.size;
  const p = vectors.columns.length;
  const roots = frame.weights?.map((w) => Math.sqrt(w / weight)) ?? new Float64Array(rows).fill(Math.sqrt(1 / rows));
  const depth = 512 * Math.floor(SLAB_CELLS / 512 / (p > BLOCK ? 2 * BLOCK : p));
  const slabs: { i: number; j: number; from: number }[] = [];
  for (let i = 0; i < p; i += BLOCK) {
    for (let j = i; j < p; j += BLOCK) for (let from = 0; from < rows; from += depth) slabs.push({ i, j, from });
  }
  const products = new Float64Array(p * p);

  const underWay = new Map<number, { sums: Float64Array; missing: number }>();

  function untile(tiles: Float64Array, i: number, j: number): void {
    const [bottom, end] = [Math.min(p, i + BLOCK), Math.min(p, j + BLOCK)];
    for (let top = i, first = 0; top < bottom; top += 4) {
      const begin = i !== j ? j : top;
      for (let row = top; row < Math.min(bottom, top + 4); row++)
        copyRow(tiles.subarray(first + 4 * (row - top)), products.subarray(row * p + begin, row * p + end));
      first += 16 * Math.ceil((end - begin) / 4);
    }
  }

  function add(tiles: Float64Array, index: number): void {
    const { i, j } = slabs[index];
    if (rows <= depth) return void untile(tiles, i, j);
    const block = underWay.get(i * p + j) ?? {
      sums: new Float64Array(tiles.length),
      missing: Math.ceil(rows / depth),
    };
    underWay.set(i * p + j, block);
    addScaled(block.sums, 1, tiles);
    if (--block.missing > 0) return;
    untile(block.sums, i, j);
    underWay.delete(i * p + j);
  }

  await withJob({ kernel, script, start }, undefined, frame.run, (job) =>
    job.map({
      stage: 'correlations',
      count: slabs.length,
      cost: frame.cost(p, p / 30),
      item(index) {
        const { i, j, from } = slabs[index];
        const right = i !== j ? part(vectors, j, from, from + depth) : undefined;
        return { left: part(vectors, i, from, from + depth), right, roots: roots.subarray(from, from + depth) };
      },
      keep: add,
    }),
  );
  return products;
}
