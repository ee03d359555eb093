// Types a column of text as the reader of files does, but only where its cells are plain. The rest is refused, so that
// no file gives one result in memory and another in DuckDB.
import { FeatsiftError, quote } from '../../error.js';
import { isDate } from '../../formats/cells/dates.js';
import { hasCodeNA, isPlaceholder } from '../../formats/cells/gaps.js';
import { caseTwins, FEW_LEVELS } from '../../formats/cells/labels.js';
import { isNumber, type Mark, parseNumber } from '../../formats/cells/numbers.js';
import type { Rules } from '../../formats/cells/rules.js';
import { areSlips, MANY_VALUES } from '../../formats/cells/typing.js';
import { sum } from '../../math/sum.js';
import type { ColumnType } from '../../table/column.js';
import { double } from '../engine.js';
import { asNumber, asTime, type Census, isGap, type Kind, type Tally } from './census.js';

const FITS: Record<ColumnType, Kind[]> = {
  number: ['whole', 'fraction', 'code'],
  time: ['time'],
  boolean: ['boolean'],
  category: [],
};
const KINDS = Object.values(FITS).flat();

const total = (census: Census, kinds: Kind[], figure: keyof Omit<Tally, 'texts'> = 'cells'): number =>
  sum(kinds.map((kind) => census[kind]?.[figure] ?? 0));

const ambiguous = (name: string, problem: string, type = 'category'): FeatsiftError =>
  new FeatsiftError(
    'AMBIGUOUS_DATA',
    `Column ${quote(name)} ${problem}, or give \`types\` ${quote(`${name}=${type}`)}.`,
  );

/** Stops at numbers such as "$1,200" and dates such as "3 May 2024", which are neither labels nor gaps. */
function refuseDressed(name: string, words: readonly string[], type?: ColumnType): void {
  const dressed = words.filter((word) => (type !== 'time' && isNumber(word)) || (type !== 'number' && isDate(word)));
  if (dressed.length === 0 || (!type && dressed.length <= words.length / 2)) return;
  const problem = `has ${quote(dressed[0])}, but DuckDB reads only plain numbers and ISO dates`;
  throw ambiguous(name, `${problem}. Read the file without \`engine\``);
}

function refuseStrays(name: string, census: Census, words: readonly string[], type: ColumnType): void {
  const others: Kind[] = ['word', ...KINDS.filter((kind) => !FITS[type].includes(kind))];
  const fitCount = total(census, FITS[type]);
  const [strayCount, strayWords] = [total(census, others), total(census, others, 'distinct')];
  const manyValues = total(census, FITS[type], 'distinct') > MANY_VALUES;
  if (fitCount === 0 || !areSlips({ fitCount, strayCount, strayWords, manyValues })) return;
  const [stray] = [...words, ...others.flatMap((kind) => census[kind]?.texts ?? [])];
  throw ambiguous(
    name,
    `holds ${type === 'time' ? 'dates' : 'numbers'}, but also ${quote(stray)}. Name such words in \`na\``,
  );
}

function inferType(name: string, census: Census, words: readonly string[], { labelCase }: Rules): ColumnType {
  const found = KINDS.filter((kind) => census[kind]);
  if (words.length === 0 && found.length === 0) return census.word ? 'category' : 'number';
  const plain = (['number', 'time', 'boolean'] as const).find((type) =>
    found.every((kind) => FITS[type].includes(kind)),
  );
  if (plain && words.length === 0) return census.code && !census.fraction ? 'category' : plain;
  refuseDressed(name, words);
  refuseStrays(name, census, words, 'number');
  refuseStrays(name, census, words, 'time');
  const twins = !labelCase && words.length <= FEW_LEVELS && caseTwins(words);
  if (twins) throw ambiguous(name, `has both ${twins.map(quote).join(' and ')}. Give \`labelCase\` merge or keep`);
  return 'category';
}

export function typeOf(name: string, census: Census, rules: Rules): ColumnType {
  const words = census.word?.texts.filter((word) => !isPlaceholder(word)) ?? [];
  if (rules.type === undefined) return inferType(name, census, words, rules);
  if (rules.type === 'number' || rules.type === 'time') refuseDressed(name, words, rules.type);
  if (rules.forced || rules.type === 'category' || rules.type === 'boolean' || words.length === 0) return rules.type;
  throw ambiguous(
    name,
    `was a ${rules.type} when the selection was made, but has ${quote(words[0])}. Name it in \`na\``,
  );
}

/** Whether "NA" stands among two-letter codes, where it may be Namibia or North America. */
export const hasNACode = ({ word, gap, ...others }: Census): boolean =>
  Object.keys(others).length === 0 && hasCodeNA([...(word?.texts ?? []), ...(gap?.texts ?? [])]);

/** The expression that reads a cell of text as `type`, and the SQL type that it has. */
export function conversion(
  bare: string,
  type: ColumnType,
  census: Census,
  { na, labelCase, mark }: Pick<Rules, 'na' | 'labelCase'> & { mark?: Mark },
): [expression: string, sqlType: string] {
  if (type === 'time') return [`CASE WHEN NOT ${isGap(bare, na)} THEN ${asTime(bare)} END`, 'TIMESTAMP'];
  if (type === 'boolean') return [`TRY_CAST(${bare} AS BOOLEAN)`, 'BOOLEAN'];
  if (type === 'category') {
    const label = labelCase === 'merge' ? `lower(${bare})` : bare;
    return [`CASE WHEN NOT ${isGap(bare, na)} THEN nfc_normalize(${label}) END`, 'VARCHAR'];
  }
  const sentinels = na?.map((word) => parseNumber(word.trim(), mark ?? 'point')).filter(Number.isFinite) ?? [];
  const number = [Number.NaN, ...sentinels].reduce(
    (value, gap) => `nullif(${value}, ${double(gap)})`,
    asNumber(bare, mark),
  );
  return census.fraction || census.code ? [number, 'DOUBLE'] : [`CAST(${number} AS BIGINT)`, 'BIGINT'];
}
