import type { CategoryColumn } from '../../table/column.js';
import { gapTest, hasCodeNA } from './gaps.js';
import { spell } from './rules.js';
import type { Survey } from './survey.js';

/** With more levels a column is names or free text, in which "Bell" beside "bell" is no sign of a slip. */
export const FEW_LEVELS = 100;

export function caseTwins(labels: readonly string[]): [string, string] | undefined {
  const seen = new Map<string, string>();
  for (const label of labels) {
    const twin = seen.get(label.toLowerCase());
    if (twin !== undefined && twin !== label) return [twin, label];
    seen.set(label.toLowerCase(), label);
  }
  return undefined;
}

/** Whether labels are to be put in lower case. */
function mergesCase(survey: Survey, labels: readonly string[]): boolean {
  const { labelCase, type } = survey.rules;
  if (labelCase === 'merge') return type !== undefined || caseTwins(labels) !== undefined;
  const twins = !labelCase && !type && labels.length <= FEW_LEVELS && caseTwins(labels);
  if (!twins) return false;
  const problem = `has both ${survey.cite(twins[0])} and ${survey.cite(twins[1])}, which differ only in case.`;
  throw survey.error(`${problem} Give \`labelCase\` merge if they are one label, or keep if they are two.`);
}

function gapSpellings(survey: Survey): readonly string[] | undefined {
  const { rules, texts, file } = survey;
  if (rules.na || !hasCodeNA(texts) || file.usesNA() || (rules.type && !rules.forced)) return rules.na;
  survey.note(`holds two-letter codes, so ${survey.cite('NA')} is read as one. Give \`na\` NA if it is a gap.`);
  return ['', 'N/A', '#N/A', 'NaN', 'null', '?'];
}

/** A column of labels. It must hold no plain numbers, whose spelling is lost. */
export function categoryColumn(survey: Survey): CategoryColumn {
  const { cells, texts } = survey;
  const na = gapSpellings(survey);
  const isGap = gapTest(na);
  const merge = mergesCase(
    survey,
    texts.filter((text) => !isGap(text)),
  );
  const levels: string[] = [];
  const positions = new Map<string, number>();
  const recode = Int32Array.from(texts, (text) => {
    if (isGap(text)) return -1;
    const label = merge ? text.toLowerCase() : text;
    // Labels that look alike are one: an accent is one code point from Windows and two from macOS.
    const look = label.normalize().replaceAll('\u00a0', ' ');
    return positions.getOrInsertComputed(look, () => levels.push(label) - 1);
  });
  const { codes = new Int32Array(cells.length).fill(-1) } = cells;
  for (let row = 0; row < codes.length; row++) if (codes[row] >= 0) codes[row] = recode[codes[row]];
  const spelling = spell({ labelCase: merge ? 'merge' : undefined, na });
  return { name: cells.name, type: 'category', codes, levels, ...spelling };
}
