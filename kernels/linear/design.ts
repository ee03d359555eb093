// Products of a design with parameters, and with a value for each row.
//
// A design is i32[3 + d + m]: the number of rows n, d, m, the addresses of d columns (f64[n]), and those of m factors
// (i32[n]). Column j belongs to parameter j. A factor holds, for each row, the parameter that it adds, or −1 for none.
// n is a multiple of 8: the rows that fill it up are 0 in every column, target and weight, and −1 in every factor.
// `weights` is f64[n], or 0 for none. Rows go through in blocks, so that each column is read from memory once.
import { at, get, increase, set, total } from '../lib/arrays';

/** Not a power of two, which would put the same row of every block in one set of the cache. */
export const BLOCK = 520;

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

/** The double with these bits, or 0 if `parameter` is −1. A branch here would be mispredicted at every other gap. */
function unlessNone(bits: u64, parameter: i32): f64 {
  return reinterpret<f64>(bits & ~u64(i64(parameter >> 31)));
}

function combineFour(design: usize, j: i32, theta: usize, from: i32, count: i32, out: usize): void {
  // Past the last column, it stands in with a coefficient of 0.
  const d = columnCount(design);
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

/** Writes a block of Xθ to `out` (f64[sets × BLOCK]) for each set of `width` parameters. */
export function combineBlock(
  design: usize,
  theta: usize,
  sets: i32,
  width: i32,
  from: i32,
  count: i32,
  out: usize,
): void {
  memory.fill(out, 0, usize((sets - 1) * BLOCK + count) << 3);
  // Four columns at a time, which the processor can prefetch, and which stay in the cache for all sets.
  for (let j = 0; j < columnCount(design); j += 4) {
    for (let c = 0; c < sets; c++)
      combineFour(design, j, at<f64>(theta, c * width), from, count, at<f64>(out, c * BLOCK));
  }
  for (let f = 0; f < get<i32>(design, 2); f++) {
    const parameters = factor(design, f, from);
    for (let c = 0; c < sets; c++) {
      for (let i = 0; i < count; i++) {
        const parameter = get<i32>(parameters, i);
        increase<f64>(out, c * BLOCK + i, unlessNone(get<u64>(theta, c * width + parameter), parameter));
      }
    }
  }
}

function fourRows(first: v128, second: v128, x: usize): v128 {
  return f64x2.add(f64x2.mul(first, v128.load(x)), f64x2.mul(second, v128.load(x, 16)));
}

function dotFour(design: usize, j: i32, d: i32, values: usize, from: i32, count: i32, out: usize): void {
  const x0 = column(design, j, from);
  const x1 = column(design, min(j + 1, d - 1), from);
  const x2 = column(design, min(j + 2, d - 1), from);
  const x3 = column(design, min(j + 3, d - 1), from);
  let a = f64x2.splat(0);
  let b = a;
  let c = a;
  let e = a;
  for (let i: usize = 0, end = usize(count) << 3; i < end; i += 32) {
    const first = v128.load(values + i);
    const second = v128.load(values + i, 16);
    a = f64x2.add(a, inline.always(fourRows(first, second, x0 + i)));
    b = f64x2.add(b, inline.always(fourRows(first, second, x1 + i)));
    c = f64x2.add(c, inline.always(fourRows(first, second, x2 + i)));
    e = f64x2.add(e, inline.always(fourRows(first, second, x3 + i)));
  }
  increase<f64>(out, j, total(a));
  if (j + 1 < d) increase<f64>(out, j + 1, total(b));
  if (j + 2 < d) increase<f64>(out, j + 2, total(c));
  if (j + 3 < d) increase<f64>(out, j + 3, total(e));
}

/** Adds the products of each block in `values` (f64[sets × BLOCK]) with the first `d` columns to a row of `out`. */
export function dotColumns(
  design: usize,
  d: i32,
  values: usize,
  sets: i32,
  width: i32,
  from: i32,
  count: i32,
  out: usize,
): void {
  for (let j = 0; j < d; j += 4) {
    for (let c = 0; c < sets; c++)
      dotFour(design, j, d, at<f64>(values, c * BLOCK), from, count, at<f64>(out, c * width));
  }
}

/** As `dotColumns`, for all parameters. */
export function projectBlock(
  design: usize,
  values: usize,
  sets: i32,
  width: i32,
  from: i32,
  count: i32,
  out: usize,
): void {
  dotColumns(design, columnCount(design), values, sets, width, from, count, out);
  for (let f = 0; f < get<i32>(design, 2); f++) {
    const parameters = factor(design, f, from);
    for (let i = 0; i < count; i++) {
      const parameter = get<i32>(parameters, i);
      for (let c = 0; c < sets; c++)
        increase<f64>(
          out,
          c * width + (parameter & ~(parameter >> 31)),
          unlessNone(get<u64>(values, c * BLOCK + i), parameter),
        );
    }
  }
}

/** Replaces each of `count` values by (value − centre) / scale, with `fill` for NaN, and pads them with zeros. */
export function standardize(values: usize, count: i32, centre: f64, scale: f64, fill: f64): void {
  const centres = f64x2.splat(centre);
  const scales = f64x2.splat(scale);
  const fills = f64x2.splat(fill);
  for (let i = 0; 2 * i < count; i++) {
    const two = get<v128>(values, i);
    set<v128>(values, i, f64x2.div(f64x2.sub(v128.bitselect(two, fills, f64x2.eq(two, two)), centres), scales));
  }
  memory.fill(at<f64>(values, count), 0, usize(-count & 7) << 3);
}

/** Writes Xθ to f64[n]. */
export function combine(design: usize, theta: usize, out: usize): void {
  const n = rowCount(design);
  for (let from = 0; from < n; from += BLOCK)
    combineBlock(design, theta, 1, 0, from, min(BLOCK, n - from), at<f64>(out, from));
}

/** Adds Xᵀ·`values` to `out`. */
export function project(design: usize, values: usize, out: usize): void {
  const n = rowCount(design);
  for (let from = 0; from < n; from += BLOCK)
    projectBlock(design, at<f64>(values, from), 1, 0, from, min(BLOCK, n - from), out);
}
