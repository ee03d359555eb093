// Columns of numbers, times and booleans: each distinct text is parsed once, under one spelling for the whole column.
import { counted, quote } from '../../error.js';
import type { NumericColumn, NumericType } from '../../table/column.js';
import { DATE_ORDERS, type DateOrder, isDate, needsOrder, parseDate } from './dates.js';
import { isPlaceholder, isUsualGap } from './gaps.js';
import { isNumber, MARKS, type Mark, marksFitting, parseNumber, unitOf } from './numbers.js';
import { type Spelling, spell } from './rules.js';
import type { Survey } from './survey.js';

export const KINDS = { number: 'numbers', time: 'dates', boolean: 'booleans' };

function build(survey: Survey, type: NumericType, parse: (text: string) => number, spelling: Spelling): NumericColumn {
  const { cells, rules, texts } = survey;
  const parsed = Float64Array.from(texts, (text) => (survey.isGap(text) ? Number.NaN : parse(text)));
  const unread = texts.filter((text, code) => Number.isNaN(parsed[code]) && !survey.isGap(text) && !isUsualGap(text));
  const misfit = unread.find((text) => !isPlaceholder(text));
  if (misfit !== undefined && !rules.forced) {
    const [option, value] = Object.entries(spelling).find(([, given]) => given) ?? [];
    const respell = option ? `, or change \`${option}\` from ${value}` : '';
    const advice = `Name it in \`na\` if it is a gap${respell}.`;
    throw survey.error(`is read as ${KINDS[type]}, but has ${survey.cite(misfit)}. ${advice}`, 'INVALID_DATA');
  }
  if (unread.length > 0) {
    const cellCount = counted(survey.count(unread), 'cell');
    survey.note(`holds ${KINDS[type]}, so ${survey.cite(unread[0])} and its like are gaps (${cellCount}).`);
  }
  const { codes, values = new Float64Array(cells.length).fill(Number.NaN) } = cells;
  if (codes) for (let row = 0; row < codes.length; row++) if (codes[row] >= 0) values[row] = parsed[codes[row]];
  for (const sentinel of rules.na?.map((word) => parse(word.trim())).filter(Number.isFinite) ?? []) {
    for (let row = 0; row < values.length; row++) if (values[row] === sentinel) values[row] = Number.NaN;
  }
  return { name: cells.name, type, values, ...spell({ ...spelling, na: rules.na }) };
}

/** For a column such as 1,234 and 5,678, which either mark fits. */
function markFromOutside(survey: Survey, doubtful: string): Mark {
  const { file, rules } = survey;
  const marks = file.marks();
  const hasPoint = doubtful.includes('.');
  // Between commas, another column's "1,5" may be a list, which is too little to turn 1.234 into 1234.
  if (marks.length === 1 && !(hasPoint && marks[0] === 'comma' && file.delimiter === ',')) return marks[0];
  if (rules.recordedMark) return rules.recordedMark;
  if (hasPoint && marks.length === 0 && file.delimiter !== ';') return 'point';
  const [point, comma] = MARKS.map((mark) => parseNumber(doubtful, mark));
  throw survey.error(
    `has ${survey.cite(doubtful)}, which is ${point} with \`decimal\` point and ${comma} with \`decimal\` comma. Say which.`,
  );
}

function markOf(survey: Survey): Mark {
  const { rules, file } = survey;
  if (rules.decimal) return rules.decimal;
  const numbers = survey.words.filter((word) => /[.,]/.test(word) && isNumber(word));
  const fitting = marksFitting(numbers);
  if (fitting.length === 1) return fitting[0];
  if (fitting.length === 0) {
    const [point, comma] = ['comma', 'point'].map(
      (other) => numbers.find((word) => Number.isNaN(parseNumber(word, other as Mark))) as string,
    );
    const problem = `has both ${survey.cite(point)} and ${survey.cite(comma)}, whose decimal marks differ.`;
    throw survey.error(`${problem} Correct one, or give ${survey.setting('category')}.`);
  }
  const doubtful = numbers.find((word) => parseNumber(word, 'point') !== parseNumber(word, 'comma'));
  return doubtful === undefined ? (file.plainMark ?? 'point') : markFromOutside(survey, doubtful);
}

/** Dollars beside euros, or 5% beside 5, are not on one scale. */
function checkUnits(survey: Survey, mark: Mark): void {
  const first = survey.words.find((word) => unitOf(word, mark));
  if (first === undefined || survey.rules.forced) return;
  const unit = unitOf(first, mark);
  const differs = (word: string): boolean =>
    Math.abs(parseNumber(word, mark)) > 0 && (unitOf(word, mark) ?? (unit === '%' ? '' : unit)) !== unit;
  const other = survey.words.find(differs);
  const plainRow = unit === '%' ? (survey.cells.values?.findIndex((value) => Math.abs(value) > 0) ?? -1) : -1;
  if (other === undefined && plainRow < 0) return;
  const second = other
    ? survey.cite(other)
    : `${quote(survey.cells.values?.[plainRow] ?? '')} in ${survey.file.where(plainRow)}`;
  const advice = `Give ${survey.setting('number')} if they are on one scale, or ${survey.setting('category')}.`;
  throw survey.error(`has both ${survey.cite(first)} and ${second}, whose units differ. ${advice}`);
}

/** Undefined if the plain numbers were read with the wrong mark, and so are needed as text. */
export function numberColumn(survey: Survey): NumericColumn | undefined {
  const mark = markOf(survey);
  if (mark !== (survey.file.plainMark ?? mark) && survey.hasPlainNumbers) return undefined;
  checkUnits(survey, mark);
  const telling = mark === 'comma' || survey.words.some((word) => word.includes(','));
  return build(survey, 'number', (text) => parseNumber(text, mark), { decimal: telling ? mark : undefined });
}

const span = (times: number[]): number =>
  times.reduce((a, b) => Math.max(a, b)) - times.reduce((a, b) => Math.min(a, b));

function orderOf(survey: Survey): DateOrder | undefined {
  const dates = survey.words.filter((word) => needsOrder(word) && isDate(word));
  if (dates.length === 0) return undefined;
  const readings = DATE_ORDERS.map((order) => ({ order, times: dates.map((date) => parseDate(date, order, true)) }));
  const fitting = readings.filter(({ times }) => !times.some(Number.isNaN));
  if (fitting.length === 0) {
    const [notDmy, notMdy] = readings.map(({ times }) => dates[times.findIndex(Number.isNaN)]);
    const problem = `has both ${survey.cite(notMdy)} and ${survey.cite(notDmy)}, which put day and month in different orders.`;
    throw survey.error(`${problem} Correct one, or give ${survey.setting('category')}.`);
  }
  // Most days pass for a two-digit year too, but reading them so scatters the dates over decades.
  const [best, ...rivals] = fitting.filter(
    ({ order, times }) => order !== 'ymd' || span(times) <= span(fitting[0].times),
  );
  const doubtful = dates.find((_, i) => rivals.some(({ times }) => times[i] !== best.times[i]));
  if (doubtful === undefined) return best.order;
  const orders = fitting.map(({ order }) => order).join(' or ');
  throw survey.error(`has ${survey.cite(doubtful)}, and no date shows the order. Give \`dateOrder\` ${orders}.`);
}

export function timeColumn(survey: Survey): NumericColumn {
  const given = survey.rules.dateOrder;
  const dateOrder = given ?? orderOf(survey);
  return build(survey, 'time', (text) => parseDate(text, dateOrder ?? 'ymd', !given), { dateOrder });
}

export function booleanColumn(survey: Survey): NumericColumn {
  const parse = (text: string): number => {
    if (/^(true|t|yes|y|1)$/i.test(text)) return 1;
    return /^(false|f|no|n|0)$/i.test(text) ? 0 : Number.NaN;
  };
  return build(survey, 'boolean', parse, {});
}
