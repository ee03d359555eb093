import { mapPieces } from '../compute/job.js';
import kernel from '../generated/information.kernel.js';
import script from '../generated/information.task.js';
import { margins, mutualInformation } from '../math/contingency.js';
import { option } from '../options/option.js';
import { integer } from '../options/values.js';
import type { Rows } from '../sources/rows.js';
import type { Levels } from '../sources/source.js';
import type { Study } from '../sources/study.js';
import { type Column, numbersOf } from '../table/column.js';
import { codeLevels } from '../table/levels.js';
import { start, type Variable } from './information.task.js';

export const informationOptions = {
  // Past 50, the chance of an order of tied rows can underflow.
  nNeighbors: option(integer(1, 50), 'How many nearest rows an estimate of mutual information on numbers takes.', 3),
};

/** The mutual information, in nats, of each of `features` with one column, which is a category if it has `classes`. */
export type Information = (
  features: readonly string[],
  other: { readonly name: string; readonly classes?: Levels },
) => Promise<number[]>;

function variableOf(column: Column, isCategory: boolean): Variable {
  if (!isCategory) return { values: numbersOf(column) };
  const { codes, labels } = codeLevels(column);
  return { codes, levels: labels.length };
}

/**
 * Two categories need only their counts. Any other pair needs rows: the target and the features in `readable` are
 * read once, when the first such pair comes.
 */
export function informationIn(
  study: Study,
  categorical: ReadonlySet<string>,
  readable: readonly string[],
  k: number,
): Information {
  let read: Promise<Rows> | undefined;

  const estimate: Information = async (names, { name, classes }) => {
    read ??= study.rows(readable);
    const { features, target } = await read;
    const rows = features.numRows;
    const other = variableOf(name === target?.name ? target : features.column(name), classes !== undefined);
    return mapPieces({ kernel, script, start, bytes: () => 100 * rows }, { other, rows, k }, study.run, {
      stage: 'mutual information',
      count: names.length,
      cost: names.length * (rows * (classes ? 4e-5 : 3e-4) + 2e-3),
      item: (i) => variableOf(features.column(names[i]), categorical.has(names[i])),
    });
  };

  return async (features, other) => {
    const { classes } = other;
    const isCounted = (name: string): boolean => classes !== undefined && categorical.has(name);
    const [counted, estimated] = [features.filter(isCounted), features.filter((name) => !isCounted(name))];
    const tables = classes ? await study.summaries.contingency(counted, classes, Infinity) : [];
    const counts = tables.map((table) => mutualInformation(margins(table))).values();
    const estimates = (estimated.length > 0 ? await estimate(estimated, other) : []).values();
    return features.map((name) => (isCounted(name) ? counts : estimates).next().value as number);
  };
}
