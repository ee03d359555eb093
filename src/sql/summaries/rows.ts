import { counted, FeatsiftError } from '../../error.js';
import { memorySource } from '../../sources/memory/source.js';
import type { Sample, Summaries } from '../../sources/source.js';
import { type Column, type Field, fieldOf } from '../../table/column.js';
import type { Label } from '../../table/levels.js';
import { Table } from '../../table/table.js';
import { alias } from '../columns.js';
import { Scan } from './scan.js';

/** The most cells that are read out of an engine: 400 MB of doubles. */
const MAX_CELLS = 5e7;

function columnBuilder(field: Field, rows: number): { set(row: number, value: Label): void; build(): Column } {
  const { type } = field;
  if (type !== 'category') {
    const values = new Float64Array(rows);
    return {
      set(row, value) {
        values[row] = (value as number | null) ?? Number.NaN;
      },
      build: () => ({ ...field, type, values }),
    };
  }
  const [codes, levels] = [new Int32Array(rows), new Map<Label, number>()];
  return {
    set(row, value) {
      codes[row] = value === null ? -1 : levels.getOrInsert(value, levels.size);
    },
    build: () => ({ ...field, type, codes, levels: [...levels.keys()] as string[] }),
  };
}

const valuesOf = (scan: Scan, names: readonly string[]): string =>
  scan.wide(names.map((name, i) => `${scan.value(name)} AS ${alias(i)}`));

async function read(scan: Scan, names: readonly string[], statement: string, rows: number): Promise<Table> {
  const builders = names.map((name) => columnBuilder(fieldOf(scan.column(name)), rows));
  let row = 0;
  await scan.relation.engine.execute(statement, scan.run, (values) => {
    for (let i = 0; i < builders.length; i++) builders[i].set(row, values[i]);
    row++;
  });
  if (row !== rows) {
    const problem = `The table changed while it was read: ${counted(rows, 'row')} became ${counted(row, 'row')}.`;
    throw new FeatsiftError(
      'ENGINE_ERROR',
      `${problem} Work on a copy, or on a query that gives the same rows each time.`,
    );
  }
  return new Table(
    builders.map((builder) => builder.build()),
    rows,
  );
}

/**
 * Draws the rows with the lowest hashes of their own cells, so neither their order nor the engine's threads and
 * partitions matter. Equal rows are numbered first, or they would be drawn all together or not at all.
 */
function drawing(scan: Scan, names: readonly string[], { count, seed }: Sample): string {
  const { hash } = scan.dialect;
  const keyed = `(SELECT *, ${hash([...names.map((_, i) => alias(i)), 'w'])} AS h FROM ${valuesOf(scan, names)})`;
  const copy = 'row_number() OVER (PARTITION BY h ORDER BY h) AS nth';
  const lowest = `SELECT h FROM (SELECT h, ${copy} FROM ${keyed}) ORDER BY ${hash(['h', 'nth', String(seed)])}, h LIMIT ${count}`;
  const drawn = `(SELECT h AS h0, count(*) AS times FROM (${lowest}) GROUP BY h)`;
  return `SELECT * FROM (SELECT *, ${copy} FROM ${keyed} AS keyed JOIN ${drawn} AS drawn ON h = h0)
    WHERE nth <= times ORDER BY ${hash(['h', 'nth', String(seed)])}, h`;
}

function checkCells(rows: number, columns: number): void {
  if (rows * columns <= MAX_CELLS) return;
  const size = `${counted(rows, 'row')} of ${counted(columns, 'column')}`;
  const problem = `This needs the rows in memory, and ${size} are past the limit of ${counted(MAX_CELLS, 'cell')}.`;
  const advice = `Set \`sample\` to at most ${Math.floor(MAX_CELLS / columns)}, or narrow the columns first.`;
  throw new FeatsiftError('LIMIT_EXCEEDED', `${problem} ${advice}`);
}

export async function rows(scan: Scan, names: readonly string[], sample?: Sample): ReturnType<Summaries['rows']> {
  const size = await scan.size();
  const count = Math.min(size.rows, sample?.count ?? Infinity);
  checkCells(count, names.length);
  if (sample) return { table: await read(scan, names, drawing(scan, names, sample), count) };

  // Folds that a user lists count every row, so rows out of scope are read too where they fit, to know their places.
  const whole = new Scan(scan.relation, {}, scan.run);
  const { rows: all } = await whole.size();
  const needed = [...new Set([...names, scan.scope.target, scan.scope.weights])].filter((name) => name !== undefined);
  if (all === count || all * needed.length > MAX_CELLS) {
    return { table: await read(scan, names, `SELECT * FROM ${valuesOf(scan, names)}`, count) };
  }
  const table = await read(whole, needed, `SELECT * FROM ${valuesOf(whole, needed)}`, all);
  return memorySource(table).summarize(scan.scope, scan.run).rows(names);
}
