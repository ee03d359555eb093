const RANGE = 100;

/** The table of powers of ten that kernels/lib/decimal.ts describes. */
export function powersOfTen(): Uint8Array {
  const view = new DataView(new ArrayBuffer((2 * RANGE + 1) * 32));
  for (let q = -RANGE; q <= RANGE; q++) {
    const power = 10n ** BigInt(Math.abs(q));
    const log = Math.floor(q * Math.log2(10));
    const shift = BigInt(127 - log);
    const scaled = q < 0 ? (1n << shift) / power : power << shift;
    const at = (q + RANGE) * 32;
    view.setBigUint64(at, scaled >> 64n, true);
    view.setBigUint64(at + 8, scaled, true);
    view.setBigInt64(at + 16, BigInt(log), true);
    view.setFloat64(at + 24, Number(power), true);
  }
  return new Uint8Array(view.buffer);
}
