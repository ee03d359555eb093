import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';

/** Draws uniformly from [0, 1). */
export type Random = () => number;

export function seededRandom(seed: number): Random {
  const generator = xoroshiro128plus(seed);
  // Without the jump, neighbouring seeds begin with nearly the same draws.
  generator.jump();
  return () => uniformFloat64(generator);
}

/** 0 to n − 1 in order. */
export function sequence(n: number): Int32Array {
  const positions = new Int32Array(n);
  for (let i = 0; i < n; i++) positions[i] = i;
  return positions;
}

/** The first `count` of 0 to n − 1 in a random order (Fisher–Yates). */
export function permutation(n: number, random: Random, count = n): Int32Array {
  const order = sequence(n);
  for (let i = 0; i < Math.min(count, n - 1); i++) {
    const j = i + Math.floor(random() * (n - i));
    const drawn = order[j];
    order[j] = order[i];
    order[i] = drawn;
  }
  return count < n ? order.slice(0, count) : order;
}
