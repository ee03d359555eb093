import { type Comoments, type Moments, partition, pearson } from './moments.js';
import { logFTail } from './tails.js';
import { NO_EVIDENCE, type TestResult } from './test-result.js';

function fTest(explained: number, df1: number, residual: number, df2: number): TestResult {
  if (!(explained > 0 && df1 > 0 && df2 > 0)) return NO_EVIDENCE;
  const score = explained / df1 / (residual / df2);
  return { score, logP: logFTail(score, df1, df2) };
}

/** One-way analysis of variance: do the groups have the same mean? */
export function anova(byGroup: readonly Moments[]): TestResult {
  const { count, groups, between, within } = partition(byGroup);
  return fTest(between, groups - 1, within, count - groups);
}

/** The F-test of a straight line through two columns: r²(n − 2)/(1 − r²). */
export function linearFit(comoments: Comoments): TestResult {
  const r = pearson(comoments);
  return fTest(r * r, 1, (1 - r) * (1 + r), comoments.count - 2);
}
