// Sums of four standardized columns over the rows where each of some other columns, the masks, is present.
//
// Rows go in blocks of at most 256. For each block, and in it for each mask, a stream of bytes holds a count, whether
// the rows that follow are the gaps or the present ones, and that many rows. It lists the fewer of the two.
// A row of a block, like a mask's sums, is f64[12]: weight × z, weight × z² and weight, for each column, 0 at a gap.
import { at, get, present } from './lib/arrays';
import { standardized } from './lib/standardize';

export { allocate, mark, release } from './lib/arena';

const ROW: usize = 96;
const block = memory.data(256 * 96, 64);
const whole = memory.data(96, 16);

function storeInRows(out: usize, two: v128): void {
  v128.store64_lane(out, two, 0);
  v128.store64_lane(out + ROW, two, 1);
}

/** Makes `x` column `place` of the block. It and `weights` are f64[rows], followed by room for one more. */
export function loadColumn(place: i32, x: usize, weights: usize, rows: i32, scaling: usize): void {
  for (let i = 0, out = at<f64>(block, place); i < rows; i += 2, out += 2 * ROW) {
    const values = v128.load(at<f64>(x, i));
    const weight = v128.and(v128.load(at<f64>(weights, i)), present(values));
    const z = inline.always(standardized(values, scaling));
    storeInRows(out, f64x2.mul(weight, z));
    storeInRows(out + 32, f64x2.mul(f64x2.mul(weight, z), z));
    storeInRows(out + 64, weight);
  }
}

function addPart(sums: usize, offset: usize, listed: v128, ofGaps: bool): void {
  const part = ofGaps ? f64x2.sub(v128.load(whole + offset), listed) : listed;
  v128.store(sums + offset, f64x2.add(v128.load(sums + offset), part));
}

/** Adds `count` rows to `sums`, or with `ofGaps` all the others. Without a list they are the first `count`. */
function addRows(list: usize, count: i32, ofGaps: bool, sums: usize, listed: bool): void {
  let a = f64x2.splat(0);
  let b = a;
  let c = a;
  let d = a;
  let e = a;
  let f = a;
  for (let i = 0; i < count; i++) {
    const row = block + ROW * usize(listed ? i32(get<u8>(list, i)) : i);
    a = f64x2.add(a, v128.load(row));
    b = f64x2.add(b, v128.load(row, 16));
    c = f64x2.add(c, v128.load(row, 32));
    d = f64x2.add(d, v128.load(row, 48));
    e = f64x2.add(e, v128.load(row, 64));
    f = f64x2.add(f, v128.load(row, 80));
  }
  inline.always(addPart(sums, 0, a, ofGaps));
  inline.always(addPart(sums, 16, b, ofGaps));
  inline.always(addPart(sums, 32, c, ofGaps));
  inline.always(addPart(sums, 48, d, ofGaps));
  inline.always(addPart(sums, 64, e, ofGaps));
  inline.always(addPart(sums, 80, f, ofGaps));
}

/** Adds the block to `sums` (f64[12 × masks]), and gives the place in the stream where the next block begins. */
export function addBlock(stream: usize, masks: i32, rows: i32, sums: usize): usize {
  memory.fill(whole, 0, ROW);
  inline.always(addRows(0, rows, false, whole, false));
  for (let mask = 0; mask < masks; mask++, sums += ROW) {
    const count = i32(load<u8>(stream));
    inline.always(addRows(stream + 2, count, load<bool>(stream, 1), sums, true));
    stream += 2 + count;
  }
  return stream;
}
