// Sends many walkers down a grove at once. One walker's loads each wait for the last, but those of different walkers
// overlap. A walker is four i32, at these positions.
import { at, get, set } from '../lib/arrays';
import { CHILD, FEATURE, LEAF, nodeAt, sideOfKey, sideOfValue } from './grove';
import { columnAt, keyAt } from './training';

export const NODE = 0;
export const ROW = 1;
/** The column in which it has the cell of another row, its donor, or LEAF for none. */
export const PERMUTED = 2;
const DONOR = 3;

export const ABREAST = 256;
const walkers = memory.data(16 * ABREAST, 16);
const arrivals = memory.data(16 * ABREAST, 16);
/** u8[ABREAST] */
const atLeaf = memory.data(ABREAST);

export function placeWalker(i: i32, node: i32, row: i32, permuted: i32, donor: i32): void {
  v128.store(at<v128>(walkers, i), i32x4(node, row, permuted, donor));
  set<u8>(atLeaf, i, u8(get<i32>(nodeAt(node), FEATURE) == LEAF));
}

/** After `walk`, the walkers at their leaves, in no set order. */
export function arrival(i: i32): usize {
  return at<v128>(arrivals, i);
}

function step(count: i32, x: usize, n: i32, byValue: bool): void {
  for (let i = 0; i < count; i++) {
    const walker = at<v128>(walkers, i);
    const node = nodeAt(get<i32>(walker, NODE));
    const feature = get<i32>(node, FEATURE);
    const row = get<i32>(walker, byValue ? ROW : ROW + (DONOR - ROW) * i32(feature == get<i32>(walker, PERMUTED)));
    const side = byValue
      ? sideOfValue(node, get<f64>(x, feature * n + row))
      : sideOfKey(node, keyAt(columnAt(feature), row));
    const next = get<i32>(node, CHILD) + side;
    set<i32>(walker, NODE, next);
    set<u8>(atLeaf, i, u8(get<i32>(nodeAt(next), FEATURE) == LEAF));
  }
}

/**
 * Takes the first `count` walkers to their leaves. They are rows of `x` (f64[n] for each column), or training rows if `x`
 * is 0.
 */
export function walk(count: i32, x: usize, n: i32): void {
  for (let walking = count; walking > 0;) {
    // Apart from the steps, because loads do not overtake a store whose address is not yet known.
    const arrived = count - walking;
    let onward = 0;
    for (let i = 0; i < walking; i++) {
      const walker = v128.load(at<v128>(walkers, i));
      v128.store(at<v128>(walkers, onward), walker);
      v128.store(arrival(arrived + i - onward), walker);
      onward += 1 - get<u8>(atLeaf, i);
    }
    walking = onward;
    if (x) inline.always(step(walking, x, n, true));
    else inline.always(step(walking, x, n, false));
  }
}
