/** Mann and Whitney's count, over the rows where a column is present. */
export interface Concordance {
  readonly negatives: number;
  readonly positives: number;
  /** The pairs of a positive and a negative row in which the positive has the higher value, with ties as halves. */
  readonly pairs: number;
}

/** |2·AUC − 1|, times the share of `total` rows on which it could be measured. */
export function absoluteGini({ negatives, positives, pairs }: Concordance, total: number): number {
  const all = negatives * positives;
  return all > 0 ? (Math.abs(2 * pairs - all) / all) * ((negatives + positives) / total) : 0;
}
