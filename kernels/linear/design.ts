// Products of a design with parameters, and with a value for each row.
//
// A design is i32[3 + d + m]: the number of rows n, d, m, the addresses of d columns (f64[n]), and those of m factors
// (i32[n]). Column j belongs to parameter j. A factor holds, for each row, the parameter that it adds, or −1 for none.
// n is a multiple of 8: the rows that fill it up are 0 in every column, target and weight, and −1 in every factor.
// `weights` is f64[n], or 0 for none. Rows go through in blocks, so that each column is read from memory once.
import { at, get, increase, set, total } from '../lib/arrays';

export const BLOCK = 512;

export function rowCount(design: usize): i32 {
  return get<i32>(design, 0);
}

export function columnCount(design: usize): i32 {
  return get<i32>(design, 1);
}

export function column(design: usize, j: i32, from: i32): usize {
  return at<f64>(get<usize>(design, 3 + j), from);
}

function factor(design: usize, f: i32, from: i32): usize {
  return at<i32>(get<usize>(design, 3 + columnCount(design) + f), from);
}

export function combineBlock(design: usize, theta: usize, from: i32, count: i32, out: usize): void {
  const d = columnCount(design);
  memory.fill(out, 0, usize(count) << 3);
  // Four columns at a time, which the processor can prefetch. Past the last, it stands in with a coefficient of 0.
  for (let j = 0; j < d; j += 4) {
    const x0 = column(design, j, from);
    const x1 = column(design, min(j + 1, d - 1), from);
    const x2 = column(design, min(j + 2, d - 1), from);
    const x3 = column(design, min(j + 3, d - 1), from);
    const c0 = v128.load64_splat(at<f64>(theta, j));
    const c1 = f64x2.splat(j + 1 < d ? get<f64>(theta, j + 1) : 0);
    const c2 = f64x2.splat(j + 2 < d ? get<f64>(theta, j + 2) : 0);
    const c3 = f64x2.splat(j + 3 < d ? get<f64>(theta, j + 3) : 0);
    for (let i: usize = 0, end = usize(count) << 3; i < end; i += 16) {
      const first = f64x2.add(f64x2.mul(c0, v128.load(x0 + i)), f64x2.mul(c1, v128.load(x1 + i)));
      const second = f64x2.add(f64x2.mul(c2, v128.load(x2 + i)), f64x2.mul(c3, v128.load(x3 + i)));
      v128.store(out + i, f64x2.add(v128.load(out + i), f64x2.add(first, second)));
    }
  }
  for (let f = 0; f < get<i32>(design, 2); f++) {
    const parameters = factor(design, f, from);
    for (let i = 0; i < count; i++) {
      const parameter = get<i32>(parameters, i);
      if (parameter >= 0) increase<f64>(out, i, get<f64>(theta, parameter));
    }
  }
}

/** Adds the products of `values` with each of the first `d` columns to `out`. */
export function dotColumns(design: usize, d: i32, values: usize, from: i32, count: i32, out: usize): void {
  for (let j = 0; j < d; j++) {
    let x = inline.always(column(design, j, from));
    let a = f64x2.splat(0);
    let b = a;
    let c = a;
    let e = a;
    for (let v = values, end = at<f64>(values, count); v < end; v += 64, x += 64) {
      a = f64x2.add(a, f64x2.mul(v128.load(v), v128.load(x)));
      b = f64x2.add(b, f64x2.mul(v128.load(v, 16), v128.load(x, 16)));
      c = f64x2.add(c, f64x2.mul(v128.load(v, 32), v128.load(x, 32)));
      e = f64x2.add(e, f64x2.mul(v128.load(v, 48), v128.load(x, 48)));
    }
    increase<f64>(out, j, total(f64x2.add(f64x2.add(a, b), f64x2.add(c, e))));
  }
}

export function projectBlock(design: usize, values: usize, from: i32, count: i32, out: usize): void {
  dotColumns(design, columnCount(design), values, from, count, out);
  for (let f = 0; f < get<i32>(design, 2); f++) {
    const parameters = factor(design, f, from);
    for (let i = 0; i < count; i++) {
      const parameter = get<i32>(parameters, i);
      if (parameter >= 0) increase<f64>(out, parameter, get<f64>(values, i));
    }
  }
}

/** Replaces each of `count` values by (value − centre) × factor. */
export function standardize(values: usize, count: i32, centre: f64, factor: f64): void {
  for (let i = 0; i < count; i++) set<f64>(values, i, (get<f64>(values, i) - centre) * factor);
}

/** Writes Xθ to f64[n]. */
export function combine(design: usize, theta: usize, out: usize): void {
  const n = rowCount(design);
  for (let from = 0; from < n; from += BLOCK)
    combineBlock(design, theta, from, min(BLOCK, n - from), at<f64>(out, from));
}

/** Adds Xᵀ·`values` to `out`. */
export function project(design: usize, values: usize, out: usize): void {
  const n = rowCount(design);
  for (let from = 0; from < n; from += BLOCK)
    projectBlock(design, at<f64>(values, from), from, min(BLOCK, n - from), out);
}
