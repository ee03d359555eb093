import { counted } from '../../error.js';
import type { Column, ColumnType } from '../../table/column.js';
import { isDate } from './dates.js';
import { categoryColumn } from './labels.js';
import { isCode, isNumber } from './numbers.js';
import { booleanColumn, KINDS, numberColumn, timeColumn } from './quantities.js';
import type { Survey } from './survey.js';

/** Words in at most this share of the cells are more likely slips than labels. */
const STRAY_SHARE = 0.1;
/** So are this few distinct words, in any share, beside this many distinct values. */
const FEW_WORDS = 3;
export const MANY_VALUES = 20;

/** Whether the words in a column of numbers or dates are more likely slips than labels. */
export function areSlips(counts: {
  fitCount: number;
  strayCount: number;
  strayWords: number;
  manyValues: boolean;
}): boolean {
  const { fitCount, strayCount, strayWords, manyValues } = counts;
  const rare = fitCount > strayCount && strayCount <= Math.max(2, STRAY_SHARE * (fitCount + strayCount));
  return rare || (strayWords <= FEW_WORDS && manyValues);
}

function hasManyValues(survey: Survey, fitting: number): boolean {
  const distinct = new Set<number>();
  return fitting > MANY_VALUES || !!survey.cells.values?.some((value) => distinct.add(value).size > MANY_VALUES + 1);
}

/** Stops at a few words among numbers or dates: as gaps or as labels, a guess would change the result unseen. */
function refuseStrays(survey: Survey, type: 'number' | 'time', fitting: readonly string[], plainCount: number): void {
  const fitCount = plainCount + survey.count(fitting);
  if (fitCount === 0) return;
  const fits = new Set(fitting);
  const strays = survey.words.filter((word) => !fits.has(word));
  const strayCount = survey.count(strays);
  const cells = `${survey.cite(strays[0])} (${counted(strayCount, 'such cell')})`;
  if (
    areSlips({ fitCount, strayCount, strayWords: strays.length, manyValues: hasManyValues(survey, fitting.length) })
  ) {
    const asGaps = `Name such words in \`na\` or give ${survey.setting(type)} to read them as gaps`;
    throw survey.error(`holds ${KINDS[type]}, but also ${cells}. ${asGaps}, or give ${survey.setting('category')}.`);
  }
  if (fitCount > strayCount && plainCount === 0) {
    survey.note(
      `is mostly ${KINDS[type]}, but is read as labels for ${cells}. ${survey.setting(type)} makes those gaps.`,
    );
  }
}

function numbersOrCodes(survey: Survey): ColumnType {
  const { words, cells } = survey;
  const code = words.find(isCode);
  const whole = (value: number): boolean => Number.isInteger(value) || Number.isNaN(value);
  if (code === undefined || !words.every((word) => /^-?\d+$/.test(word)) || cells.values?.every(whole) === false) {
    return 'number';
  }
  if (!survey.hasPlainNumbers) {
    survey.note(
      `is read as labels, since a number would change ${survey.cite(code)}. ${survey.setting('number')} overrides that.`,
    );
  }
  return 'category';
}

function inferType(survey: Survey): ColumnType {
  const { words, texts, cells } = survey;
  if (words.length === 0) return texts.every(survey.isGap) || survey.hasPlainNumbers ? 'number' : 'category';
  const numbers = words.filter(isNumber);
  if (numbers.length === words.length) return numbersOrCodes(survey);
  const plainCount = cells.values?.reduce((count, value) => count + Number(!Number.isNaN(value)), 0) ?? 0;
  if (plainCount === 0 && words.every((word) => /^(true|false)$/i.test(word))) return 'boolean';
  const dates = words.filter(isDate);
  if (plainCount === 0 && dates.length === words.length) return 'time';
  refuseStrays(survey, 'number', numbers, plainCount);
  if (plainCount === 0) refuseStrays(survey, 'time', dates, 0);
  return 'category';
}

/**
 * Decides from all its cells what a column is. Undefined asks for the column again with every cell as text, since its
 * plain numbers have turned out to be something else.
 */
export function typeColumn(survey: Survey): Column | undefined {
  const type = survey.rules.type ?? inferType(survey);
  if (type === 'number') return numberColumn(survey);
  if (survey.hasPlainNumbers) return undefined;
  if (type === 'category') return categoryColumn(survey);
  return type === 'time' ? timeColumn(survey) : booleanColumn(survey);
}
