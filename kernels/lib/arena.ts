// A kernel's memory is one stack of 16-byte aligned blocks, which JavaScript and the kernel both allocate from.
// Every kernel re-exports these functions. Fresh blocks hold whatever was there before.

declare function outOfMemory(): void;

/** Vector loads may run this far past the end of the last block. */
const SLACK: u64 = 64;

let top: usize = (__heap_base + 63) & ~63;

export function allocate(bytes: f64): usize {
  const start = top;
  const end = (u64(start) + u64(bytes) + 15) & ~15;
  const missing = i64((end + SLACK + 0xffff) >> 16) - i64(memory.size());
  if (missing > 0 && (missing > 0xffff || memory.grow(i32(missing)) < 0)) outOfMemory();
  top = usize(end);
  return start;
}

/** The point that `release` returns to. */
export function mark(): usize {
  return top;
}

export function release(point: usize): void {
  top = point;
}
