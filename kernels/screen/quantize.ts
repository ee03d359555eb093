// Rounds a column of doubles to its 16-bit copy, and records the bounds that go with it: see columns.ts.
import { at, get, present, set } from '../lib/arrays';
import { standardized } from '../lib/standardize';
import { ERROR, FIELDS, GAPS, LENGTH, lanes, plane, RANK_STEP, record, stageRows, stages } from './columns';

/** 1.5 × 2⁵²: adding it leaves a small number, rounded, in the low bits of the double. */
const ROUNDER = memory.data<f64>([6755399441055744]);

function scaled(x: usize, origin: v128, offset: v128, scale: v128): v128 {
  return f64x2.mul(f64x2.sub(f64x2.sub(v128.load(x), origin), offset), scale);
}

function nearest(a: v128, b: v128, rounder: v128): v128 {
  return v128.shuffle<i32>(f64x2.add(a, rounder), f64x2.add(b, rounder), 0, 2, 4, 6);
}

function rounded(x: usize, roots: usize, i: i32, scaling: usize): v128 {
  let a = inline.always(standardized(v128.load(at<f64>(x, i)), scaling));
  let b = inline.always(standardized(v128.load(at<f64>(x, i), 16), scaling));
  if (roots) {
    a = f64x2.mul(a, v128.load(at<f64>(roots, i)));
    b = f64x2.mul(b, v128.load(at<f64>(roots, i), 16));
  }
  return inline.always(nearest(a, b, v128.load64_splat(ROUNDER)));
}

function presentLanes(x: usize): v128 {
  return v128.shuffle<i32>(present(v128.load(x)), present(v128.load(x, 16)), 0, 2, 4, 6);
}

/** The values that rounded to 0 and were moved to 1. */
let moved: f64 = 0;

/** Rounds eight rows that have no gap, no weight and no unit. */
function roundedPlain(x: usize, origin: v128, offset: v128, scale: v128, rounder: v128): v128 {
  return i16x8.narrow_i32x4_s(
    inline.always(
      nearest(
        inline.always(scaled(x, origin, offset, scale)),
        inline.always(scaled(x + 16, origin, offset, scale)),
        rounder,
      ),
    ),
    inline.always(
      nearest(
        inline.always(scaled(x + 32, origin, offset, scale)),
        inline.always(scaled(x + 48, origin, offset, scale)),
        rounder,
      ),
    ),
  );
}

/** Gives the sum of squares of what it wrote. */
function quantizeStage(x: usize, roots: usize, scaling: usize, out: usize, plain: bool): f64 {
  const origin = v128.load64_splat(scaling, 8);
  const offset = v128.load64_splat(scaling, 16);
  const scale = v128.load64_splat(scaling, 24);
  const rounder = v128.load64_splat(ROUNDER);
  let squares = i32x4.splat(0);
  let zeros = squares;
  for (let i = 0; i < stageRows; i += 8) {
    const codes = plain
      ? inline.always(roundedPlain(at<f64>(x, i), origin, offset, scale, rounder))
      : i16x8.narrow_i32x4_s(
          inline.always(rounded(x, roots, i, scaling)),
          inline.always(rounded(x, roots, i + 4, scaling)),
        );
    let zero = i16x8.eq(codes, i16x8.splat(0));
    if (!plain) {
      zero = v128.and(
        zero,
        i16x8.narrow_i32x4_s(
          inline.always(presentLanes(at<f64>(x, i))),
          inline.always(presentLanes(at<f64>(x, i + 4))),
        ),
      );
    }
    const values = i16x8.sub(codes, zero);
    v128.store(at<i16>(out, i), values);
    squares = i32x4.add(squares, i32x4.dot_i16x8_s(values, values));
    zeros = i32x4.add(zeros, i32x4.dot_i16x8_s(zero, zero));
  }
  moved += lanes(zeros);
  return lanes(squares);
}

/**
 * Fills one column and its record from `x` (f64[stages × stageRows], padded with gaps). `scaling` takes it to length 1,
 * and is changed. `roots` holds the square roots of the weights, padded with zeros, or is 0.
 */
export function quantize(column: i32, x: usize, roots: usize, scaling: usize, gaps: f64, ranked: bool): void {
  const own = record(column);
  set<f64>(scaling, 3, get<f64>(scaling, 3) * LENGTH);
  const plain = gaps == 0 && !roots && get<f64>(scaling, 0) == 1;
  moved = 0;
  let rest: f64 = 0;
  for (let stage = stages - 1; stage >= 0; stage--) {
    const first = stage * stageRows;
    set<f64>(own, FIELDS + stage, sqrt(rest));
    const out = at<i16>(plane(column), first);
    // Padding counts as gaps, and lies at the end.
    if (plain && !isNaN(get<f64>(x, first + stageRows - 1)))
      rest += inline.always(quantizeStage(at<f64>(x, first), 0, scaling, out, true));
    else rest += quantizeStage(at<f64>(x, first), roots ? at<f64>(roots, first) : 0, scaling, out, false);
  }
  // Weighted rows cannot be centred afresh on an overlap, so nothing is claimed for them. The 1 covers floating point's own error.
  set<f64>(own, ERROR, roots && gaps > 0 ? Infinity : 0.5 * sqrt(f64(stages * stageRows)) + sqrt(moved) + 1);
  set<f64>(own, GAPS, gaps);
  set<f64>(own, RANK_STEP, ranked ? get<f64>(scaling, 3) : 0);
}
