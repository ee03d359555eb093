import { exceeds } from './ties.js';

/** One step of a hierarchy. As in SciPy, the p leaves are 0 to p − 1, and the cluster made by step i is p + i. */
export interface Merge {
  readonly left: number;
  readonly right: number;
  readonly height: number;
  /** The leaves under it. */
  readonly size: number;
}

/**
 * Average linkage on the upper triangle of `distances` (p × p), which it overwrites. It yields the merges by rising
 * height, and among equals the one whose columns come first.
 *
 * A cluster sits in the row of its first leaf. A merge never brings a cluster nearer than its nearest, so each row's
 * least distance stays a lower bound, and is searched again only when it comes up (Müllner's generic algorithm).
 */
export function* averageLinkage(distances: Float64Array, p: number): Generator<Merge> {
  const sizes = new Float64Array(p).fill(1);
  const ids = Int32Array.from({ length: p }, (_, i) => i);
  const alive = Array.from(ids);
  const nearest = new Int32Array(p);
  const least = new Float64Array(p);

  function search(i: number): void {
    let column = i;
    let distance = Infinity;
    for (let j = i + 1, row = i * p; j < p; j++) {
      if (distances[row + j] >= distance || !exceeds(distance, distances[row + j])) continue;
      column = j;
      distance = distances[row + j];
    }
    nearest[i] = column;
    least[i] = distance;
  }

  function closestRow(): number {
    for (;;) {
      let i = 0;
      for (let k = 1, lowest = least[0]; k < p; k++) {
        if (least[k] >= lowest || !exceeds(lowest, least[k])) continue;
        i = k;
        lowest = least[k];
      }
      if (distances[i * p + nearest[i]] === least[i]) return i;
      search(i);
    }
  }

  function merge(a: number, b: number): void {
    alive.splice(alive.indexOf(b), 1);
    const share = sizes[b] / (sizes[a] + sizes[b]);
    for (const k of alive) {
      const toA = k < a ? k * p + a : a * p + k;
      const toB = k < b ? k * p + b : b * p + k;
      if (k !== a) distances[toA] += share * (distances[toB] - distances[toA]);
      distances[toB] = Infinity;
    }
  }

  for (let i = 0; i < p; i++) search(i);
  for (let step = 0, height = 0; step < p - 1; step++) {
    const a = closestRow();
    const b = nearest[a];
    const size = sizes[a] + sizes[b];
    height = Math.max(height, least[a]);
    yield { left: Math.min(ids[a], ids[b]), right: Math.max(ids[a], ids[b]), height, size };
    merge(a, b);
    sizes[a] = size;
    ids[a] = p + step;
    least[b] = Infinity;
    search(a);
  }
}

/** Each leaf's cluster after the given merges, numbered from 0 in the order of their first leaves. */
export function flatClusters(merges: readonly Merge[], p: number): number[] {
  const roots = Array.from({ length: p + merges.length }, (_, id) => id);
  for (let i = merges.length - 1; i >= 0; i--) roots[merges[i].left] = roots[merges[i].right] = roots[p + i];
  const numbers = new Map([...new Set(roots.slice(0, p))].map((root, number) => [root, number]));
  return roots.slice(0, p).map((root) => numbers.get(root) as number);
}
