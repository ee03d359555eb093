import { withKernel } from '../../compute/kernel.js';
import kernel from '../../generated/trees.kernel.js';
import { sum } from '../../math/sum.js';
import type { CategoryColumn } from '../../table/column.js';
import type { Table } from '../../table/table.js';
import { type Grove, visitTrees } from './grove.js';
import { type Keys, keysOfColumn } from './keys.js';
import type { Plan } from './plan.js';
import { loadPlan } from './trees.task.js';

/** New rows pass through the kernel in blocks of this many numbers, which stay in the cache from tree to tree. */
const CACHED_CELLS = 1 << 16;
/** The trees are copied in for each block, so large ones need more rows a block, up to this many numbers. */
const MOST_CELLS = 1 << 22;

/** The key of each code plus 1. A level that training did not meet has 0, like a gap. */
function keysOfCodes({ codes, levels }: CategoryColumn, keys: Keys['cells']): Int32Array {
  const found = new Int32Array(levels.length + 1);
  for (let row = 0; row < codes.length; row++) found[codes[row] + 1] = keys[row];
  return found;
}

/** Gives the function from new rows to the mean of the trees' numbers or class shares. */
export function predictor(plan: Plan, groves: readonly Grove[], training: Table): (rows: Table) => Float64Array {
  const { keys, classCount } = plan;
  const width = Math.max(1, classCount);
  const treeCount = groves[groves.length - 1].end;
  const rowCells = training.columns.length + width;
  const blockRows = Math.ceil(
    Math.min(Math.max(CACHED_CELLS / rowCells, 128, training.numRows / 8), MOST_CELLS / rowCells),
  );
  const levelKeys = training.columns.map((column, j) =>
    column.type === 'category' ? keysOfCodes(column, keysOfColumn(keys, training.numRows, j)) : undefined,
  );

  function copyRows({ columns }: Table, first: number, n: number, block: Float64Array): void {
    for (const [j, column] of columns.entries()) {
      const keyOf = levelKeys[j] as Int32Array;
      if (column.type !== 'category') block.set(column.values.subarray(first, first + n), j * n);
      else for (let i = 0; i < n; i++) block[j * n + i] = keyOf[column.codes[first + i] + 1];
    }
  }

  return (rows) => {
    const outputs = new Float64Array(rows.numRows * width);
    for (let first = 0; first < rows.numRows; first += blockRows) {
      const n = Math.min(blockRows, rows.numRows - first);
      withKernel(kernel, (space) => {
        const x = space.allocate(Float64Array, n * rows.columns.length);
        const sums = space.zeros(Float64Array, n * width);
        copyRows(rows, first, n, space.view(Float64Array, x, n * rows.columns.length));
        for (const grove of groves) {
          visitTrees(space, grove, (_, root) => space.kernel.addPredictions(root, x, n, classCount, sums));
        }
        outputs.set(space.view(Float64Array, sums, n * width), first * width);
      });
    }
    for (let i = 0; i < outputs.length; i++) outputs[i] /= treeCount;
    return outputs;
  };
}

/** The target's mean, or the shares of its classes. */
function guess({ y, weights, classCount }: Plan): Float64Array {
  const totals = new Float64Array(Math.max(1, classCount));
  for (let row = 0; row < y.length; row++) {
    if (classCount > 0) totals[y[row]] += weights[row];
    else totals[0] += weights[row] * y[row];
  }
  const weight = sum(weights);
  return totals.map((total) => total / weight);
}

/** Predicts each training row by the trees that did not draw it, or by a guess if every tree did. */
export function outOfBagOutputs(plan: Plan, groves: readonly Grove[]): Float64Array {
  const fallback = guess(plan);
  const [n, width] = [plan.y.length, fallback.length];
  return withKernel(kernel, (space) => {
    loadPlan(plan, space);
    const [sums, votes] = [space.zeros(Float64Array, n * width), space.zeros(Int32Array, n)];
    for (const grove of groves) {
      visitTrees(space, grove, (tree, root) => space.kernel.addOutOfBag(tree, root, sums, votes));
    }
    const counts = space.view(Int32Array, votes, n);
    return space.view(Float64Array, sums, n * width).map((total, i) => {
      const count = counts[Math.floor(i / width)];
      return count > 0 ? total / count : fallback[i % width];
    });
  });
}
