import { Frame } from './memory/frame.js';
import { correlationMatrix } from './memory/pairwise/correlation-matrix.js';
import { memoryCorrelations } from './memory/pairwise/correlations.js';
import type { Pairwise, Summaries } from './source.js';

/** The summaries of pairs of columns. They stand apart so that only a method that asks for them bundles their kernels. */
export function pairwiseOf({ pairwise, moments }: Summaries): Pairwise {
  if (!(pairwise instanceof Frame)) return pairwise;
  return {
    correlations: (features, method, minOverlap) => memoryCorrelations(pairwise, features, method, minOverlap),
    correlationMatrix: async (features, minOverlap) =>
      correlationMatrix(pairwise, features, await moments(features), minOverlap),
  };
}
