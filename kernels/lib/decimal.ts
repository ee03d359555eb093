// Decimal text to the nearest f64. `powers` holds, for each q from −RANGE to RANGE, 32 bytes: the high and the low u64
// of 10^q scaled into [2^127, 2^128) and rounded down, then floor(log2 10^q) as an i64, then 10^|q| as an f64.

const RANGE = 100;
const MINUS = 45;
const PLUS = 43;
const ZERO = 48;

/** Above 9 for any other byte. */
function digitAt(at: usize): u32 {
  return u32(load<u8>(at)) - ZERO;
}

/** Without a branch, which would be mispredicted for every other number. */
function signed(size: f64, negative: bool): f64 {
  return reinterpret<f64>(reinterpret<u64>(size) | (u64(negative) << 63));
}

/** The value of `count` digits, from 1 to 8, all at once; or −1 if any is no digit. */
function digitRun(at: usize, count: usize): i64 {
  let word = (load<u64>(at) ^ 0x3030303030303030) << u64(64 - 8 * count);
  if ((word | (word + 0x7676767676767676)) & 0x8080808080808080) return -1;
  word = (word * 10 + (word >> 8)) & 0x00ff00ff00ff00ff;
  word = (word * 100 + (word >> 16)) & 0x0000ffff0000ffff;
  return i64((word * 10000 + (word >> 32)) & 0xffffffff);
}

function highProduct(a: u64, b: u64): u64 {
  const low = (a & 0xffffffff) * (b & 0xffffffff);
  const middle = (a >> 32) * (b & 0xffffffff) + (low >> 32);
  const other = (a & 0xffffffff) * (b >> 32) + (middle & 0xffffffff);
  return (a >> 32) * (b >> 32) + (middle >> 32) + (other >> 32);
}

/**
 * digits × 10^q by Eisel and Lemire's method. The 128-bit product is short of the truth by less than two units, so it
 * rounds rightly unless it is that close to halfway, which gives NaN.
 */
function scaleWide(digits: u64, power: usize): f64 {
  const zeros = clz(digits);
  const scaled = digits << zeros;
  const carried = highProduct(scaled, load<u64>(power, 8));
  const low = scaled * load<u64>(power) + carried;
  const high = highProduct(scaled, load<u64>(power)) + u64(low < carried);
  const spare = 10 + (high >> 63);
  const half: u64 = 1 << (spare - 1);
  const tail = high & (2 * half - 1);
  if ((tail === half && low === 0) || (tail === half - 1 && low >= u64.MAX_VALUE - 1)) return NaN;
  const mantissa = (high >> spare) + u64(tail >= half);
  return f64(mantissa) * reinterpret<f64>((1024 + load<u64>(power, 16) + spare - zeros) << 52);
}

/** The value of −?(0|[1-9]\d*)(mark\d+)?(e[-+]?\d+)?, or NaN for other text and for what this cannot round for sure. */
export function plainNumber(from: usize, to: usize, mark: i32, powers: usize): f64 {
  const negative = load<u8>(from) === MINUS;
  const first = from + usize(negative);
  let at = first;
  let digits: u64 = 0;
  for (; at < to && digitAt(at) < 10; at++) digits = digits * 10 + digitAt(at);
  let count = i32(at - first);
  if (count === 0 || (count > 1 && load<u8>(first) === ZERO)) return NaN;
  if (at === to) return count > 15 ? NaN : signed(f64(i64(digits)), negative);
  if (mark === 0) return NaN;
  let q = 0;
  if (i32(load<u8>(at)) === mark) {
    const fraction = ++at;
    // Leading zeros are counted off only where the digits might not fit otherwise.
    if (to - at > 18 && digits === 0) {
      while (at < to && load<u8>(at) === ZERO) at++;
      count = i32(fraction - at);
    }
    while (at < to) {
      const length = min<usize>(8, to - at);
      const run = inline.always(digitRun(at, length));
      if (run < 0) break;
      digits = digits * u64(i64(load<f64>(powers + (RANGE + length) * 32, 24))) + u64(run);
      at += length;
    }
    for (; at < to && digitAt(at) < 10; at++) digits = digits * 10 + digitAt(at);
    q = i32(fraction - at);
    if (q === 0) return NaN;
    count -= q;
  }
  if (at < to) {
    if ((load<u8>(at++) | 32) !== 101 || at === to) return NaN;
    const sign = load<u8>(at);
    if (sign === MINUS || sign === PLUS) at++;
    if (at === to || to - at > 3) return NaN;
    let exponent = 0;
    for (; at < to && digitAt(at) < 10; at++) exponent = exponent * 10 + digitAt(at);
    if (at < to) return NaN;
    q += sign === MINUS ? -exponent : exponent;
  }
  if (count > 19 || abs(q) > RANGE) return NaN;
  const power = powers + (q + RANGE) * 32;
  let size: f64;
  // Clinger: both factors are exact, so one operation rounds rightly.
  if ((digits >> 53 === 0 && abs(q) <= 22) || digits === 0) {
    size = q < 0 ? f64(i64(digits)) / load<f64>(power, 24) : f64(i64(digits)) * load<f64>(power, 24);
  } else size = scaleWide(digits, power);
  return signed(size, negative);
}
