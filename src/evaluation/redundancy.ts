import type { Run } from '../compute/run.js';
import { DropConstantFeatures } from '../selectors/drop-constant.js';
import { DropDuplicateFeatures } from '../selectors/drop-duplicate.js';
import type { Decision } from '../selectors/selection.js';
import { SmartCorrelatedSelection } from '../selectors/smart-correlated.js';
import type { Source } from '../sources/source.js';
import type { Study } from '../sources/study.js';
import { FEW_LEVELS } from '../sources/target.js';

/** The rows on which a number is first seen to be whole and without repeats. */
const GLANCE = { count: 1000, seed: 0 };
const ID_NAME = /(^|[^a-zA-Z])(id|ID|Id)$|[a-z](Id|ID)$/;

/**
 * Whole numbers that never repeat, and either count up like row numbers or are named as an id. In a file that is sorted
 * by the target, they would predict it perfectly.
 */
export async function numericIdentifiers(
  { summaries, size, field }: Study,
  names: readonly string[],
): Promise<string[]> {
  const numbers = names.filter((name) => field(name).type === 'number');
  if (size.rows <= FEW_LEVELS || numbers.length === 0) return [];
  const { table } = await summaries.rows(numbers, size.rows > GLANCE.count ? GLANCE : undefined);
  const suspects = table.columns
    .filter(
      (column) =>
        'values' in column && column.values.every(Number.isInteger) && new Set(column.values).size === table.numRows,
    )
    .map(({ name }) => name);
  const profiles = await summaries.profiles(suspects);
  return suspects.filter((name, j) => {
    const { distinct, min, max } = profiles[j];
    return distinct === size.rows && (max - min < 2 * distinct || ID_NAME.test(name));
  });
}

/** Drops constants, copies, and all but one of columns that correlate. Gives a decision for each of `names`. */
export async function dropRedundant(
  source: Source,
  names: readonly string[],
  {
    keep,
    ...correlation
  }: { keep: readonly string[]; method: 'spearman' | 'association'; threshold: number; minOverlap?: number },
  context: Run & { weights?: string },
): Promise<Decision[]> {
  const steps = [
    new DropConstantFeatures({ keep }),
    new DropDuplicateFeatures({ keep }),
    new SmartCorrelatedSelection({ keep, ...correlation }),
  ];
  const decisions = new Map<string, Decision>();
  let remaining = names;
  for (const step of steps) {
    const part = source.select(context.weights === undefined ? remaining : [...remaining, context.weights]);
    const selection = await step.fit(part, null, context);
    for (const decision of selection.decisions) decisions.set(decision.feature, decision);
    remaining = selection.selected;
  }
  return [...decisions.values()];
}
