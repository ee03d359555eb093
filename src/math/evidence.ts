import { sum } from './sum.js';

/** Added to each count, so that a level with one class has a finite weight. */
const SMOOTHING = 0.5;

/**
 * Each level's weight of evidence, ln(its share of the positives / its share of the negatives), and the information
 * value Σ (difference of the shares) × weight. `counts` holds level after level the negatives and the positives. A
 * level without rows has no evidence, and no part in the shares.
 */
export function evidence(counts: Float64Array): { weights: number[]; informationValue: number } {
  const levels = Array.from({ length: counts.length / 2 }, (_, level) => [counts[2 * level], counts[2 * level + 1]]);
  const seen = levels.filter((level) => sum(level) > 0);
  const totals = [0, 1].map((side) => sum(seen.map((level) => level[side] + SMOOTHING)));
  let informationValue = 0;
  const weights = levels.map((level) => {
    if (sum(level) === 0) return 0;
    const [negative, positive] = level.map((count, side) => (count + SMOOTHING) / totals[side]);
    const weight = Math.log(positive / negative);
    informationValue += (positive - negative) * weight;
    return weight;
  });
  return { weights, informationValue };
}
