// Spearman's and Kendall's coefficients of two columns, over the rows where both are present.
//
// A column comes as i32[n] of codes below n that are ordered as its values are, with −1 for a gap. Each function writes
// f64[4] that Pearson's formula turns into the coefficient: the shared rows, then xx, yy and xy.
import { mark, release } from './lib/arena';
import { array, at, get, increase, set, zeros } from './lib/arrays';

export { allocate, mark, release } from './lib/arena';

/** Makes codes from midranks (f64[n], from 0, NaN for a gap), whose whole parts are already distinct. */
export function toCodes(ranks: usize, n: i32, codes: usize): void {
  for (let i = 0; i < n; i += 2) {
    const pair = f64x2.add(v128.load(at<f64>(ranks, i)), f64x2.splat(1));
    v128.store64_lane(at<i32>(codes, i), i32x4.sub(i32x4.trunc_sat_f64x2_s_zero(pair), i32x4.splat(1)), 0);
  }
}

function write(out: usize, count: i32, xx: f64, yy: f64, xy: f64): void {
  v128.store(out, f64x2(f64(count), xx));
  v128.store(out, f64x2(yy, xy), 16);
}

/** Replaces the count at each code by twice its centred midrank. */
function rankAfresh(counts: usize, n: i32, total: i32): void {
  for (let code = 0, below = 0; code < n; code++) {
    const count = get<i32>(counts, code);
    set<i32>(counts, code, 2 * below + count - total);
    below += count;
  }
}

export function spearman(x: usize, y: usize, n: i32, out: usize): void {
  const point = mark();

  const ranksX = zeros<i32>(n);
  const ranksY = zeros<i32>(n);
  const shared = array<i32>(2 * n + 2);
  let count = 0;
  for (let i = 0; i < n; i++) {
    const a = get<i32>(x, i);
    const b = get<i32>(y, i);
    set<i32>(shared, 2 * count, a);
    set<i32>(shared, 2 * count + 1, b);
    count += i32((a | b) >= 0);
  }
  for (let i = 0; i < count; i++) {
    increase<i32>(ranksX, get<i32>(shared, 2 * i), 1);
    increase<i32>(ranksY, get<i32>(shared, 2 * i + 1), 1);
  }
  rankAfresh(ranksX, n, count);
  rankAfresh(ranksY, n, count);
  let squares = f64x2.splat(0);
  let xy: f64 = 0;
  for (let i = 0; i < count; i++) {
    const a = f64(get<i32>(ranksX, get<i32>(shared, 2 * i)));
    const b = f64(get<i32>(ranksY, get<i32>(shared, 2 * i + 1)));
    squares = f64x2.add(squares, f64x2(a * a, b * b));
    xy += a * b;
  }
  write(out, count, f64x2.extract_lane(squares, 0), f64x2.extract_lane(squares, 1), xy);
  release(point);
}

/** Writes the present rows of `x` in ascending order to `order` (i32[n]), and gives their count. */
export function orderByCode(x: usize, n: i32, order: usize): i32 {
  const point = mark();
  const starts = zeros<i32>(n + 1);
  for (let i = 0; i < n; i++) if (get<i32>(x, i) >= 0) increase<i32>(starts, get<i32>(x, i) + 1, 1);
  for (let code = 0; code < n; code++) increase<i32>(starts, code + 1, get<i32>(starts, code));
  const count = get<i32>(starts, n);
  for (let i = 0; i < n; i++) {
    const code = get<i32>(x, i);
    if (code < 0) continue;
    set<i32>(order, get<i32>(starts, code), i);
    increase<i32>(starts, code, 1);
  }
  release(point);
  return count;
}

// Kendall's sum of signs is counted in a tree with 16 children to a node, one level for each four bits of a code. Each
// child holds the number of codes inserted under its siblings to the left less those to the right, so a code's sum of
// signs against all inserted so far is the sum along its path.

/** Read from entry 15 − d, sixteen of these are the signs of each child against child d. */
const SIGNS = memory.data<i32>([
  -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
]);

/** The bytes of the level whose highest position is `last`. Levels follow each other, from the leaves up. */
function levelBytes(last: i32): usize {
  return usize((last | 15) + 1) << 2;
}

function signSum(tree: usize, last: i32, code: i32): i32 {
  let sum = 0;
  for (; last > 0; last >>= 4, code >>= 4) {
    sum += get<i32>(tree, code);
    tree += levelBytes(last);
  }
  return sum;
}

function insert(tree: usize, last: i32, code: i32): void {
  for (; last > 0; last >>= 4, code >>= 4) {
    const node = at<i32>(tree, code & ~15);
    const signs = at<i32>(SIGNS, 15 - (code & 15));
    v128.store(node, i32x4.add(v128.load(node), v128.load(signs)));
    if (last > 3) {
      v128.store(node, i32x4.add(v128.load(node, 16), v128.load(signs, 16)), 16);
      v128.store(node, i32x4.add(v128.load(node, 32), v128.load(signs, 32)), 32);
      v128.store(node, i32x4.add(v128.load(node, 48), v128.load(signs, 48)), 48);
    }
    tree += levelBytes(last);
  }
}

/** Tau-b, from `order` and `present` as `orderByCode` gave them for x. */
export function kendall(x: usize, order: usize, present: i32, y: usize, n: i32, out: usize): void {
  const point = mark();
  const tree = zeros<i32>(n + (n >> 3) + 160);
  const seen = zeros<i32>(n);
  const tied = array<i32>(present + 1);
  let count = 0;
  let signs: i64 = 0;
  let untiedX: i64 = 0;
  let tiedY: i64 = 0;
  // Rows tied in x are all compared with the earlier ones before any of them is inserted.
  for (let i = 0; i < present;) {
    const level = get<i32>(x, get<i32>(order, i));
    let size = 0;
    do {
      const code = get<i32>(y, get<i32>(order, i++));
      if (code >= 0) {
        signs += inline.always(signSum(tree, n - 1, code));
        tiedY += get<i32>(seen, code);
        increase<i32>(seen, code, 1);
        set<i32>(tied, size++, code);
      }
    } while (i < present && get<i32>(x, get<i32>(order, i)) == level);
    for (let j = 0; j < size; j++) inline.always(insert(tree, n - 1, get<i32>(tied, j)));
    untiedX += i64(size) * count;
    count += size;
  }
  write(out, count, f64(untiedX), f64((i64(count) * (count - 1)) / 2 - tiedY), f64(signs));
  release(point);
}
