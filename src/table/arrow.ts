// Apache Arrow's tables, known by their shape, so that the core does not load Arrow.
import { FeatsiftError, quote } from '../error.js';
import { type Adapter, cellFinder, columnsFromCells } from './adapter.js';
import type { Column } from './column.js';
import { type ColumnValues, categoriesFromValues, columnFromValues } from './from-values.js';
import { listNameOf } from './lists.js';

/** A `Table` of the `apache-arrow` package. */
export interface ArrowTable {
  readonly schema: { readonly fields: readonly { readonly name: string }[] };
  readonly numRows: number;
  getChildAt(index: number): unknown;
  select(names: string[]): unknown;
}

interface Type {
  readonly typeId: number;
  readonly precision?: number;
  readonly scale?: number;
  readonly unit?: number;
  readonly dictionary?: Type;
  readonly children?: readonly { readonly name: string; readonly type: Type }[] | null;
}

interface Chunk {
  readonly type: Type;
  readonly offset: number;
  readonly length: number;
  readonly nullCount: number;
  readonly values: Float64Array | BigInt64Array | BigUint64Array;
  readonly dictionary?: Vector;
  readonly children: readonly Chunk[];
  getValid(index: number): boolean;
  clone(type: Type, offset: number, length: number, nullCount: number, buffers: unknown[]): Chunk;
}

interface Vector extends Iterable<unknown> {
  readonly type: Type;
  readonly length: number;
  readonly data: readonly Chunk[];
}

/** The type numbers of Arrow's format. */
const [DICTIONARY, INT, FLOAT, BOOL, DECIMAL, DATE, TIMESTAMP] = [-1, 2, 3, 6, 7, 8, 10];
const TEXTS = [5, 20, 24];
const LISTS = [12, 16, 21];
const HALF_PRECISION = 0;

export const isArrowTable = (data: object): data is ArrowTable =>
  'getChildAt' in data && typeof data.getChildAt === 'function' && 'schema' in data;

const isPlainNumber = ({ typeId, precision }: Type): boolean =>
  typeId === INT || (typeId === FLOAT && precision !== HALF_PRECISION);
const isSparkVector = ({ children }: Type): boolean =>
  children?.map(({ name }) => name).join() === 'type,size,indices,values';

/** By a timestamp's unit: how many of them make a millisecond, where that is at least one. */
const TICKS = [1n, 1n, 1000n, 1_000_000n];
const [DAY, LATEST] = [86_400_000, 8.64e15];

/**
 * The values of a vector of numbers, booleans or times, or the indices of a dictionary, with NaN for null. A time in
 * units below a millisecond is cut to milliseconds. Doubles are used in place.
 */
function numbers({ type, data, length }: Vector): Float64Array {
  if (data.length === 1 && data[0].nullCount === 0 && data[0].values instanceof Float64Array)
    return data[0].values.subarray(0, length);
  const result = new Float64Array(length);
  const ticks = type.typeId === TIMESTAMP ? TICKS[type.unit as number] : 1n;
  let start = 0;
  for (const chunk of data) {
    const values = chunk.values.subarray(0, chunk.length);
    if (type.typeId === BOOL)
      for (let i = 0, bit = chunk.offset; i < chunk.length; i++, bit++)
        result[start + i] = ((chunk.values[bit >> 3] as number) >> (bit & 7)) & 1;
    else if (values instanceof BigInt64Array || values instanceof BigUint64Array)
      for (let i = 0; i < chunk.length; i++) result[start + i] = Number(ticks > 1n ? values[i] / ticks : values[i]);
    else result.set(values, start);
    if (chunk.nullCount > 0)
      for (let i = 0; i < chunk.length; i++) if (!chunk.getValid(i)) result[start + i] = Number.NaN;
    start += chunk.length;
  }
  return result;
}

/** Milliseconds since 1970. Unit 0 is the day for a date, and the second for a timestamp. */
function times(vector: Vector): Float64Array {
  const { typeId, unit } = vector.type;
  const factor = unit !== 0 ? 1 : typeId === DATE ? DAY : 1000;
  const values = numbers(vector);
  for (let i = 0; i < values.length; i++)
    values[i] = Math.abs(values[i] * factor) <= LATEST ? values[i] * factor : Number.NaN;
  return values;
}

/** A cell as JavaScript's own kind of value. What has no meaning as a feature, such as bytes or a map, becomes text. */
function plain(cell: unknown, type: Type): unknown {
  if (cell === null || cell === undefined) return null;
  if (type.dictionary) return plain(cell, type.dictionary);
  if (type.typeId === DECIMAL) return Number(`${cell}e${-(type.scale ?? 0)}`);
  if (type.typeId === DATE || type.typeId === TIMESTAMP) return new Date(Number(cell));
  const children = type.children ?? [];
  if (LISTS.includes(type.typeId)) return Array.from(cell as Vector, (element) => plain(element, children[0].type));
  if (isSparkVector(type))
    return Object.fromEntries(children.map(({ name, type }) => [name, plain(Reflect.get(cell, name), type)]));
  return typeof cell === 'object' ? String(cell) : cell;
}

const cellsOf = (vector: Vector): ColumnValues => Array.from(vector, (cell) => plain(cell, vector.type));

function columnsOf(name: string, vector: Vector): Column[] {
  const { type, data } = vector;
  if (isPlainNumber(type)) return [{ name, type: 'number', values: numbers(vector) }];
  if (type.typeId === BOOL) return [{ name, type: 'boolean', values: numbers(vector) }];
  if (type.typeId === DATE || type.typeId === TIMESTAMP) return [{ name, type: 'time', values: times(vector) }];
  const dictionary = type.typeId === DICTIONARY ? data[0]?.dictionary : undefined;
  if (dictionary && data.every((chunk) => chunk.dictionary === dictionary)) {
    const entries = columnFromValues(name, cellsOf(dictionary));
    if (entries.type === 'category')
      return [{ ...entries, codes: Int32Array.from(numbers(vector), (i) => entries.codes[i] ?? -1) }];
  }
  // A column without values would otherwise count as numbers.
  if (TEXTS.includes((type.dictionary ?? type).typeId)) return [categoriesFromValues(name, cellsOf(vector))];
  return columnsFromCells(name, cellsOf(vector));
}

/** One element of each list of `list`, as a vector of the elements' own type. */
function elementVector(name: string, list: Vector, cells: ColumnValues): Vector {
  const [element] = (isSparkVector(list.type) ? list.data[0].children[3] : list.data[0]).children;
  if (!isPlainNumber(element.type)) {
    throw new FeatsiftError(
      'INVALID_DATA',
      `${quote(name)} is not in a list of numbers. Pass \`Table.from(data)\` instead.`,
    );
  }
  const values = Reflect.construct(element.values.constructor, [cells.length]);
  const valid = new Uint8Array(Math.ceil(cells.length / 64) * 8);
  for (let i = 0; i < cells.length; i++) {
    if (cells[i] === null || Number.isNaN(cells[i])) continue;
    values[i] = cells[i];
    valid[i >> 3] |= 1 << (i & 7);
  }
  const UNCOUNTED = -1;
  return Reflect.construct(list.constructor, [
    [element.clone(element.type, 0, cells.length, UNCOUNTED, [undefined, values, valid])],
  ]);
}

export function arrowAdapter(table: ArrowTable): Adapter<ArrowTable> {
  const names = table.schema.fields.map(({ name }) => name);
  const vectors = new Map(names.map((name, j) => [name, table.getChildAt(j) as Vector]));
  return {
    numRows: table.numRows,
    columns: () => names.flatMap((name, j) => columnsOf(name, table.getChildAt(j) as Vector)),
    select(wanted) {
      if (wanted.every((name) => vectors.has(name))) return table.select([...wanted]) as ArrowTable;
      const find = cellFinder(names, (name) => cellsOf(vectors.get(name) as Vector));
      const element = (name: string, cells: ColumnValues): Vector =>
        elementVector(name, vectors.get(listNameOf(name) as string) as Vector, cells);
      const columns = Object.fromEntries(wanted.map((name) => [name, vectors.get(name) ?? element(name, find(name))]));
      return Reflect.construct(table.constructor, [columns]).select(wanted);
    },
  };
}
