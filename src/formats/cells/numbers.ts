/** A decimal mark. The other one groups thousands. */
export type Mark = 'point' | 'comma';
export const MARKS: readonly Mark[] = ['point', 'comma'];

/** Numbers as programs write them. kernels/csv.ts takes the same forms. */
const INTEGER = /^-?(?:0|[1-9]\d{0,14})$/;
const FRACTION = {
  point: /^-?(?:0|[1-9]\d*)(?:(?:\.\d+)?[eE][+-]?\d+|\.\d+)$/,
  comma: /^-?(?:0|[1-9]\d*)(?:(?:,\d+)?[eE][+-]?\d+|,\d+)$/,
};

/** The value of a cell that needs no look at the rest of its column, else NaN. Without a mark, only integers do. */
export function plainNumber(text: string, mark?: Mark): number {
  if (INTEGER.test(text)) return Number(text);
  if (!mark || !FRACTION[mark].test(text)) return Number.NaN;
  return Number(mark === 'comma' ? text.replace(',', '.') : text);
}

const CURRENCY = '(?:[A-Z]{0,2}[$¢-¥₠-⃀฿]|USD|EUR|GBP|CHF|JPY|CNY|INR|CAD|AUD|SEK|NOK|DKK|PLN|BRL|kr\\.?|zł|Kč)';
const SIGN = '[-+−–]';
const DRESSED = new RegExp(
  `^(${SIGN}?) ?(${CURRENCY}|%)? ?(\\(|${SIGN}?) ?([\\d.,](?:[\\d.,'’ ]*[\\d.,])?)(?:[eE]([-+]?\\d+))?(\\)|-)? ?(${CURRENCY}|%)?$`,
);
/** Groups of three, or the Indian groups of two and then three. */
const digits = (group: string, mark: string): RegExp =>
  new RegExp(`^(\\d*|[1-9]\\d{0,2}(?:[${group}'’ ]\\d{3})+|[1-9]\\d?(?:,\\d\\d)+${group}\\d{3})(?:${mark}(\\d*))?$`);
const DIGITS = { point: digits(',', '\\.'), comma: digits('\\.', ',') };
/** No-break and thin spaces, and full-width digits and signs. */
const VARIANT_FORMS = /[\u00a0\u2009\u202f\uff04-\uff19\uffe5]/g;
const LONGEST = 400;

function dressed(text: string, mark: Mark): { value: number; unit?: string } | undefined {
  if (text.length > LONGEST) return undefined;
  const bracketed = text.startsWith('(') && text.endsWith(')');
  const parts = DRESSED.exec(
    (bracketed ? text.slice(1, -1).trim() : text).replace(VARIANT_FORMS, (char) => char.normalize('NFKC')),
  );
  const body = parts && DIGITS[mark].exec(parts[4]);
  if (!parts || !body || !(body[1] || body[2])) return undefined;
  const [, first, before, second, , exponent = '0', last, after] = parts;
  const signs = [bracketed ? '(' : '', first, second, last === '-' ? last : ''].filter(Boolean);
  if (signs.length > 1 || (second === '(') !== (last === ')') || (before && after)) return undefined;
  const unit = before ?? after;
  const size = Number(`${body[1].replace(/\D/g, '')}.${body[2] || 0}e${Number(exponent) - (unit === '%' ? 2 : 0)}`);
  return { value: signs.length === 0 || signs[0] === '+' ? size : -size, unit };
}

/** The value of a number as people write it, with groups, a currency, a percent sign or brackets for a loss; else NaN. */
export function parseNumber(text: string, mark: Mark): number {
  const plain = plainNumber(text, mark);
  if (!Number.isNaN(plain)) return plain;
  if (/^[-+]?(inf|infinity|∞)$/i.test(text)) return text.startsWith('-') ? -Infinity : Infinity;
  return /[\d\uff10-\uff19]/.test(text) ? (dressed(text, mark)?.value ?? Number.NaN) : Number.NaN;
}

/** The colon of a time of day, of which a column can have millions, rules a number out at once. */
export const isNumber = (text: string): boolean =>
  !text.includes(':') && MARKS.some((mark) => !Number.isNaN(parseNumber(text, mark)));

/** The currency or percent sign of a number. */
export const unitOf = (text: string, mark: Mark): string | undefined => dressed(text, mark)?.unit;

/** The marks under which every text is a number. */
export const marksFitting = (texts: readonly string[]): Mark[] =>
  MARKS.filter((mark) => texts.every((text) => !Number.isNaN(parseNumber(text, mark))));

/** Whether a text is digits that a number would not keep: 00501, or an integer that 53 bits cannot hold. */
export function isCode(text: string): boolean {
  if (/^0\d+$/.test(text)) return true;
  if (!/^-?\d{16,}$/.test(text)) return false;
  const value = Number(text);
  return !Number.isFinite(value) || (String(value) !== text && BigInt(value) !== BigInt(text));
}
