/**
 * The first two moments of the present values of a column. The mean is held in two parts, so that columns such as
 * timestamps keep the digits in which they vary.
 */
export interface Moments {
  /** The number of rows, or their total weight. */
  readonly count: number;
  /** Some value near the data. */
  readonly origin: number;
  /** The mean less `origin`. */
  readonly offset: number;
  /** The sum of squared deviations from the mean: exactly 0 for a constant. */
  readonly squares: number;
  /** What the values were divided by, if their squares would otherwise leave the range of a double. */
  readonly unit?: number;
}

/** Sums of squared deviations and of their products, over the rows where both columns are present. */
export interface Comoments {
  readonly count: number;
  readonly xx: number;
  readonly yy: number;
  readonly xy: number;
}

export const meanOf = ({ origin, offset, unit = 1 }: Moments): number => (origin + offset) * unit;

/** The sample standard deviation, or 0 without two rows. */
export const deviationOf = ({ count, squares, unit = 1 }: Moments): number =>
  count > 1 ? Math.sqrt(squares / (count - 1)) * unit : 0;

/** Splits the variation of one column in groups into its parts between and within the groups. */
export function partition(groups: readonly Moments[]): {
  count: number;
  groups: number;
  between: number;
  within: number;
} {
  const present = groups.filter((group) => group.count > 0);
  const relative = (group: Moments): number => group.origin - present[0].origin + (group.offset - present[0].offset);
  let count = 0;
  let total = 0;
  let between = 0;
  let within = 0;
  for (const group of present) {
    count += group.count;
    total += group.count * relative(group);
    within += group.squares;
  }
  for (const group of present) between += group.count * (relative(group) - total / count) ** 2;
  return { count, groups: present.length, between, within };
}

/** Pearson's r, which is 0 if either column is constant, and ±1 if only rounding keeps it from that. */
export function pearson({ xx, yy, xy }: Comoments): number {
  if (!(xx > 0 && yy > 0)) return 0;
  const r = xy / Math.sqrt(xx) / Math.sqrt(yy);
  return Math.abs(r) > 1 - 4e-15 ? Math.sign(r) : r;
}

/** Pearson's r, or 0 where too few shared rows stand behind it. */
export const overlapCorrelation = (comoments: Comoments, minOverlap: number): number =>
  comoments.count < minOverlap ? 0 : pearson(comoments);
