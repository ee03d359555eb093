/**
 * The bins of a numeric column. A value's bin is the number of cuts that are at most the value, so there is one more
 * bin than cuts, and the first is empty on the rows that the cuts came from.
 */
export type Cuts = readonly number[];

/** Where in the sorted values, from 0, each edge lies. `count` is the number of present rows, or their weight. */
export const edgePositions = (count: number, nBins: number): number[] =>
  Array.from({ length: nBins }, (_, k) => Math.ceil((k * Math.max(0, count - 1)) / nBins));

const bits = new BigInt64Array(1);
const double = new Float64Array(bits.buffer);

function nextUp(value: number): number {
  if (value === 0) return Number.MIN_VALUE;
  double[0] = value;
  bits[0] += value > 0 ? 1n : -1n;
  return double[0];
}

/** The cuts for ascending edges. A value on which two edges fall gets a bin of its own. */
export function cutsFromEdges(edges: ArrayLike<number>): Cuts {
  const cuts = new Set<number>();
  for (let k = 0; k < edges.length; k++) cuts.add(k > 0 && edges[k] === edges[k - 1] ? nextUp(edges[k]) : edges[k]);
  return [...cuts];
}

export function binOf(value: number, cuts: Cuts): number {
  let low = 0;
  let high = cuts.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (cuts[middle] <= value) low = middle + 1;
    else high = middle;
  }
  return low;
}
