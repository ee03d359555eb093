import { checkpoint } from '../../compute/run.js';
import type { Column } from '../../table/column.js';
import { indexNames } from '../../table/names.js';
import { Table } from '../../table/table.js';
import type { Reading } from '../options.js';
import { bare, type Cells } from './cells.js';
import { refuseLabelledFooter, refuseSums } from './footer.js';
import { hasCodeNA, isPlaceholder } from './gaps.js';
import { type Mark, marksFitting } from './numbers.js';
import { givenTypes, rulesFrom } from './rules.js';
import { type Surroundings, Survey } from './survey.js';
import { typeColumn } from './typing.js';

/** A file, or a run of its rows, whose columns have no types yet. */
export interface Grid extends Pick<Surroundings, 'plainMark' | 'delimiter' | 'where'> {
  /** The marks shown by numbers that were read as plain. */
  readonly marks?: readonly Mark[];
  /** Whether it ends as people end a sheet, perhaps with totals. */
  readonly mayHaveFooter?: boolean;
  /** The named columns, or all. Those that `asText` picks hold no plain numbers. */
  read(names: readonly string[] | undefined, asText: (name: string) => boolean): Promise<Cells[]>;
}

/** The decimal mark that a column's texts show beyond doubt, if any. */
export function markShown(texts: readonly string[]): Mark[] {
  const marks = marksFitting(texts.map(bare).filter((text) => !isPlaceholder(text)));
  return marks.length === 1 ? marks : [];
}

function once<T>(compute: () => T): () => T {
  let result: { value: T } | undefined;
  return () => {
    result ??= { value: compute() };
    return result.value;
  };
}

/** Reads a grid and gives each column its type. */
export async function typeGrid(grid: Grid, options: Reading): Promise<Table> {
  const rulesFor = rulesFrom(options);
  const all = await grid.read(options.columns, (name) => (rulesFor(name).type ?? 'number') !== 'number');
  if (!options.columns) [...givenTypes(options).keys()].forEach(indexNames(all.map(({ name }) => name)));
  const checksFooter = grid.mayHaveFooter && options.footerRows === undefined;
  if (checksFooter) refuseLabelledFooter(all, grid.where);
  const file: Surroundings = {
    ...grid,
    marks: once(() => [...new Set([...(grid.marks ?? []), ...all.flatMap(({ texts }) => markShown(texts))])]),
    usesNA: once(() => all.some(({ texts }) => texts.includes('NA') && !hasCodeNA(texts))),
    note: (note) => options.onNote?.(note),
  };
  const typed = new Map<string, Column | undefined>();
  const decide = async (columns: readonly Cells[]): Promise<void> => {
    for (const cells of columns) {
      typed.set(cells.name, typeColumn(new Survey(cells, rulesFor(cells.name), file)));
      if (cells.codes) await checkpoint(options);
    }
  };
  await decide(all);
  const again = [...typed.keys()].filter((name) => !typed.get(name));
  if (again.length > 0) await decide(await grid.read(again, () => true));
  const columns = [...typed.values()] as Column[];
  if (checksFooter) refuseSums(columns, grid.where);
  return new Table(columns);
}
