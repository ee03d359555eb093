export const USUAL = new Set(['', 'na', 'n/a', '#n/a', 'nan', 'null', '?', '<na>', '\\n']);

/** What stands for a gap among numbers, dates and booleans, but may be a label among labels. */
const PLACEHOLDER = /^(?:[-–—.]+|none|nil|nat|-nan|n\.a\.?|#(?:div\/0!|value!|num!|ref!|null!|name\?|error!))$/i;

export const isUsualGap = (text: string): boolean => text.length <= 4 && USUAL.has(text.toLowerCase());

export const isPlaceholder = (text: string): boolean => isUsualGap(text) || PLACEHOLDER.test(text);

/** The test for a gap in any kind of column. */
export function gapTest(na?: readonly string[]): (text: string) => boolean {
  if (!na) return isUsualGap;
  const spellings = new Set(['', ...na.map((word) => word.trim().toLowerCase())]);
  return (text) => spellings.has(text.toLowerCase());
}

/** Whether "NA" stands among two-letter codes, where it may be Namibia or North America. */
export function hasCodeNA(texts: readonly string[]): boolean {
  const others = texts.filter((text) => !isUsualGap(text));
  return texts.includes('NA') && others.length >= 2 && others.every((text) => /^[A-Z]{2}$/.test(text));
}
