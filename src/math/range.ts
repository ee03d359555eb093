/** Whether a sum of squares is far enough from the ends of a double's range to have kept all its digits. */
export const inRange = (squares: number): boolean => squares > 1e-250 && squares < 1e300;

/** A power of two to divide by, if the squares of values up to `largest` would overflow or vanish, else 1. */
export const unitFor = (largest: number): number =>
  largest > 1e120 || (largest > 0 && largest < 1e-120) ? 2 ** Math.floor(Math.log2(largest) - 1) : 1;
