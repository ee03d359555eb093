export type DateOrder = 'dmy' | 'mdy' | 'ymd';
export const DATE_ORDERS: readonly DateOrder[] = ['dmy', 'mdy', 'ymd'];

const MONTHS = 'january february march april may june july august september october november december'.split(' ');
const WEEKDAY = '(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\\.?,? +)?';
const CLOCK = '(?:(?:T|,? +(?:at )?)(\\d\\d?):(\\d\\d)(?::(\\d\\d)(?:[.,](\\d+))?)? ?([ap]m)?)?';
const ZONE = ' ?(?:Z|UTC|GMT)?(?:(?<=:\\d\\d.*)([-+])(\\d\\d):?(\\d\\d)?)?';
const PART = '(\\d{1,4}|[a-z]{3,9})(?:st|nd|rd|th)?';
const DATE = new RegExp(`^${WEEKDAY}${PART}([-/]|[.,]? |\\.)${PART}([-/]|[.,]? |\\.)(\\d{1,4})${CLOCK}${ZONE}$`, 'i');
const YEAR_MONTH = /^(?:((?:19|20)\d\d)[-/](\d\d)|([a-z]{3,9})[- ]((?:19|20)\d\d))$/i;
const LONGEST = 64;

function monthOf(part: string): number {
  if (part.length <= 2) return Number(part);
  return MONTHS.findIndex((month) => month.startsWith(part.toLowerCase())) + 1;
}

/** Two digits mean 1969 to 2068, as in POSIX. */
function yearOf(part: string): number {
  if (part.length === 2) return Number(part) + (Number(part) < 69 ? 2000 : 1900);
  return part.length === 4 ? Number(part) : Number.NaN;
}

const DAY = 86_400_000;
/** `Date.UTC` takes a year below 100 for one of the 1900s. The calendar repeats after this many years and days. */
const [CYCLE, CYCLE_DAYS] = [400, 146_097];

function midnight(year: string, month: string, day: string): number {
  const y = yearOf(year) + CYCLE;
  const m = monthOf(month);
  const d = Number(day);
  const time = Date.UTC(y, m - 1, d);
  const exists = day.length <= 2 && m >= 1 && m <= 12 && d >= 1 && (d <= 28 || time < Date.UTC(y, m, 1));
  return exists ? time - CYCLE_DAYS * DAY : Number.NaN;
}

const isName = (part: string): boolean => part.charCodeAt(0) > 64;

function dayOf(parts: string[], order: DateOrder, assumed: boolean): number {
  const { 1: a, 2: first, 3: b, 4: second, 5: c } = parts;
  if (isName(a)) return midnight(c, a, b);
  const named = isName(b);
  if (!named && (first !== second || first.startsWith(',') || first === ' ')) return Number.NaN;
  if (a.length === 4) return midnight(a, b, c);
  if (named) return midnight(c, b, a);
  const dotted = first.startsWith('.');
  // 1.2.10 is a version, and no country puts the month first between dots.
  if (dotted && assumed && c.length === 2 && a.length + b.length < 4) return Number.NaN;
  if (dotted && assumed) return order === 'dmy' ? midnight(c, b, a) : Number.NaN;
  if (order === 'ymd') return midnight(a, b, c);
  return order === 'dmy' ? midnight(c, b, a) : midnight(c, a, b);
}

function clockOf(parts: (string | undefined)[]): number {
  const { 6: hour, 7: minute, 8: second = 0, 9: fraction, 10: half, 11: sign, 12: hours = 0, 13: minutes = 0 } = parts;
  if (hour === undefined) return 0;
  if (Number(hour) > (half ? 12 : 24) || Number(minute) > 59 || Number(second) > 60) return Number.NaN;
  const ofDay = half ? (Number(hour) % 12) + (half.toLowerCase() === 'pm' ? 12 : 0) : Number(hour);
  const offset = (sign === '-' ? -1 : 1) * (Number(hours) * 60 + Number(minutes));
  const milliseconds =
    fraction === undefined ? 0 : Number(`${fraction.padEnd(3, '0').slice(0, 3)}.${fraction.slice(3)}`);
  return ((ofDay * 60 + Number(minute) - offset) * 60 + Number(second)) * 1000 + milliseconds;
}

/**
 * Milliseconds since 1970, or NaN. A time without a zone is taken as UTC. `order` matters only where the text does not
 * show it; if it is merely `assumed`, spellings that are unusual in that order are not dates.
 */
export function parseDate(text: string, order: DateOrder, assumed: boolean): number {
  if (text.length > LONGEST) return Number.NaN;
  const parts = DATE.exec(text);
  if (parts) return dayOf(parts, order, assumed) + clockOf(parts);
  const month = YEAR_MONTH.exec(text);
  if (month) return midnight(month[1] ?? month[4], month[2] ?? month[3], '1');
  return /^\d{8}$/.test(text) ? midnight(text.slice(0, 4), text.slice(4, 6), text.slice(6)) : Number.NaN;
}

export const isDate = (text: string): boolean =>
  /\d[-/., a-z]|[a-z][- ]\d/i.test(text) && DATE_ORDERS.some((order) => !Number.isNaN(parseDate(text, order, true)));

/** Whether the order of day and month has to be known to read a date. */
export const needsOrder = (text: string): boolean => /^(?:[a-z]+\.?,? +)?\d\d?[-/.] ?\d/i.test(text);
