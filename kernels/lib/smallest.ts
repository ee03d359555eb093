// The k smallest of a stream of doubles, in a max-heap of f64[k + 1] whose last element stands below all others.
import { get, set } from './arrays';

/** Two distances within this share of each other are tied. */
export const TIE: f64 = 1e-9;

export function clearHeap(heap: usize, k: i32): void {
  for (let i = 0; i < k; i++) set<f64>(heap, i, Infinity);
  set<f64>(heap, k, -Infinity);
}

/** The k-th smallest value that was offered, or Infinity if there were fewer. */
export function kthSmallest(heap: usize): f64 {
  return load<f64>(heap);
}

export function offer(heap: usize, k: i32, value: f64): void {
  if (value >= kthSmallest(heap)) return;
  let parent = 0;
  for (let child = 1; child < k; child = 2 * parent + 1) {
    child += i32(get<f64>(heap, child + 1) > get<f64>(heap, child));
    const larger = get<f64>(heap, child);
    if (larger <= value) break;
    set<f64>(heap, parent, larger);
    parent = child;
  }
  set<f64>(heap, parent, value);
}
