// Typed access to raw memory: element i of the array that starts at `base`.
import { allocate } from './arena';

export function get<T>(base: usize, i: i32): T {
  return load<T>(base + (usize(i) << alignof<T>()));
}

export function set<T>(base: usize, i: i32, value: T): void {
  store<T>(base + (usize(i) << alignof<T>()), value);
}

export function increase<T extends number>(base: usize, i: i32, amount: T): void {
  const address = base + (usize(i) << alignof<T>());
  store<T>(address, load<T>(address) + amount);
}

/** The address of element i. */
export function at<T>(base: usize, i: i32): usize {
  return base + (usize(i) << alignof<T>());
}

export function array<T>(length: i32): usize {
  return allocate(f64(length) * sizeof<T>());
}

export function zeros<T>(length: i32): usize {
  const base = array<T>(length);
  memory.fill(base, 0, usize(length) << alignof<T>());
  return base;
}

/** The sum of a vector's two doubles. */
export function total(vector: v128): f64 {
  return f64x2.extract_lane(vector, 0) + f64x2.extract_lane(vector, 1);
}

/** All ones in each lane that is neither NaN nor infinite. */
export function present(vector: v128): v128 {
  return f64x2.lt(f64x2.abs(vector), f64x2.splat(Infinity));
}
