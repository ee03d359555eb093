// Finds the pairs of columns whose correlation may be above a threshold, from 16-bit copies and proven bounds.
// A pair is settled as soon as the rows so far, and the most that the rest could add, leave it below the threshold.
import { mark, release } from './lib/arena';
import { at, get, set } from './lib/arrays';
import { GAPS, LENGTH, record } from './screen/columns';
import { limitsWithGaps, openLimits } from './screen/few-gaps';
import { mayExceedWithGaps } from './screen/overlap';
import { openTiles, quadRecords, screenTile, takeQuad } from './screen/tiles';

export { allocate, mark, release } from './lib/arena';
export { layOut, recordLength } from './screen/columns';
export { measureExcess } from './screen/few-gaps';
// An export is never inlined, which leaves these inner loops all the registers.
export { addOverlap } from './screen/overlap';
export { quantize } from './screen/quantize';
export { addTile } from './screen/tiles';

/** The tiles take the pairs that have a limit. Those with gaps that are still open then get a closer look. */
function screenTileWithGaps(lefts: usize, rights: usize, open: i32, threshold: f64): i32 {
  const limitsA = inline.always(limitsWithGaps(record(get<i32>(lefts, 0)), quadRecords, threshold));
  const limitsB = inline.always(limitsWithGaps(record(get<i32>(lefts, 1)), quadRecords, threshold));
  const unlimited = open & (i32x4.bitmask(limitsA) | (i32x4.bitmask(limitsB) << 4));
  if (open != unlimited) {
    // As unsigned integers, the positive floats keep their order and −1 comes after them.
    let least = i32x4.min_u(limitsA, limitsB);
    least = i32x4.min_u(least, v128.shuffle<i32>(least, least, 2, 3, 0, 1));
    const lowest = f64(f32x4.extract_lane(i32x4.min_u(least, v128.shuffle<i32>(least, least, 1, 0, 3, 2)), 0));
    open = unlimited | screenTile(lefts, rights, open ^ unlimited, limitsA, limitsB, lowest / (LENGTH * LENGTH));
  }
  for (let rest = open; rest; rest &= rest - 1) {
    const i = ctz(rest) >> 2;
    const j = ctz(rest) & 3;
    if (
      gapsOf(lefts, i) + gapsOf(rights, j) > 0 &&
      !mayExceedWithGaps(get<i32>(lefts, i), get<i32>(rights, j), threshold)
    )
      open ^= rest & -rest;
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
  openLimits();
  const limits = f32x4.splat(f32(threshold * LENGTH * LENGTH));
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
      if (complete && gapsOf(two, 0) + gapsOf(two, 1) == 0)
        open = screenTile(two, four, open, limits, limits, threshold);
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
