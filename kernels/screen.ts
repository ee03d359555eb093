// Finds the pairs of columns whose correlation may be above a threshold, from 16-bit copies and proven bounds.
// A pair is settled as soon as the rows so far, and the most that the rest could add, leave it below the threshold.
import { mark, release } from './lib/arena';
import { at, get, set } from './lib/arrays';
import { GAPS, record } from './screen/columns';
import { mayExceedWithGaps } from './screen/overlap';
import { openTiles, screenTile, takeQuad } from './screen/tiles';

export { allocate, mark, release } from './lib/arena';
export { layOut, recordLength } from './screen/columns';
// An export is never inlined, which leaves these inner loops all the registers.
export { addOverlap } from './screen/overlap';
export { quantize } from './screen/quantize';
export { addTile } from './screen/tiles';

function screenTileWithGaps(lefts: usize, rights: usize, open: i32, threshold: f64): i32 {
  for (let bit = 0; bit < 8; bit++) {
    if (open & (1 << bit) && !mayExceedWithGaps(get<i32>(lefts, bit >> 2), get<i32>(rights, bit & 3), threshold))
      open ^= 1 << bit;
  }
  return open;
}

function gapsOf(columns: usize, i: i32): f64 {
  return get<f64>(record(get<i32>(columns, i)), GAPS);
}

/**
 * Writes to `pairs` (i32[2 × leftCount × rightCount]) each left column with a later right one that is not settled, and
 * gives their number. Both lists (i32) are followed by three valid columns of padding.
 */
export function screen(
  lefts: usize,
  leftCount: i32,
  rights: usize,
  rightCount: i32,
  threshold: f64,
  pairs: usize,
): i32 {
  const point = mark();
  openTiles();
  let count = 0;
  for (let j = 0; j < rightCount; j += 4) {
    const four = at<i32>(rights, j);
    takeQuad(four);
    const complete = gapsOf(four, 0) + gapsOf(four, 1) + gapsOf(four, 2) + gapsOf(four, 3) == 0;
    const real = (1 << min(4, rightCount - j)) - 1;
    for (let i = 0; i < leftCount; i += 2) {
      const two = at<i32>(lefts, i);
      let open = real & i32x4.bitmask(i32x4.lt_s(v128.load32_splat(two), v128.load(four)));
      if (i + 1 < leftCount)
        open |= (real & i32x4.bitmask(i32x4.lt_s(v128.load32_splat(two, 4), v128.load(four)))) << 4;
      if (complete && gapsOf(two, 0) + gapsOf(two, 1) == 0) open = screenTile(two, four, open, threshold);
      else open = screenTileWithGaps(two, four, open, threshold);
      for (; open; open &= open - 1) {
        set<i32>(pairs, 2 * count, get<i32>(two, ctz(open) >> 2));
        set<i32>(pairs, 2 * count++ + 1, get<i32>(four, ctz(open) & 3));
      }
    }
  }
  release(point);
  return count;
}
