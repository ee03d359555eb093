// The fast lane of the CSV reader, for a block of regular rows: each has the same number of cells, none is blank, and
// a quoted cell holds no quote or line end. Any other block is left to the parser.
//
// In:  the block, which ends in a line end; one mode a column; 128-bit powers of ten (see lib/decimal.ts).
// Out: values (f64) and codes (i32, −1 beforehand), column after column; one byte a column that says whether it
//      has NUMBERS and TEXTS; the block's distinct texts, each followed by a line feed.
import { allocate } from './lib/arena';
import { plainNumber } from './lib/decimal';

export { allocate, mark, release } from './lib/arena';

const SKIP = 0;
const TEXT = 2;
/** A column without a name, which must stay empty. */
const VOID = 3;
const NUMBERS: u8 = 1;
const TEXTS: u8 = 2;
const QUOTE: u8 = 34;
const SPACE: u8 = 32;
const LINE_FEED: u8 = 10;
const RETURN: u8 = 13;

let width = 0;
let delimiter: u8 = 0;
let newline: u8 = 0;
let decimalMark = 0;
let modes: usize = 0;
let powers: usize = 0;

/** The content of the cell that `nextCell` passed last. */
let cellFrom: usize = 0;
let cellTo: usize = 0;

/** An open-addressed table of (code + 1, address in the pool, length), set up at the first text. */
let slots: usize = 0;
let slotMask: u32 = 0;
let poolEnd: usize = 0;
let textCount = 0;

export function configure(
  columns: i32,
  separator: i32,
  lineEnd: i32,
  markByte: i32,
  modeArray: usize,
  powerTable: usize,
): void {
  width = columns;
  delimiter = u8(separator);
  newline = u8(lineEnd);
  decimalMark = markByte;
  modes = modeArray;
  powers = powerTable;
}

export function countLines(block: usize, length: i32): i32 {
  const ends = i8x16.splat(newline);
  let count = 0;
  let i = 0;
  for (; i + 16 <= length; i += 16) count += popcnt(i8x16.bitmask(i8x16.eq(v128.load(block + i), ends)));
  for (; i < length; i++) count += i32(load<u8>(block + i) === newline);
  return count;
}

/** The next `byte` or line end. */
function seek(from: usize, byte: u8): usize {
  const wanted = i8x16.splat(byte);
  const ends = i8x16.splat(newline);
  let at = from;
  let found = 0;
  do {
    const bytes = v128.load(at);
    found = i8x16.bitmask(v128.or(i8x16.eq(bytes, wanted), i8x16.eq(bytes, ends)));
    at += 16;
  } while (found === 0);
  return at - 16 + ctz(found);
}

/** Passes one cell and gives the address of the delimiter or line end after it, or 0 if the cell is not regular. */
function nextCell(from: usize, isLast: bool): usize {
  const quoted = load<u8>(from) === QUOTE;
  let first = from + usize(quoted);
  let last = inline.always(seek(first, quoted ? QUOTE : delimiter));
  let end = last;
  if (quoted) {
    if (load<u8>(last) !== QUOTE) return 0;
    end += isLast && newline !== RETURN && load<u8>(last + 1) === RETURN ? 2 : 1;
  } else if (isLast && last > first && load<u8>(last - 1) === RETURN) last--;
  if (load<u8>(end) !== (isLast ? newline : delimiter)) return 0;
  while (first < last && load<u8>(first) === SPACE) first++;
  while (first < last && load<u8>(last - 1) === SPACE) last--;
  // Padding before a quote, and other kinds of space, are for the parser to judge.
  if (first < last && (load<u8>(first) < SPACE || load<u8>(first) === QUOTE)) return 0;
  cellFrom = first;
  cellTo = last;
  return end;
}

function intern(from: usize, length: usize): i32 {
  if (slots === 0) {
    slots = allocate(f64(slotMask + 1) * 12);
    memory.fill(slots, 0, (slotMask + 1) * 12);
  }
  // FNV-1a.
  let hash: u32 = 0x811c9dc5;
  for (let i: usize = 0; i < length; i++) hash = (hash ^ load<u8>(from + i)) * 0x01000193;
  let index = hash ^ (hash >>> 15);
  let slot = slots + (index & slotMask) * 12;
  while (load<i32>(slot) !== 0) {
    if (load<usize>(slot, 8) === length && memory.compare(load<usize>(slot, 4), from, length) === 0)
      return load<i32>(slot) - 1;
    slot = slots + (++index & slotMask) * 12;
  }
  store<i32>(slot, ++textCount);
  store<usize>(slot, poolEnd, 4);
  store<usize>(slot, length, 8);
  memory.copy(poolEnd, from, length);
  store<u8>(poolEnd + length, LINE_FEED);
  poolEnd += length + 1;
  return textCount - 1;
}

/** Gives the start of the next row, or 0. */
function scanRow(from: usize, values: usize, codes: usize, kinds: usize, stride: usize): usize {
  let at = from;
  let content: usize = 0;
  let column: usize = 0;
  for (let j = 0; j < width; j++) {
    at = inline.always(nextCell(at, j === width - 1)) + 1;
    if (at === 1) return 0;
    const mode = load<u8>(modes + j);
    const length = cellTo - cellFrom;
    content |= length;
    if (mode === VOID && length > 0) return 0;
    if (mode === SKIP || mode === VOID) continue;
    const value =
      mode === TEXT || length === 0 ? NaN : inline.always(plainNumber(cellFrom, cellTo, decimalMark, powers));
    const isText = length > 0 && isNaN(value);
    store<f64>(values + column * stride * 8, value);
    if (isText) store<i32>(codes + column * stride * 4, intern(cellFrom, length));
    if (length > 0) store<u8>(kinds + column, load<u8>(kinds + column) | (isText ? TEXTS : NUMBERS));
    column++;
  }
  return content === 0 ? 0 : at;
}

/** Gives the length of the texts in `pool`, or −1 if the block is not regular. */
export function scan(block: usize, rows: i32, values: usize, codes: usize, kinds: usize, pool: usize): i32 {
  slots = 0;
  slotMask = u32.MAX_VALUE >>> clz<u32>(rows * width + ((rows * width) >> 2));
  poolEnd = pool;
  textCount = 0;
  let at = block;
  for (let row = 0; row < rows; row++) {
    at = scanRow(at, values + row * 8, codes + row * 4, kinds, rows);
    if (at === 0) return -1;
  }
  return i32(poolEnd - pool);
}

/** Notes where each cell of a row starts, and gives the start of the next row, or 0. */
function splitRow(from: usize, starts: usize): usize {
  let at = from;
  let content: usize = 0;
  for (let j = 0; j < width; j++) {
    store<usize>(starts + j * 4, at);
    at = inline.always(nextCell(at, j === width - 1)) + 1;
    if (at === 1) return 0;
    content |= cellTo - cellFrom;
  }
  store<usize>(starts + width * 4, at - 1 > from && load<u8>(at - 2) === RETURN ? at - 1 : at);
  return content === 0 ? 0 : at;
}

/** Writes the picked cells of a row, and gives the end of what it wrote, or 0 if they are all blank. */
function joinRow(starts: usize, picks: usize, count: i32, out: usize): usize {
  let at = out;
  let blank = true;
  for (let k = 0; k < count; k++) {
    const start = starts + load<i32>(picks + k * 4) * 4;
    const end = load<usize>(start, 4) - 1;
    for (let from = load<usize>(start); from < end; from++) {
      const byte = load<u8>(from);
      if (byte > SPACE && byte !== QUOTE) blank = false;
      store<u8>(at++, byte);
    }
    store<u8>(at++, k === count - 1 ? LINE_FEED : delimiter);
  }
  return blank ? 0 : at;
}

/** Copies the columns at `picks` byte for byte. Gives the length of `out`, or −1 if the block is not regular. */
export function pick(block: usize, rows: i32, picks: usize, count: i32, out: usize): i32 {
  const starts = allocate(f64(width + 1) * 4);
  let from = block;
  let to = out;
  for (let row = 0; row < rows; row++) {
    from = splitRow(from, starts);
    if (from === 0) return -1;
    to = joinRow(starts, picks, count, to);
    if (to === 0) return -1;
  }
  return i32(to - out);
}
