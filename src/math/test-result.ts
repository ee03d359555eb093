/** A test's statistic, and the natural logarithm of its p-value. */
export interface TestResult {
  readonly score: number;
  readonly logP: number;
}

/** What a constant column gets. */
export const NO_EVIDENCE: TestResult = { score: 0, logP: 0 };
