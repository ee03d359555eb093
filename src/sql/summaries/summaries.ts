import { memorySource } from '../../sources/memory/source.js';
import { pairwiseOf } from '../../sources/pairwise.js';
import type { Summaries } from '../../sources/source.js';
import { comoments } from './comoments.js';
import { contingency } from './contingency.js';
import { correlationMatrix, pearsonCorrelations, spearmanCorrelations } from './correlations.js';
import { distinct, levels, minima, profiles } from './levels.js';
import { moments, momentsByClass, momentsByLevel } from './moments.js';
import { originals } from './originals.js';
import { concordance } from './ranks.js';
import { rows } from './rows.js';
import type { Scan } from './scan.js';

/** Answers with statements, which are the same on every engine but for what its dialect spells. */
export function sqlSummaries(scan: Scan): Summaries {
  return {
    size: () => scan.size(),
    levels: (name, limit) => levels(scan, name, limit),
    distinct: (features, limit) => distinct(scan, features, limit),
    profiles: (features) => profiles(scan, features),
    minima: (features) => minima(scan, features),
    originals: (features) => originals(scan, features),
    moments: (features) => moments(scan, features),
    momentsByClass: (features, classes) => momentsByClass(scan, features, classes),
    momentsByLevel: (features, of) => momentsByLevel(scan, features, of),
    comoments: (features, other) => comoments(scan, features, other),
    contingency: (features, classes, nBins) => contingency(scan, features, classes, nBins),
    concordance: (features, classes) => concordance(scan, features, classes),
    rows: (names, sample) => rows(scan, names, sample),
    pairwise: {
      correlationMatrix: (features, minOverlap) => correlationMatrix(scan, features, minOverlap),
      async correlations(features, method, minOverlap) {
        // Fewer than two columns make no pair, so there is nothing to rank.
        if (method === 'pearson' || features.length < 2) return pearsonCorrelations(scan, features, minOverlap);
        if (method === 'spearman') return spearmanCorrelations(scan, features, minOverlap);
        const { weights } = scan.scope;
        const { table } = await rows(scan, weights === undefined ? features : [...new Set([...features, weights])]);
        return pairwiseOf(memorySource(table).summarize({ weights }, scan.run)).correlations(
          features,
          method,
          minOverlap,
        );
      },
    },
  };
}
