// Puts the rows of a node in the order of one column. The result is a list of entries (u64), each with a key in the
// high half and the address of a record in the low. Rows that share a key (and a class) may be merged into one record.
import { array, at, get, increase, set } from '../lib/arrays';
import { byClass, nodeClassCount, records } from './records';
import { columnAt, keyBytes, rowCount, topKeys } from './training';

/** Up to this many rows are placed by comparing all pairs. A key and a position then fit in 31 bits together. */
const FEW_BITS = 6;
const FEW = 1 << FEW_BITS;
const MAX_DIGIT_BITS = 11;
/** Neighbouring rows add to different copies of a small tally, so that one addition need not wait for the last. */
const COPIES = 4;
const MAX_CELLS = 1 << 16;

/** u64[2 × rowCount]: the second half is free for the caller. */
export let entries: usize = 0;
let cells: usize = 0;
/** i32[rowCount]: the keys of the node's rows. */
let nodeKeys: usize = 0;
const places = memory.data(4 * (FEW + 16), 16);
let digitCounts: usize = 0;

export function prepareOrdering(): void {
  entries = array<u64>(2 * rowCount);
  nodeKeys = array<i32>(rowCount + 16);
  cells = array<v128>(min(2 * rowCount, MAX_CELLS));
  digitCounts = array<i32>(2 << MAX_DIGIT_BITS);
}

export function keyOf(list: usize, i: i32): i32 {
  return load<i32>(at<u64>(list, i), 4);
}

export function recordOf(list: usize, i: i32): usize {
  return load<usize>(at<u64>(list, i));
}

function entry(key: i32, record: usize): u64 {
  return (u64(key) << 32) | u64(record);
}

function addRecord(cell: usize, record: usize): void {
  v128.store(cell, f64x2.add(v128.load(cell), v128.load(record)));
}

/** Sums the records of each key in one cell. */
function tallyNumbers(m: i32, keyCount: i32): i32 {
  const copies = 4 * COPIES * keyCount <= min(m, MAX_CELLS) ? COPIES : 1;
  const sums = cells;
  const keys = nodeKeys;
  const from = records;
  const list = entries;
  for (let i = 0; i < keyCount * copies; i++) v128.store(at<v128>(sums, i), f64x2.splat(0));
  if (copies == 1) {
    for (let i = 0; i < m; i++) addRecord(at<v128>(sums, get<i32>(keys, i)), at<v128>(from, i));
  } else {
    for (let i = 0; i < m; i++) {
      addRecord(at<v128>(sums, (i & (COPIES - 1)) * keyCount + get<i32>(keys, i)), at<v128>(from, i));
    }
    for (let i = keyCount * (COPIES - 1) - 1; i >= 0; i--) addRecord(at<v128>(sums, i), at<v128>(sums, i + keyCount));
  }
  let count = 0;
  for (let next = entry(0, sums); next < entry(keyCount, 0); next += entry(1, 16)) {
    set<u64>(list, count, next);
    count += i32(load<i64>(usize(next)) != 0);
  }
  return count;
}

/** Sums the weights of each key and class in one cell. */
function tallyClasses(m: i32, keyCount: i32): i32 {
  const width = nodeClassCount;
  const sums = cells;
  const keys = nodeKeys;
  const from = records;
  const list = entries;
  for (let i = 0; i < keyCount * width; i++) store<f64>(at<v128>(sums, i), 0);
  for (let i = 0; i < m; i++) {
    const record = at<v128>(from, i);
    const cell = at<v128>(sums, get<i32>(keys, i) * width + load<i32>(record, 8));
    store<f64>(cell, load<f64>(cell) + load<f64>(record));
  }
  let count = 0;
  for (let key = 0, cell = sums; key < keyCount; key++) {
    for (let local = 0; local < width; local++, cell += 16) {
      store<i32>(cell, local, 8);
      set<u64>(list, count, entry(key, cell));
      count += i32(load<i64>(cell) != 0);
    }
  }
  return count;
}

/** A row's place is the number of rows before it, which takes no branch to count. */
function sortFew(m: i32): void {
  const packed = nodeKeys;
  for (let i = 0; i < m; i += 16) {
    const block = at<i32>(packed, i);
    const a = v128.load(block);
    const b = v128.load(block, 16);
    const c = v128.load(block, 32);
    const d = v128.load(block, 48);
    let beforeA = i32x4.splat(0);
    let beforeB = beforeA;
    let beforeC = beforeA;
    let beforeD = beforeA;
    for (let j = 0; j < m; j++) {
      const other = v128.load32_splat(at<i32>(packed, j));
      beforeA = i32x4.sub(beforeA, i32x4.gt_s(a, other));
      beforeB = i32x4.sub(beforeB, i32x4.gt_s(b, other));
      beforeC = i32x4.sub(beforeC, i32x4.gt_s(c, other));
      beforeD = i32x4.sub(beforeD, i32x4.gt_s(d, other));
    }
    v128.store(at<i32>(places, i), beforeA);
    v128.store(at<i32>(places, i), beforeB, 16);
    v128.store(at<i32>(places, i), beforeC, 32);
    v128.store(at<i32>(places, i), beforeD, 48);
  }
  const sorted = entries;
  const from = records;
  for (let i = 0; i < m; i++) {
    set<u64>(sorted, get<i32>(places, i), entry(get<i32>(packed, i) >> FEW_BITS, at<v128>(from, i)));
  }
}

/** Turns counts into the place at which each digit starts. `size` is a multiple of 4. */
function accumulate(counts: usize, size: i32): void {
  const zero = i32x4.splat(0);
  let carry = zero;
  for (let i = 0; i < size; i += 4) {
    const own = v128.load(at<i32>(counts, i));
    const pairs = i32x4.add(own, v128.shuffle<i32>(zero, own, 3, 4, 5, 6));
    const sums = i32x4.add(pairs, v128.shuffle<i32>(zero, pairs, 2, 3, 4, 5));
    v128.store(at<i32>(counts, i), i32x4.add(carry, i32x4.sub(sums, own)));
    carry = i32x4.add(carry, v128.shuffle<i32>(sums, sums, 3, 3, 3, 3));
  }
}

/** One pass of the radix sort, which also counts the next digit unless it is the last. */
function scatter(from: usize, to: usize, m: i32, shift: i32, bits: i32, starts: usize, next: usize, last: bool): void {
  const mask = (1 << bits) - 1;
  for (let i = 0; i < m; i++) {
    const digits = keyOf(from, i) >> shift;
    const start = at<i32>(starts, digits & mask);
    const place = load<i32>(start);
    store<i32>(start, place + 1);
    set<u64>(to, place, get<u64>(from, i));
    if (!last) increase<i32>(next, (digits >> bits) & mask, 1);
  }
}

/** Least digit first, with at most about eight values of a digit for each row. */
function sortMany(m: i32, topKey: i32): void {
  const keyBits = 32 - clz(topKey | 3);
  const passes = (keyBits - 1) / min(34 - clz(m), MAX_DIGIT_BITS) + 1;
  const bits = (keyBits - 1) / passes + 1;
  const spare = at<u64>(entries, m);
  const source = records;
  const keys = nodeKeys;
  let from = passes & 1 ? spare : entries;
  let counts = digitCounts;
  memory.fill(counts, 0, 4 << bits);
  for (let i = 0; i < m; i++) {
    const key = get<i32>(keys, i);
    set<u64>(from, i, entry(key, at<v128>(source, i)));
    increase<i32>(counts, key & ((1 << bits) - 1), 1);
  }
  for (let pass = 0; pass < passes; pass++) {
    const to = from == spare ? entries : spare;
    const next = counts == digitCounts ? at<i32>(digitCounts, 1 << bits) : digitCounts;
    accumulate(counts, 1 << bits);
    if (pass == passes - 1) inline.always(scatter(from, to, m, pass * bits, bits, counts, next, true));
    else {
      memory.fill(next, 0, 4 << bits);
      inline.always(scatter(from, to, m, pass * bits, bits, counts, next, false));
    }
    from = to;
    counts = next;
  }
}

/** A pass of its own, so that loads that miss the cache overlap. With `packs`, a key has its position in its low bits. */
function gather<Key>(column: usize, rows: usize, m: i32, packs: bool): void {
  const keys = nodeKeys;
  for (let i = 0; i < m; i++) {
    const key = i32(get<Key>(column, get<i32>(rows, i)));
    set<i32>(keys, i, packs ? (key << FEW_BITS) | i : key);
  }
}

function gatherKeys(feature: i32, rows: usize, m: i32, packs: bool): void {
  if (keyBytes == 2) gather<u16>(columnAt(feature), rows, m, packs);
  else gather<i32>(columnAt(feature), rows, m, packs);
}

/** Fills `entries` for the m rows of the described node, and gives their number. */
export function orderRows(feature: i32, rows: usize, m: i32): i32 {
  const topKey = get<i32>(topKeys, feature);
  const tallies = i64(topKey + 1) * (byClass ? nodeClassCount : 1) <= min(2 * m, MAX_CELLS);
  if (m <= FEW && !tallies) {
    inline.always(gatherKeys(feature, rows, m, true));
    inline.always(sortFew(m));
    return m;
  }
  inline.always(gatherKeys(feature, rows, m, false));
  if (tallies) return byClass ? tallyClasses(m, topKey + 1) : tallyNumbers(m, topKey + 1);
  sortMany(m, topKey);
  return m;
}
