import { counted, FeatsiftError } from '../error.js';
import type { Study } from '../sources/study.js';
import type { Decision } from './selection.js';

/** The columns that vary, and a decision to drop each of the others. */
export async function varyingColumns({
  summaries,
  features,
}: Study): Promise<{ varying: string[]; constants: Decision[] }> {
  const distinct = await summaries.distinct(features, 1);
  return {
    varying: features.filter((_, j) => distinct[j] > 1),
    constants: features.flatMap((feature, j) =>
      distinct[j] > 1 ? [] : { feature, outcome: 'dropped', reason: distinct[j] ? 'constant' : 'empty' },
    ),
  };
}

/** Refuses more columns than a method that holds all their correlations can take. */
export function checkMatrixSize(method: string, columns: number, limit: number): void {
  if (columns <= limit) return;
  const problem = `${method} takes up to ${counted(limit, 'column')}, and the table has ${counted(columns, 'numeric column')}.`;
  throw new FeatsiftError(
    'LIMIT_EXCEEDED',
    `${problem} Narrow them first with correlated or univariate selection, which have no such limit.`,
  );
}
