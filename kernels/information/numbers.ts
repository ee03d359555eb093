// Kraskov, Stögbauer and Grassberger's (2004) first estimate of the mutual information of two numbers:
//
//   ψ(n) + ψ(k) − mean of [ ψ(rows within ρ on x) + ψ(rows within ρ on y) ]
//
// where ρ is the distance to the k-th nearest row, by the larger of the two standardized differences. Rows at exactly
// ρ are met in a random order, those at ρ on x before those at ρ on y, and the mean over all orders is taken.
//
// `xs` and `ys` hold each column in order. A point's id in the tree is its place in `xs`, and `placesInY` is i32[n].
// `least` is f64[k + 1][2]: the smallest distances so far, ascending, of the even and of the odd points of the leaves.
import { mark, release } from '../lib/arena';
import { array, at, get, set } from '../lib/arrays';
import { CHEBYSHEV, distances, measureLeaf, nextLeaf, openSearch, startAt, within } from '../lib/kd-search';
import {
  axisAt,
  buildTree,
  caps,
  endOf,
  firstOf,
  ids,
  LEAF,
  leafCount,
  leaves,
  multiplicity,
  openTree,
  scales,
} from '../lib/kd-tree';
import { meanAndDeviation, rescale } from '../lib/rescale';
import { sortPresent } from '../lib/sort';
import { countWindow, digamma, fence, fencedArray, innerEdge, inside, meanDigamma, outerEdge, rim } from './windows';

let n = 0;
let k = 0;
let xs: usize = 0;
let ys: usize = 0;
let placesInY: usize = 0;
let least: usize = 0;

/** Merges eight distances into `least`, without a branch: each level keeps a minimum and passes on the rest. */
function mergeDistances(from: usize): void {
  let a = v128.load(from);
  let b = v128.load(from, 16);
  let c = v128.load(from, 32);
  let d = v128.load(from, 48);
  for (let level = least, end = at<v128>(least, k); level <= end; level += 16) {
    const old = v128.load(level);
    const ab = f64x2.pmin(a, b);
    const cd = f64x2.pmin(c, d);
    const abcd = f64x2.pmin(ab, cd);
    a = f64x2.pmax(a, b);
    c = f64x2.pmax(c, d);
    b = f64x2.pmax(old, abcd);
    d = f64x2.pmax(ab, cd);
    v128.store(level, f64x2.pmin(old, abcd));
  }
}

/** The (k + 1)-th smallest of the two lanes of `least` together. */
function kthOfLanes(): f64 {
  let kth = f64x2.pmin(v128.load64_splat(at<v128>(least, k)), v128.load64_splat(at<v128>(least, k), 8));
  for (let i = 0; i < k; i++) {
    const second = v128.load64_splat(at<v128>(least, k - 1 - i), 8);
    kth = f64x2.pmin(kth, f64x2.pmax(v128.load64_splat(at<v128>(least, i)), second));
  }
  return f64x2.extract_lane(kth, 0);
}

/** The distance to the k-th nearest other point, which is the (k + 1)-th with the point itself. */
function kthDistance(home: usize, point: i32): f64 {
  let reach = f64.MAX_VALUE;
  for (let i = 0; i <= k; i++) v128.store(at<v128>(least, i), f64x2.splat(reach));
  for (let leaf = startAt(home, point); leaf; leaf = inline.always(nextLeaf(reach, CHEBYSHEV))) {
    inline.always(measureLeaf(leaf, CHEBYSHEV));
    for (let copies = min(k + 1, multiplicity(leaf)); copies > 0; copies--) {
      for (let i = 0; i < LEAF; i += 8) inline.always(mergeDistances(at<f64>(distances, i)));
    }
    reach = inline.always(kthOfLanes());
  }
  return reach;
}

/** The other points inside the square of `radius`, those on its rim by x alone, and those on its rim by y. */
function countSquare(home: usize, point: i32, radius: f64): v128 {
  const inner = innerEdge(radius);
  const y = get<f64>(axisAt(1), point);
  let nearer = 0;
  let byX = 0;
  let byY = 0;
  for (let leaf = startAt(home, point); leaf; leaf = inline.always(nextLeaf(outerEdge(radius), CHEBYSHEV))) {
    inline.always(measureLeaf(leaf, CHEBYSHEV));
    for (let near = within(outerEdge(radius)); near != 0; near &= near - 1) {
      const other = firstOf(leaf) + ctz(near);
      const copies = multiplicity(leaf) - i32(other == point);
      if (get<f64>(distances, ctz(near)) <= inner) nearer += copies;
      else if (abs(get<f64>(axisAt(1), other) - y) * get<f64>(scales, 1) <= inner) byX += copies;
      else byY += copies;
    }
  }
  return i32x4(nearer, byX, byY, 0);
}

function marginalTerms(home: usize, point: i32, radius: f64): f64 {
  const expected = i32(sqrt(f64(n) * f64(k)));
  const place = get<i32>(ids, point);
  inline.always(countWindow(xs, n, place, radius / get<f64>(scales, 0), expected));
  const insideX = inside;
  const rimX = rim;
  inline.always(countWindow(ys, n, get<i32>(placesInY, place), radius / get<f64>(scales, 1), expected));
  if (rimX + rim <= 1) return digamma(insideX) + digamma(inside);
  const square = countSquare(home, point, radius);
  const wanted = k - i32x4.extract_lane(square, 0);
  const byX = i32x4.extract_lane(square, 1);
  if (wanted <= byX) return meanDigamma(insideX, rimX, byX, wanted) + digamma(inside);
  return digamma(insideX + rimX) + meanDigamma(inside, rim, i32x4.extract_lane(square, 2), wanted - byX);
}

const radii = memory.data(8 * LEAF, 16);

/** The windows come after all searches of the leaf, whose mispredicted branches would keep them from overlapping. */
function sumOverLeaf(leaf: usize): f64 {
  const first = firstOf(leaf);
  const copies = multiplicity(leaf);
  const count = (endOf(leaf) - first) / copies;
  for (let i = 0; i < count; i++) set<f64>(radii, i, kthDistance(leaf, first + i));
  let sum: f64 = 0;
  for (let i = 0; i < count; i++) sum += marginalTerms(leaf, first + i, get<f64>(radii, i));
  return f64(copies) * sum;
}

/** Sorts a column into `sorted`, fenced, and gives the inverse of its standard deviation. */
function sortColumn(values: usize, sorted: usize, order: usize): f64 {
  rescale(values, n);
  sortPresent(values, n, sorted, order);
  fence(sorted, n, 1);
  return 1 / f64x2.extract_lane(meanAndDeviation(sorted, n), 1);
}

function estimate(x: usize, y: usize): f64 {
  openTree(n, 2);
  xs = fencedArray(n);
  ys = fencedArray(n);
  placesInY = array<i32>(n);
  least = array<v128>(k + 1);
  const order = array<i32>(n);
  set<f64>(scales, 0, sortColumn(x, xs, order));
  for (let i = 0; i < n; i++) set<f64>(axisAt(1), i, get<f64>(y, get<i32>(order, i)));
  set<f64>(scales, 1, sortColumn(axisAt(1), ys, order));
  if (get<f64>(xs, 0) == get<f64>(xs, n - 1) || get<f64>(ys, 0) == get<f64>(ys, n - 1)) return 0;
  for (let i = 0; i < n; i++) set<i32>(placesInY, get<i32>(order, i), i);
  memory.copy(axisAt(0), xs, usize(n) << 3);
  v128.store(caps, f64x2.splat(Infinity));
  buildTree();
  openSearch();
  let sum: f64 = 0;
  for (let i = 0; i < leafCount; i++) sum += sumOverLeaf(get<usize>(leaves, i));
  return max(0, digamma(n) + digamma(k) - sum / f64(n));
}

/** `x` and `y` are f64[rows], which it changes. It uses the rows where both are present, and is cut off at 0. */
export function withNumber(x: usize, y: usize, rows: i32, neighbours: i32): f64 {
  n = 0;
  for (let i = 0; i < rows; i++) {
    const isPresent = !isNaN(get<f64>(x, i)) && !isNaN(get<f64>(y, i));
    set<f64>(x, n, get<f64>(x, i));
    set<f64>(y, n, get<f64>(y, i));
    n += i32(isPresent);
  }
  if (n < 2) return 0;
  k = min(neighbours, n - 1);
  const point = mark();
  const information = estimate(x, y);
  release(point);
  return information;
}
