import { sum } from './sum.js';
import { logChiSquaredTail } from './tails.js';
import { NO_EVIDENCE, type TestResult } from './test-result.js';

/** Rows (or their weight) by level and class: level i of class c is at i × classes + c. Levels may be empty. */
export interface Contingency {
  readonly counts: Float64Array;
  readonly classes: number;
}

/** The totals of the levels and classes that occur. */
export interface Margins {
  readonly levels: number[];
  readonly classes: number[];
  readonly total: number;
  /** Σ term(observed, expected under independence) over their cells. */
  sumCells(term: (observed: number, expected: number) => number): number;
}

export function margins({ counts, classes }: Contingency): Margins {
  const byLevel = new Array<number>(counts.length / classes).fill(0);
  const byClass = new Array<number>(classes).fill(0);
  for (let i = 0, cell = 0; i < byLevel.length; i++) {
    for (let c = 0; c < classes; c++, cell++) {
      byLevel[i] += counts[cell];
      byClass[c] += counts[cell];
    }
  }
  const total = sum(byClass);
  return {
    levels: byLevel.filter((count) => count > 0),
    classes: byClass.filter((count) => count > 0),
    total,
    sumCells(term) {
      let result = 0;
      for (let i = 0; i < byLevel.length; i++) {
        for (let c = 0; c < classes; c++) {
          const expected = (byLevel[i] * byClass[c]) / total;
          if (expected > 0) result += term(counts[i * classes + c], expected);
        }
      }
      return result;
    },
  };
}

function independence(table: Margins, statistic: () => number): TestResult {
  const df = (table.levels.length - 1) * (table.classes.length - 1);
  if (table.total === 0 || df === 0) return NO_EVIDENCE;
  const score = Math.max(0, statistic());
  return { score, logP: logChiSquaredTail(score, df) };
}

export const chiSquaredStatistic = (table: Margins): number =>
  table.sumCells((observed, expected) => (observed - expected) ** 2 / expected);

/** The mutual information of level and class, in nats. */
export const mutualInformation = (table: Margins): number =>
  Math.max(
    0,
    table.sumCells((observed, expected) => (observed > 0 ? observed * Math.log(observed / expected) : 0)),
  ) / table.total;

/** Pearson's chi-squared test of independence, without continuity correction. */
export const pearsonChiSquared = (table: Margins): TestResult => independence(table, () => chiSquaredStatistic(table));

/** The G-test of independence with Williams' correction, which holds its level better where cells are rare. */
export function williamsG(table: Margins): TestResult {
  const { levels, classes, total } = table;
  const spread = (totals: number[]): number =>
    (total * sum(totals.map((count) => 1 / count)) - 1) / (totals.length - 1);
  return independence(
    table,
    () => (2 * total * mutualInformation(table)) / (1 + (spread(levels) * spread(classes)) / (6 * total)),
  );
}

export function smallestExpected({ levels, classes, total }: Margins): number {
  const least = (totals: number[]): number => totals.reduce((a, b) => Math.min(a, b), Infinity);
  return (least(levels) * least(classes)) / total;
}

/** The accuracy of predicting each level's most frequent class. */
export function majorityAccuracy({ counts, classes }: Contingency): number {
  let right = 0;
  for (let start = 0; start < counts.length; start += classes) {
    let most = 0;
    for (let c = 0; c < classes; c++) most = Math.max(most, counts[start + c]);
    right += most;
  }
  return right / sum(counts);
}
