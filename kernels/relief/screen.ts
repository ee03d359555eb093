// Lower bounds on the distances from some rows, the queries, to all rows: see coding.ts for the sums.
//
// Queries go in fours, as u32[lanes][4] with each code in both halves of a word. `bounds` is i32[queries][stride].
import { mark, release } from '../lib/arena';
import { array, at, get, set } from '../lib/arrays';
import { CATEGORY_GAP, chunk, lanes, numberLanes, offsets, TILE, tileAt, top } from './coding';
import { rowCount } from './rows';

/** The bytes of tiles that all queries pass over before the next are read, so that they stay in the cache. */
const PANEL = 1 << 17;

export function boundsStride(): i32 {
  return (rowCount + TILE - 1) & -TILE;
}

function addLane(sum: v128, query: v128, others: v128, mismatch: v128, categories: bool): v128 {
  const term = categories ? v128.and(i16x8.ne(others, query), mismatch) : i16x8.sub_sat_u(others, query);
  return i16x8.add(sum, term);
}

function widen(first: v128, second: v128, from: usize, to: usize): void {
  v128.store(to, i32x4.add(v128.load(from), i32x4.extend_low_i16x8_u(first)));
  v128.store(to, i32x4.add(v128.load(from, 16), i32x4.extend_high_i16x8_u(first)), 16);
  v128.store(to, i32x4.add(v128.load(from, 32), i32x4.extend_low_i16x8_u(second)), 32);
  v128.store(to, i32x4.add(v128.load(from, 48), i32x4.extend_high_i16x8_u(second)), 48);
}

/** Adds the lanes from `from` up to `to` of one tile to the bounds of four queries. */
function addChunk(tile: i32, four: usize, from: i32, to: i32, bounds: usize, categories: bool): void {
  const mismatch = i16x8.splat(i16(top));
  let a0 = i16x8.splat(0);
  let a1 = a0;
  let b0 = a0;
  let b1 = a0;
  let c0 = a0;
  let c1 = a0;
  let d0 = a0;
  let d1 = a0;
  let others = at<u16>(tileAt(tile), from * TILE);
  let queries = at<u32>(four, 4 * from);
  const end = at<u32>(four, 4 * to);
  do {
    const first = v128.load(others);
    const second = v128.load(others, 16);
    const a = v128.load32_splat(queries);
    a0 = inline.always(addLane(a0, a, first, mismatch, categories));
    a1 = inline.always(addLane(a1, a, second, mismatch, categories));
    const b = v128.load32_splat(queries, 4);
    b0 = inline.always(addLane(b0, b, first, mismatch, categories));
    b1 = inline.always(addLane(b1, b, second, mismatch, categories));
    const c = v128.load32_splat(queries, 8);
    c0 = inline.always(addLane(c0, c, first, mismatch, categories));
    c1 = inline.always(addLane(c1, c, second, mismatch, categories));
    const d = v128.load32_splat(queries, 12);
    d0 = inline.always(addLane(d0, d, first, mismatch, categories));
    d1 = inline.always(addLane(d1, d, second, mismatch, categories));
    others += 2 * TILE;
    queries += 16;
  } while (queries < end);
  const out = at<i32>(bounds, tile * TILE);
  const stride = usize(boundsStride()) << 2;
  const sofar = from == 0 ? at<i32>(offsets, tile * TILE) : out;
  const step: usize = from == 0 ? 0 : stride;
  inline.always(widen(a0, a1, sofar, out));
  inline.always(widen(b0, b1, sofar + step, out + stride));
  inline.always(widen(c0, c1, sofar + 2 * step, out + 2 * stride));
  inline.always(widen(d0, d1, sofar + 3 * step, out + 3 * stride));
}

function screenPanel(firstTile: i32, endTile: i32, four: usize, bounds: usize): void {
  for (let tile = firstTile; tile < endTile; tile++) {
    for (let from = 0; from < numberLanes; from += chunk) {
      inline.always(addChunk(tile, four, from, min(numberLanes, from + chunk), bounds, false));
    }
    for (let from = numberLanes; from < lanes; from += chunk) {
      inline.always(addChunk(tile, four, from, min(lanes, from + chunk), bounds, true));
    }
  }
}

function copyQuery(row: i32, words: usize): void {
  const codes = at<u16>(tileAt(row / TILE), row % TILE);
  for (let lane = 0; lane < lanes; lane++) {
    const code = u32(get<u16>(codes, lane * TILE));
    // Two gaps differ too, so a query's gap gets a code of its own.
    set<u32>(words, 4 * lane, (code - u32(lane >= numberLanes && code == CATEGORY_GAP)) * 0x10001);
  }
}

/** Fills `bounds` for `queries` (i32[count]). It needs room for `count` rounded up to 4. */
export function screen(queries: usize, count: i32, bounds: usize): void {
  const point = mark();
  const padded = (count + 3) & ~3;
  const words = array<u32>(padded * lanes);
  for (let i = 0; i < padded; i++) {
    copyQuery(get<i32>(queries, min(i, count - 1)), at<u32>(words, (i & ~3) * lanes + (i & 3)));
  }
  const tileCount = boundsStride() / TILE;
  const panel = max(1, PANEL / (2 * TILE * lanes));
  for (let tile = 0; tile < tileCount; tile += panel) {
    for (let i = 0; i < padded; i += 4) {
      screenPanel(tile, min(tileCount, tile + panel), at<u32>(words, i * lanes), at<i32>(bounds, i * boundsStride()));
    }
  }
  release(point);
}
