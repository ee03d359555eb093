import { margins, pearsonChiSquared } from '../math/contingency.js';
import { binningOptions } from '../options/binning.js';
import { defineScorer } from './scorer.js';

/** Pearson's chi-squared on each feature's table of levels, or bins, by class. */
export const chi2 = defineScorer({
  name: 'chi2',
  summary: "chi-squared of each feature's levels or bins against the classes",
  accepts: { features: ['number', 'category'], target: 'classes', weights: 'counts' },
  options: binningOptions,
  test: true,
  async score({ summaries, features, target }, { nBins }) {
    const tables = await summaries.contingency(features, target.classes, nBins);
    return tables.map((table) => pearsonChiSquared(margins(table)));
  },
});
