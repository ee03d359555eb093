import type { Run } from '../../compute/run.js';
import { FeatsiftError } from '../../error.js';
import { caseTwins } from '../../formats/cells/labels.js';
import { outputFormat } from '../../formats/format.js';
import { alias, columnsOf, type Declared } from '../columns.js';
import { type Engine, query } from '../engine.js';
import { type OpenTable, openSource, type SqlSource } from '../source.js';
import type { Address } from './address.js';
import { dialect } from './dialect.js';
import { FAIL_IF_EXISTS, renamed, sql, unwrapped } from './protocol.js';
import { openSession, type Session } from './session.js';

/** The table as it was given, and with its columns named by position. */
const [GIVEN, VIEW] = ['featsift_given', 'featsift_input'];
/** How long a server may take over its first, trivial statement. */
const GREETING_MS = 60_000;
const QUERY = /^\s*(\(|--|\/\*|(select|with|from|values|table)[\s(*])/i;

const AS_IT_IS = {
  header: 'true',
  escape: '"',
  ignoreLeadingWhiteSpace: 'false',
  ignoreTrailingWhiteSpace: 'false',
  ignoreNullFields: 'false',
  timestampFormat: "yyyy-MM-dd'T'HH:mm:ss.SSSSSSXXX",
  timestampNTZFormat: "yyyy-MM-dd'T'HH:mm:ss.SSSSSS",
};
const WRITERS = {
  parquet: { format: 'parquet' },
  csv: { format: 'csv', options: AS_IT_IS },
  tsv: { format: 'csv', options: { ...AS_IT_IS, sep: '\t' } },
  jsonl: { format: 'json', options: AS_IT_IS },
};

/** A subquery cannot be a command, and IDENTIFIER takes nothing but a name. */
const selectAll = (tableOrQuery: string): string =>
  QUERY.test(tableOrQuery)
    ? `SELECT * FROM (\n${tableOrQuery.trimEnd().replace(/;$/, '')}\n)`
    : `SELECT * FROM IDENTIFIER(${dialect.text(tableOrQuery)})`;

async function greet(engine: Engine, { authority }: Address, { signal }: Run): Promise<void> {
  const timeout = AbortSignal.timeout(GREETING_MS);
  try {
    const either = AbortSignal.any(signal ? [signal, timeout] : [timeout]);
    await engine.execute('SET spark.sql.variable.substitute = false', { signal: either });
  } catch (error) {
    if (error !== timeout.reason) throw error;
    throw new FeatsiftError('ENGINE_ERROR', `Spark at ${authority} gave no answer in ${GREETING_MS / 1000} seconds.`);
  }
}

/** Case is made to matter only where names differ in nothing else, since it changes what the user's own query means. */
const heedCase = (engine: Engine, run: Run): Promise<void> => engine.execute('SET spark.sql.caseSensitive = true', run);

async function openTable(session: Session, engine: Engine, select: string, run: Run): Promise<OpenTable> {
  const createView = (name: string, input: object): Promise<void> =>
    session.run({ command: { createView: { input, name } } }, run.signal);
  // A view keeps its plan, so the table's files are listed only once.
  await createView(GIVEN, sql(select)).catch(async (error) => {
    if (!String(error).includes('[COLUMN_ALREADY_EXISTS]')) throw error;
    await heedCase(engine, run);
    await createView(GIVEN, sql(select));
  });
  const declared = await query<Declared>(engine, `DESCRIBE QUERY SELECT * FROM ${GIVEN}`, run);
  const aliases = declared.map((_, i) => alias(i));
  const vectors = aliases.filter((_, i) => declared[i][1] === 'vector');
  await createView(VIEW, unwrapped(renamed(sql(`SELECT * FROM ${GIVEN}`), aliases), vectors));
  return {
    engine,
    from: VIEW,
    columns: await columnsOf(engine, VIEW, declared, run),
    async write(columns, path, { format: given, signal }) {
      const format = outputFormat(path, given);
      if (format === 'arrow' || path === '-') {
        throw new FeatsiftError(
          'INVALID_OPTION',
          'Spark writes a folder whose name ends in .parquet, .csv, .tsv or .jsonl.',
        );
      }
      const names = columns.map(({ name }) => name);
      if (caseTwins(names)) await heedCase(engine, { signal });
      const kept = renamed(sql(`SELECT ${columns.map(({ cell }) => cell).join(', ')} FROM ${VIEW}`), names);
      const { options, ...writer } = { options: {}, ...WRITERS[format] };
      const compression = /\.gz$/i.test(path) ? { compression: 'gzip' } : {};
      const write = { ...writer, options: { ...options, ...compression }, input: kept, path, mode: FAIL_IF_EXISTS };
      await session.run({ command: { write } }, signal);
    },
  };
}

export function openSpark(address: Address, tableOrQuery: string, options: Run & { ca?: string }): Promise<SqlSource> {
  const session = openSession(address, options.ca);
  const engine: Engine = {
    dialect,
    execute: (statement, { signal }, visit) => session.run({ root: sql(statement) }, signal, visit),
    close: session.close,
  };
  return openSource(engine, async () => {
    await greet(engine, address, options);
    return openTable(session, engine, selectAll(tableOrQuery), options);
  });
}
