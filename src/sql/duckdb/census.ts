import type { Run } from '../../compute/run.js';
import { USUAL } from '../../formats/cells/gaps.js';
import type { Mark } from '../../formats/cells/numbers.js';
import { SYNTAX } from '../../table/sql-syntax.js';
import { alias } from '../columns.js';
import { type Engine, query } from '../engine.js';

const { text } = SYNTAX.duckdb;

/** A `code` is digits that a number would not keep. A `word` is whatever is of no other kind. */
export type Kind = 'whole' | 'fraction' | 'code' | 'boolean' | 'time' | 'gap' | 'word';

export interface Tally {
  readonly cells: number;
  /** Exact for words and gaps. For the rest it is a lower bound, which stops at 63. */
  readonly distinct: number;
  /** For words and gaps, the shortest of them. For the rest, one example. */
  readonly texts: readonly string[];
}

/** What a column of text holds, over all its rows. */
export type Census = Partial<Record<Kind, Tally>>;

const MOST_TEXTS = 500;
const SPACE = "E' \\t\\r\\n' || chr(160)";
const ISO_TIME = String.raw`\d{4}-\d\d-\d\d([T ]\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[-+]\d\d(:?\d\d)?)?)?`;

export const trimmed = (cell: string): string => `trim(${cell}, ${SPACE})`;

export function isGap(cell: string, na?: readonly string[]): string {
  const spellings = na ? ['', ...na.map((word) => word.trim().toLowerCase())] : [...USUAL];
  return `lower(${cell}) IN (${spellings.map(text).join(', ')})`;
}

/** A cell as a double, or NULL. Where the decimal mark is not known, only whole numbers are. */
export function asNumber(cell: string, mark?: Mark): string {
  const foreign = { point: ['_'], comma: ['_', '.'], unknown: ['_', '.'] }[mark ?? 'unknown'];
  const plain = foreign.map((sign) => `NOT contains(${cell}, '${sign}')`).join(' AND ');
  return `CASE WHEN ${plain} THEN TRY_CAST(${mark === 'comma' ? `replace(${cell}, ',', '.')` : cell} AS DOUBLE) END`;
}

/** The session's zone is UTC, so that is what a time without a zone is in. */
export const asTime = (cell: string): string =>
  `CASE WHEN regexp_full_match(${cell}, '${ISO_TIME}') THEN CAST(TRY_CAST(${cell} AS TIMESTAMPTZ) AS TIMESTAMP) END`;

const kindOfCell = (na?: readonly string[]): string => `CASE
  WHEN NOT isnan(number) THEN CASE
    WHEN number <> trunc(number) OR NOT regexp_full_match(x, '-?\\d+') THEN 'fraction'
    WHEN x LIKE '0_%' OR (abs(number) > 9e15 AND coalesce(TRY_CAST(number AS HUGEINT) <> TRY_CAST(x AS HUGEINT), true)) THEN 'code'
    WHEN abs(number) > 9e18 THEN 'fraction'
    ELSE 'whole' END
  WHEN ${isGap('x', na)} THEN 'gap'
  WHEN lower(x) IN ('true', 'false') THEN 'boolean'
  WHEN ${asTime('x')} IS NOT NULL THEN 'time'
  ELSE 'word' END`;

/** Sorts every cell of `from`, whose `count` columns are text, by kind. It reads the files once. */
export async function takeCensus(
  engine: Engine,
  { from, count, mark }: { from: string; count: number; mark?: Mark },
  options: Run & { na?: readonly string[] },
): Promise<Census[]> {
  const positions = Array.from({ length: count }, (_, j) => j);
  const stacked = engine.dialect.stack({ cell: positions.map(alias) });
  const rows = await query<[number, Kind, number, number, string]>(
    engine,
    `WITH cells AS (SELECT j, ${trimmed('cell')} AS x FROM (SELECT ${stacked} FROM ${from}) WHERE cell IS NOT NULL),
    kinds AS (SELECT j, x, ${kindOfCell(options.na)} AS kind FROM (SELECT *, ${asNumber('x', mark)} AS number FROM cells)),
    texts AS (
      SELECT j, kind, count(*) AS n, any_value(x) AS example, bit_or(1::UBIGINT << (hash(x) % 63)) AS seen
      FROM kinds GROUP BY j, kind, CASE WHEN kind IN ('word', 'gap') THEN x END)
    SELECT j, kind, sum(n), sum(bit_count(seen)), to_json(arg_min(example, (length(example), example), ${MOST_TEXTS}))
    FROM texts GROUP BY j, kind`,
    options,
  );
  const census = positions.map((): Census => ({}));
  for (const [j, kind, cells, distinct, texts] of rows) census[j][kind] = { cells, distinct, texts: JSON.parse(texts) };
  return census;
}
