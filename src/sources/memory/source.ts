import { Table } from '../../table/table.js';
import type { Source } from '../source.js';
import { Frame } from './frame.js';
import { memorySummaries } from './summaries.js';

export function memorySource(table: Table): Source {
  return {
    table,
    fields: table.columns,
    numRows: table.numRows,
    select: (names) => memorySource(table.select(names)),
    append: (columns) => memorySource(new Table([...table.columns, ...columns], table.numRows)),
    summarize: (scope, run) => memorySummaries(table, new Frame(table, scope, run)),
  };
}
