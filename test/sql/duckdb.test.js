import { duckdb } from '../../src/sql/index.js';
import { testEngine } from './engine-suite.js';
import { runSql } from './files.js';

testEngine('on DuckDB', {
  openFile: duckdb,
  written: (path) => path,
  async rowsOf(selection, path) {
    const { names, rows } = await runSql(selection.toSQL(`'${path}'`, 'duckdb'));
    return rows.map((row) => Object.fromEntries(names.map((name, j) => [name, row[j]])));
  },
});
