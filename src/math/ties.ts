const TIE = 1e-12;

/** Whether `a` is above `b` by more than rounding: scores within a relative 1e-12 are tied. */
export function exceeds(a: number, b: number): boolean {
  return a > b && (!Number.isFinite(a - b) || a - b > TIE * Math.max(Math.abs(a), Math.abs(b)));
}

/** The position of the highest score, the first among ties, or −1 if there is none. */
export function best(scores: ArrayLike<number>): number {
  let top = -1;
  for (let i = 0; i < scores.length; i++) if (top < 0 || exceeds(scores[i], scores[top])) top = i;
  return top;
}

/** Positions from the highest score to the lowest, with tied scores in their given order. */
export function bestFirst(scores: ArrayLike<number>): number[] {
  const order = Array.from({ length: scores.length }, (_, i) => i).sort((a, b) => scores[b] - scores[a] || a - b);
  const leader = new Int32Array(order.length);
  let start = 0;
  order.forEach((position, i) => {
    if (exceeds(scores[order[start]], scores[position])) start = i;
    leader[position] = start;
  });
  return order.sort((a, b) => leader[a] - leader[b] || a - b);
}
