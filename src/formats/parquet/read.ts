import { Job } from '../../compute/job.js';
import { runOf } from '../../compute/run.js';
import { quote } from '../../error.js';
import script from '../../generated/parquet-piece.task.js';
import type { Column } from '../../table/column.js';
import type { Table } from '../../table/table.js';
import { damaged, type Input, joinBytes } from '../input.js';
import { checkCells, LIMITS, megabytes, tooLarge } from '../limits.js';
import type { Reading } from '../options.js';
import { gapColumn, stack } from '../stack.js';
import { readAsLabels, storedBatch, storedNames, storedTable } from '../stored.js';
import { type Fetched, inWaves } from '../waves.js';
import { typeOf } from './element.js';
import { byteRange, type Footer, movedChunk, readFooter } from './footer.js';
import { type Piece, type Spread, start } from './parquet-piece.task.js';

/** Some columns of some row groups. */
interface Part {
  readonly input: Input;
  readonly footer: Footer;
  readonly names: readonly string[];
  readonly groups: readonly number[];
}

/** In milliseconds. */
const [CELL_COST, PIECE_COST, ITEM_COST] = [3e-5, 0.05, 2];

async function fetchPiece({ input, footer }: Part, name: string, group: number, asLabels: boolean): Promise<Piece> {
  const { schema, chunks } = footer.column(name);
  if (chunks[group].some((chunk) => chunk.total_uncompressed_size > LIMITS.pieceBytes)) {
    const problem = `Column ${quote(name)} takes more than ${megabytes(LIMITS.pieceBytes)} in one row group.`;
    throw tooLarge(`${problem} Write the file with smaller row groups.`);
  }
  const leaves = await Promise.all(chunks[group].map((chunk) => input.read(...byteRange(chunk))));
  const offsetOf = (leaf: number): number => leaves.slice(0, leaf).reduce((sum, bytes) => sum + bytes.length, 0);
  const moved = chunks[group].map((chunk, leaf) => movedChunk(chunk, offsetOf(leaf)));
  return { schema, chunks: moved, bytes: joinBytes(leaves), rows: footer.groupRows[group], asLabels };
}

/** Column after column, so that each can be put together and its pieces let go. */
async function* fetchPieces(part: Part, asLabels: boolean): AsyncGenerator<Fetched<Piece[]>> {
  let [item, cost]: [Piece[], number] = [[], 0];
  for (const name of part.names) {
    for (const group of part.groups) {
      item.push(await fetchPiece(part, name, group, asLabels));
      cost += PIECE_COST + CELL_COST * part.footer.groupRows[group];
      if (cost < ITEM_COST) continue;
      yield { item, cost };
      [item, cost] = [[], 0];
    }
  }
  if (item.length > 0) yield { item, cost };
}

/** A column from its row groups, or undefined if they do not agree on what it spreads into. */
function joinGroups({ footer, groups }: Part, name: string, spreads: readonly Spread[]): Spread {
  const type = typeOf(footer.column(name).schema[0]);
  const shape = spreads.find((spread) => spread?.length) ?? [gapColumn({ name, type }, 0)];
  const agrees = (spread: Spread): boolean =>
    spread?.length === 0 || (spread?.length === shape.length && spread.every(({ type }, j) => type === shape[j].type));
  if (!spreads.every(agrees)) return undefined;
  if (spreads.length === 0) return shape;
  return shape.map((field, j) =>
    stack(spreads.map((spread, g) => spread?.[j] ?? gapColumn(field, footer.groupRows[groups[g]]))),
  );
}

async function decode(part: Part, asLabels: boolean, options: Reading): Promise<Spread[]> {
  const { input, names, groups } = part;
  if (groups.length === 0) return names.map((name) => joinGroups(part, name, []));
  const job = new Job({ start, script }, undefined, runOf(options));
  const columns: Spread[] = [];
  const held: Spread[] = [];
  try {
    for await (const [, spreads] of inWaves(job, fetchPieces(part, asLabels))) {
      for (const spread of spreads) {
        if (held.push(spread) === groups.length) columns.push(joinGroups(part, names[columns.length], held.splice(0)));
      }
      options.onProgress?.({ stage: 'reading', done: columns.length, total: names.length });
    }
  } catch (error) {
    options.signal?.throwIfAborted();
    throw damaged(input, 'Parquet', error);
  }
  return columns;
}

/** The columns that a part's names spread into. */
export async function readPart(part: Part, options: Reading): Promise<Column[]> {
  const { footer, names, groups } = part;
  const leaves = names.flatMap((name) => groups.flatMap((group) => footer.column(name).chunks[group]));
  const cells = leaves.reduce((sum, leaf) => sum + Number(leaf.num_values), 0);
  checkCells(cells, options.maxCells);
  const columns = await decode(part, false, options);
  const again = names.filter((_, j) => !columns[j]);
  for (const name of again) options.onNote?.(readAsLabels(name));
  const labelled = await decode({ ...part, names: again }, true, options);
  return columns.flatMap((spread) => spread ?? (labelled.shift() as Column[]));
}

export async function read(input: Input, options: Reading): Promise<Table> {
  const footer = await readFooter(input);
  const part = { input, footer, names: storedNames(footer.names, options), groups: [...footer.groupRows.keys()] };
  return storedTable(await readPart(part, options), options);
}

export async function* batches(input: Input, options: Reading): AsyncGenerator<Table> {
  const footer = await readFooter(input);
  const names = storedNames(footer.names, options);
  let firstRow = 0;
  for (const [group, rows] of footer.groupRows.entries()) {
    const columns = await readPart({ input, footer, names, groups: [group] }, { ...options, onProgress: undefined });
    yield storedBatch(columns, options, firstRow);
    firstRow += rows;
    options.onProgress?.({ stage: 'reading', done: group + 1, total: footer.groupRows.length });
  }
}

export async function names(input: Input, options: Reading): Promise<string[]> {
  const footer = await readFooter(input);
  const found: string[][] = [];
  for (const name of storedNames(footer.names, options)) {
    // Only its cells show how many columns a list spreads into.
    const isNested = footer.column(name).schema.length > 1 && footer.groupRows.length > 0;
    const columns = isNested ? await readPart({ input, footer, names: [name], groups: [0] }, options) : [{ name }];
    found.push(columns.map((column) => column.name));
  }
  return found.flat();
}
