/** How many of the p-values, given as ascending logarithms, Benjamini and Hochberg's procedure accepts at rate `q`. */
export function benjaminiHochberg(ascendingLogP: readonly number[], q: number): number {
  const m = ascendingLogP.length;
  return ascendingLogP.findLastIndex((logP, i) => logP <= Math.log((q * (i + 1)) / m)) + 1;
}
