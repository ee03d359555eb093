import { inject } from 'vitest';
import { spark } from '../../src/sql/index.js';
import { parseAddress } from '../../src/sql/spark/address.js';
import { sql } from '../../src/sql/spark/protocol.js';
import { openSession } from '../../src/sql/spark/session.js';
import { testEngine } from '../sql/engine-suite.js';

const { url } = inject('server');

testEngine('on Spark', {
  openFile: (path) => spark(url, `parquet.\`${path}\``),
  written: (path) => `${path}/*.parquet`,
  // In a session with Spark's own settings, which substitutes variables.
  async rowsOf(selection, path) {
    const [session, rows] = [openSession(parseAddress(url)), []];
    const statement = selection.toSQL(`parquet.\`${path}\``, 'spark');
    const run = (text, visit) => session.run({ root: sql(text) }, undefined, visit);
    const names = [];
    await run(`DESCRIBE QUERY ${statement}`, ([name]) => names.push(name));
    await run(statement, (row) => rows.push(Object.fromEntries(names.map((name, j) => [name, row[j]]))));
    await session.close();
    return rows;
  },
});
