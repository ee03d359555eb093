// All dot products of two lists of vectors, in doubles.
//
// Vectors are packed in threes: a triple is v128[3 × pairs], each three of which hold two rows of its three vectors.
// The result is a list of 3 × 3 tiles, f64[9] each, for each left triple and then each right one that it needs.
import { at, get, increase, present, set, total } from './lib/arrays';
import { standardized } from './lib/standardize';

export { allocate, mark, release } from './lib/arena';

/**
 * Packs `x` (f64[2 × pairs]) as vector `index`: its standardized values to the given power, 0, 1 or 2, with 0 for a
 * gap. It is multiplied by `roots` (f64[2 × pairs]), the square roots of the weights, which are 0 in the padding.
 */
export function packVector(
  x: usize,
  roots: usize,
  pairs: i32,
  scaling: usize,
  power: i32,
  packed: usize,
  index: i32,
): void {
  let out = at<v128>(packed, (index / 3) * 3 * pairs + (index % 3));
  for (let i = 0; i < pairs; i++, out += 48) {
    const values = get<v128>(x, i);
    let z = inline.always(standardized(values, scaling));
    if (power == 0) z = v128.and(f64x2.splat(1), present(values));
    else if (power == 2) z = f64x2.mul(z, z);
    v128.store(out, f64x2.mul(z, get<v128>(roots, i)));
  }
}

function addTile(left: usize, right: usize, pairs: i32, tile: usize): void {
  let s00 = f64x2.splat(0);
  let s01 = s00;
  let s02 = s00;
  let s10 = s00;
  let s11 = s00;
  let s12 = s00;
  let s20 = s00;
  let s21 = s00;
  let s22 = s00;
  for (const end = left + 48 * usize(pairs); left < end; left += 48, right += 48) {
    const x = v128.load(right);
    const y = v128.load(right, 16);
    const z = v128.load(right, 32);
    let a = v128.load(left);
    s00 = f64x2.add(s00, f64x2.mul(a, x));
    s01 = f64x2.add(s01, f64x2.mul(a, y));
    s02 = f64x2.add(s02, f64x2.mul(a, z));
    a = v128.load(left, 16);
    s10 = f64x2.add(s10, f64x2.mul(a, x));
    s11 = f64x2.add(s11, f64x2.mul(a, y));
    s12 = f64x2.add(s12, f64x2.mul(a, z));
    a = v128.load(left, 32);
    s20 = f64x2.add(s20, f64x2.mul(a, x));
    s21 = f64x2.add(s21, f64x2.mul(a, y));
    s22 = f64x2.add(s22, f64x2.mul(a, z));
  }
  increase<f64>(tile, 0, total(s00));
  increase<f64>(tile, 1, total(s01));
  increase<f64>(tile, 2, total(s02));
  increase<f64>(tile, 3, total(s10));
  increase<f64>(tile, 4, total(s11));
  increase<f64>(tile, 5, total(s12));
  increase<f64>(tile, 6, total(s20));
  increase<f64>(tile, 7, total(s21));
  increase<f64>(tile, 8, total(s22));
}

/** Right triples that stay in the second-level cache while all the left ones pass. */
const PANEL = 24;

/** Adds to `tiles`. If `left` is `right`, a left triple needs only itself and the later ones. */
export function addProducts(left: usize, lefts: i32, right: usize, rights: i32, pairs: i32, tiles: usize): void {
  for (let from = 0; from < rights; from += PANEL) {
    const to = min(rights, from + PANEL);
    for (let i = 0, row = 0; i < lefts; i++) {
      const first = left == right ? i : 0;
      for (let j = max(first, from); j < to; j++) {
        addTile(
          at<v128>(left, 3 * pairs * i),
          at<v128>(right, 3 * pairs * j),
          pairs,
          at<f64>(tiles, 9 * (row + j - first)),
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
