// CSV and TSV. DuckDB guesses nothing here: the layout comes from the reader of files, and the types from all rows.
import type { Run } from '../../compute/run.js';
import { FeatsiftError, quote } from '../../error.js';
import { TOTAL } from '../../formats/cells/footer.js';
import { USUAL } from '../../formats/cells/gaps.js';
import { givenTypes, rulesFrom } from '../../formats/cells/rules.js';
import { findDialect, type Dialect as Layout } from '../../formats/csv/dialect.js';
import { isGzipped } from '../../formats/input.js';
import type { Reading } from '../../formats/options.js';
import { withInput } from '../../node/open.js';
import { indexNames } from '../../table/names.js';
import { alias, type Declared } from '../columns.js';
import { type Engine, query } from '../engine.js';
import { type Census, takeCensus, trimmed } from './census.js';
import type { DuckDB } from './engine.js';
import { fileList } from './files.js';
import { conversion, hasNACode, typeOf } from './typing.js';
import { storedCopy, type View } from './view.js';

const BUFFER_BYTES = 1 << 23;

async function sharedLayout(files: readonly string[], reading: Reading): Promise<Layout & { gzipped: boolean }> {
  const layoutOf = (file: string, options: Reading) =>
    withInput(file, reading.signal, async (input) => ({
      ...(await findDialect(input, options)),
      gzipped: await isGzipped(input),
    }));
  const first = await layoutOf(files[0], reading);
  const key = ({ names, delimiter, firstLine, gzipped }: typeof first): string =>
    JSON.stringify([names, delimiter, firstLine, gzipped]);
  for (const file of files.slice(1)) {
    if (key(await layoutOf(file, { ...reading, onNote: undefined })) === key(first)) continue;
    const problem = `${quote(file)} differs from ${quote(files[0])} in its header, delimiter or compression.`;
    throw new FeatsiftError('INVALID_DATA', `${problem} Files of text that are read together must agree in all three.`);
  }
  return first;
}

/** Creates the view `spelt` of the cells as text, and gives the names and decimal mark. */
async function viewCells(engine: Engine, files: readonly string[], reading: Reading) {
  const { text } = engine.dialect;
  const { names, delimiter, firstLine, gzipped, plainMark } = await sharedLayout(files, reading);
  const settings = [
    `columns = {${names.map((_, i) => `t${i}: 'VARCHAR'`).join(', ')}}`,
    `auto_detect = false, header = false, skip = ${firstLine - 1}, delim = ${text(delimiter)}, quote = '"', escape = '"'`,
    `compression = '${gzipped ? 'gzip' : 'none'}', hive_partitioning = false, null_padding = ${reading.padRows}`,
    `max_line_size = ${BUFFER_BYTES / 2}, buffer_size = ${BUFFER_BYTES}`,
  ];
  const cells = names.flatMap((name, i) => (name === undefined ? [] : `t${i}`));
  // A row of nothing but delimiters is no row.
  const filled = cells.length > 1 ? `WHERE coalesce(${cells.join(', ')}) IS NOT NULL` : '';
  await engine.execute(
    `CREATE VIEW spelt(${cells.map((_, i) => alias(i)).join(', ')}) AS
    SELECT ${cells.join(', ')} FROM read_csv(${fileList(files)}, ${settings.join(', ')}) ${filled}`,
    reading,
  );
  return { names: names.filter((name) => name !== undefined), mark: plainMark };
}

/** Stops at a last row with a label such as "Total", which no other row has. */
async function refuseFooter(engine: Engine, name: string, cell: string, { word }: Census, run: Run): Promise<void> {
  const totals = word?.texts.filter((text) => TOTAL.test(text)) ?? [];
  if (totals.length !== 1) return;
  const isTotal = `${trimmed(cell)} = ${engine.dialect.text(totals[0])}`;
  const statement = `SELECT count_if(${isTotal}), last(${isTotal})::INT FROM spelt`;
  const [[count, isLast]] = await query<number[]>(engine, statement, run);
  if (count > 1 || !isLast) return;
  const problem = `The last row does not look like data: column ${quote(name)} has ${quote(totals[0])}.`;
  throw new FeatsiftError(
    'AMBIGUOUS_DATA',
    `${problem} Remove it, or give \`types\` ${quote(`${name}=category`)} to keep it.`,
  );
}

/**
 * A subquery of the columns at `positions`, each converted by its expression of a trimmed cell `x`. Those with the same
 * expression share one list, since DuckDB takes about 20 s to plan 2,000 expressions.
 */
function converted(expressions: readonly string[], positions: readonly number[]): string {
  const groups = [...Map.groupBy(positions, (j) => expressions[j])];
  const lists = groups.map(([expression, members], g) => {
    const bare = `list_transform([${members.map(alias).join(', ')}], lambda x: ${trimmed('x')})`;
    return `list_transform(${bare}, lambda x: ${expression}) AS g${g}`;
  });
  const cells = groups.flatMap(([, members], g) => members.map((j, i) => `g${g}[${i + 1}] AS ${alias(j)}`));
  return `(SELECT ${cells.join(', ')} FROM (SELECT ${lists.join(', ')} FROM spelt))`;
}

export async function viewText(engine: DuckDB, files: readonly string[], reading: Reading): Promise<View> {
  const { names, mark } = await viewCells(engine, files, reading);
  [...givenTypes(reading).keys()].forEach(indexNames(names));
  await engine.makeRoom(names.length, reading);
  const census = await takeCensus(engine, { from: 'spelt', count: names.length, mark }, reading);
  const usesNA = census.some((column) => column.gap?.texts.includes('NA') && !hasNACode(column));
  const rulesFor = rulesFrom(reading);
  for (const [j, name] of names.entries()) {
    if (rulesFor(name).type === undefined) await refuseFooter(engine, name, alias(j), census[j], reading);
  }
  const typed = names.map((name, j) => {
    const rules = rulesFor(name);
    const keepsNA = !usesNA && hasNACode(census[j]);
    const na = rules.na ?? (keepsNA ? [...USUAL].filter((gap) => gap !== 'na') : undefined);
    return conversion('x', typeOf(name, census[j], rules), census[j], { ...rules, na, mark });
  });
  const [expressions, positions] = [typed.map(([expression]) => expression), [...names.keys()]];
  const from = converted(expressions, positions);
  return {
    declared: names.map((name, j): Declared => [name, typed[j][1]]),
    from,
    narrowed: (cells) =>
      converted(
        expressions,
        positions.filter((j) => cells.has(alias(j))),
      ),
    spelt: 'spelt',
    table: storedCopy(engine, from),
  };
}
