// The inverse of a correlation matrix, as columns are first added to it and then taken out.
//
// For the k columns added so far, `factor` holds W = L⁻¹ of the Cholesky factor L as a packed lower triangle, so the
// inverse is WᵀW. Taking a column out subtracts uuᵀ from that; the vectors u are the rows of `removals`, f64[k] each.
// `diagonal` (f64[k]) is kept equal to the inverse's diagonal: the variance inflation factors.
import { at, get, increase, set, total } from './lib/arrays';

export { allocate, mark, release } from './lib/arena';

function row(factor: usize, i: i32): usize {
  return factor + 4 * usize(i) * usize(i + 1);
}

function dot(a: usize, b: usize, n: i32): f64 {
  let even = f64x2.splat(0);
  let odd = even;
  let i = 0;
  for (; i + 4 <= n; i += 4) {
    even = f64x2.add(even, f64x2.mul(v128.load(at<f64>(a, i)), v128.load(at<f64>(b, i))));
    odd = f64x2.add(odd, f64x2.mul(v128.load(at<f64>(a, i), 16), v128.load(at<f64>(b, i), 16)));
  }
  let sum = total(f64x2.add(even, odd));
  for (; i < n; i++) sum += get<f64>(a, i) * get<f64>(b, i);
  return sum;
}

function addMultiple(to: usize, from: usize, times: f64, n: i32): void {
  const factor = f64x2.splat(times);
  for (let i = 0; i < n >> 1; i++) set<v128>(to, i, f64x2.add(get<v128>(to, i), f64x2.mul(get<v128>(from, i), factor)));
  if (n & 1) increase<f64>(to, n - 1, get<f64>(from, n - 1) * times);
}

/**
 * Adds a column whose correlations with the k others are `r`, unless they explain it to within `tolerance`, which
 * grows with its coefficients on them as rounding does. Gives whether it was added.
 */
export function addColumn(factor: usize, k: i32, r: usize, tolerance: f64, diagonal: usize): bool {
  const coefficients = row(factor, k);
  memory.fill(coefficients, 0, usize(k) << 3);
  let unexplained: f64 = 1;
  for (let i = 0; i < k; i++) {
    const part = dot(row(factor, i), r, i + 1);
    unexplained -= part * part;
    addMultiple(coefficients, row(factor, i), -part, i + 1);
  }
  if (!(unexplained > tolerance * (1 + dot(coefficients, coefficients, k)))) return false;
  set<f64>(coefficients, k, 1);
  set<f64>(diagonal, k, 0);
  const scale = 1 / sqrt(unexplained);
  for (let i = 0; i <= k; i++) {
    const entry = get<f64>(coefficients, i) * scale;
    set<f64>(coefficients, i, entry);
    increase<f64>(diagonal, i, entry * entry);
  }
  return true;
}

/** Takes out column j, after `removed` others. */
export function removeColumn(factor: usize, k: i32, removals: usize, removed: i32, j: i32, diagonal: usize): void {
  const u = at<f64>(removals, removed * k);
  memory.fill(u, 0, usize(k) << 3);
  for (let i = j; i < k; i++) addMultiple(u, row(factor, i), get<f64>(row(factor, i), j), i + 1);
  for (let t = 0; t < removed; t++) addMultiple(u, at<f64>(removals, t * k), -get<f64>(removals, t * k + j), k);
  const scale = 1 / sqrt(get<f64>(u, j));
  for (let i = 0; i < k; i++) {
    const entry = get<f64>(u, i) * scale;
    set<f64>(u, i, entry);
    increase<f64>(diagonal, i, -entry * entry);
  }
}
