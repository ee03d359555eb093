// All dot products of two lists of vectors, in doubles.
//
// Vectors are packed in fours: a quad is f64[4 × rows], row by row. The result is a list of 4 × 4 tiles, f64[16] each,
// for each left quad and then each right one that it needs.
import { at, get, set } from './lib/arrays';
import { multiplyAdd } from './lib/fused';
import { standardized } from './lib/standardize';

export { allocate, mark, release } from './lib/arena';

/**
 * Packs `x` (f64[2 × pairs]) as vector `index`: its standardized values, with 0 for a gap. It is multiplied by
 * `roots` (f64[2 × pairs]), the square roots of the weights, which are 0 in the padding.
 */
export function packVector(x: usize, roots: usize, pairs: i32, scaling: usize, packed: usize, index: i32): void {
  let out = at<f64>(packed, (index >> 2) * 8 * pairs + (index & 3));
  for (let i = 0; i < pairs; i++, out += 64) {
    const z = f64x2.mul(inline.always(standardized(get<v128>(x, i), scaling)), get<v128>(roots, i));
    v128.store64_lane(out, z, 0);
    v128.store64_lane(out, z, 1, 32);
  }
}

/** Eight sums keep two multipliers busy. With the loads and a product they fill the registers that V8 has on x64. */
export function addTile(left: usize, right: usize, pairs: i32, tile: usize): void {
  let s0 = get<v128>(tile, 0);
  let s1 = get<v128>(tile, 1);
  let s2 = get<v128>(tile, 2);
  let s3 = get<v128>(tile, 3);
  let s4 = get<v128>(tile, 4);
  let s5 = get<v128>(tile, 5);
  let s6 = get<v128>(tile, 6);
  let s7 = get<v128>(tile, 7);
  const end = left + 64 * usize(pairs);
  do {
    let x = v128.load(right);
    let y = v128.load(right, 16);
    let a = v128.load64_splat(left);
    s0 = multiplyAdd(a, x, s0);
    s1 = multiplyAdd(a, y, s1);
    a = v128.load64_splat(left, 8);
    s2 = multiplyAdd(a, x, s2);
    s3 = multiplyAdd(a, y, s3);
    a = v128.load64_splat(left, 16);
    s4 = multiplyAdd(a, x, s4);
    s5 = multiplyAdd(a, y, s5);
    a = v128.load64_splat(left, 24);
    s6 = multiplyAdd(a, x, s6);
    s7 = multiplyAdd(a, y, s7);
    // Never taken. It keeps V8 from hoisting the loads below, which would spill the sums.
    if (right == 0) break;
    x = v128.load(right, 32);
    y = v128.load(right, 48);
    a = v128.load64_splat(left, 32);
    s0 = multiplyAdd(a, x, s0);
    s1 = multiplyAdd(a, y, s1);
    a = v128.load64_splat(left, 40);
    s2 = multiplyAdd(a, x, s2);
    s3 = multiplyAdd(a, y, s3);
    a = v128.load64_splat(left, 48);
    s4 = multiplyAdd(a, x, s4);
    s5 = multiplyAdd(a, y, s5);
    a = v128.load64_splat(left, 56);
    s6 = multiplyAdd(a, x, s6);
    s7 = multiplyAdd(a, y, s7);
    left += 64;
    right += 64;
  } while (left < end);
  set<v128>(tile, 0, s0);
  set<v128>(tile, 1, s1);
  set<v128>(tile, 2, s2);
  set<v128>(tile, 3, s3);
  set<v128>(tile, 4, s4);
  set<v128>(tile, 5, s5);
  set<v128>(tile, 6, s6);
  set<v128>(tile, 7, s7);
}

/** Right quads that stay in the second-level cache while all the left ones pass. */
const PANEL = 24;

/** Adds to `tiles`. If `left` is `right`, a left quad needs only itself and the later ones. */
export function addProducts(left: usize, lefts: i32, right: usize, rights: i32, pairs: i32, tiles: usize): void {
  for (let from = 0; from < rights; from += PANEL) {
    const to = min(rights, from + PANEL);
    for (let i = 0, row = 0; i < lefts; i++) {
      const first = left == right ? i : 0;
      for (let j = max(first, from); j < to; j++) {
        addTile(
          at<v128>(left, 4 * pairs * i),
          at<v128>(right, 4 * pairs * j),
          pairs,
          at<f64>(tiles, 16 * (row + j - first)),
        );
      }
      row += rights - first;
    }
  }
}

/** Rounds sums of at most 1 in size to multiples of 2⁻⁵⁰, which then add up exactly, in whatever order. */
export function roundSums(sums: usize, n: i32): void {
  for (let i = 0; i < n; i++) set<f64>(sums, i, get<f64>(sums, i) + 6 - 6);
}
