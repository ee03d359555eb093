import { correlationRatio, cramersV } from '../math/association.js';
import { margins } from '../math/contingency.js';
import { overlapCorrelation } from '../math/moments.js';
import type { Levels } from './source.js';
import type { Study } from './study.js';

/**
 * How strongly one column goes with each of the others: Pearson's r between numbers, the correlation ratio between a
 * category and a number, and Cramér's V between categories. Only r has a sign.
 */
export async function associationsWith(
  { summaries, field }: Study,
  column: string,
  others: readonly string[],
  minOverlap: number,
): Promise<number[]> {
  const isText = (name: string): boolean => field(name).type === 'category';
  const texts = others.map(isText);
  const [categories, numbers] = [others.filter((_, i) => texts[i]), others.filter((_, i) => !texts[i])];
  let ofCategories: number[];
  let ofNumbers: number[];
  if (isText(column)) {
    const levels = (await summaries.levels(column, Infinity)) as Levels;
    ofCategories = (await summaries.contingency(categories, levels, Infinity)).map((table) => cramersV(margins(table)));
    ofNumbers = (await summaries.momentsByClass(numbers, levels)).map((groups) => correlationRatio(groups, minOverlap));
  } else {
    ofCategories = (await summaries.momentsByLevel(categories, column)).map((groups) =>
      correlationRatio(groups, minOverlap),
    );
    ofNumbers = (await summaries.comoments(numbers, column)).map((pair) => overlapCorrelation(pair, minOverlap));
  }
  let [category, number] = [0, 0];
  return texts.map((text) => (text ? ofCategories[category++] : ofNumbers[number++]));
}
