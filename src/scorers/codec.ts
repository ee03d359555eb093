import { runOptions } from '../compute/run.js';
import { counted, explainMemory, FeatsiftError, quote } from '../error.js';
import { exceeds } from '../math/ties.js';
import { checkOptions, type Given } from '../options/option.js';
import type { ColumnRef } from '../sources/roles.js';
import { openStudy } from '../sources/study.js';
import type { Column } from '../table/column.js';
import { type ColumnValues, columnFromValues, isList } from '../table/from-values.js';
import { freeName } from '../table/names.js';
import { Table, type TableLike } from '../table/table.js';
import { dependenceOptions, withDependence } from './dependence.js';

const options = { ...dependenceOptions, ...runOptions };

const isRow = (entry: unknown): boolean => typeof entry === 'object' && entry !== null && !(entry instanceof Date);

function tableOf(argument: string, data: ColumnValues | TableLike): Table {
  if (isList(data) && !isRow(data[0])) return new Table([columnFromValues(argument, data)]);
  return Table.from(data as TableLike);
}

/** The columns of both, where those of `x` get other names if need be. */
function sideBySide(z: Table, x: Table): Table {
  if (x.numRows !== z.numRows) {
    throw new FeatsiftError(
      'INVALID_DATA',
      `z has ${counted(z.numRows, 'row')}, but x has ${counted(x.numRows, 'row')}.`,
    );
  }
  const columns = [...z.columns];
  for (const column of x.columns) {
    columns.push({
      ...column,
      name: freeName(
        column.name,
        columns.map(({ name }) => name),
      ),
    });
  }
  return new Table(columns, z.numRows);
}

/**
 * Azadkia and Chatterjee's (2021) coefficient of dependence of `y` on `z`, given `x` if that is there: near 0 if `z`
 * tells nothing more about `y`, and near 1 if `y` is a function of both. `z` and `x` are each a column or a table.
 */
export async function codec(
  y: ColumnRef,
  z: ColumnValues | TableLike,
  x?: ColumnValues | TableLike | null,
  given?: Given<typeof options>,
): Promise<number> {
  try {
    const { standardize, ...run } = checkOptions('codec', options, given);
    const own = tableOf('z', z);
    const table = x === undefined || x === null ? own : sideBySide(own, tableOf('x', x));
    const accepts = { features: ['number', 'category'], target: 'any' } as const;
    const study = await openStudy(table, y, { ...run, method: 'codec', accepts });
    for (const { feature, reason } of study.skipped) {
      throw new FeatsiftError('INVALID_DATA', `Column ${quote(feature)} is ${reason}. Leave it out.`);
    }
    const { features, target } = await study.rows();
    const conditions = features.columns.filter(({ name }) => !own.names.includes(name));
    if (conditions.length === features.columns.length) throw new FeatsiftError('INVALID_DATA', 'z has no columns.');

    return await withDependence(target as Column, standardize, run, async (dependence) => {
      const on = async (columns: readonly Column[]): Promise<number> =>
        columns.length > 0 ? (await dependence(columns.slice(1), [columns[0]]))[0] : 0;
      const [before, after] = [await on(conditions), await on(features.columns)];
      return exceeds(1, before) ? (after - before) / (1 - before) : 0;
    });
  } catch (error) {
    throw explainMemory(error);
  }
}
