import { type Run, runOf, runOptions } from '../compute/run.js';
import { counted, FeatsiftError, quote } from '../error.js';
import { type Given, option } from '../options/option.js';
import { integer } from '../options/values.js';
import { type Field, numbersOf } from '../table/column.js';
import { indexNames } from '../table/names.js';
import { memorySource } from './memory/source.js';
import { assignRoles, type ColumnRef, type Roles, roleOptions } from './roles.js';
import { type Rows, readRows, repeatRows } from './rows.js';
import type { Data, Size, Source, Summaries } from './source.js';
import { examineTarget, identifierLimit, type Target, type TargetFor, type TargetNeed } from './target.js';

/** What a method can take. Whatever it does not declare is refused or set aside before it runs. */
export interface Accepts<Need extends TargetNeed = TargetNeed> {
  /** `number` covers times and booleans. An `identifier` is text in which most rows differ. */
  readonly features: readonly ('number' | 'category' | 'identifier')[];
  readonly target: Need;
  /**
   * `counts`: a weight is a number of rows, so their total matters. `relative`: the total need not be a number of rows.
   * `repeat`: whole numbers, and the method sees the repeated rows instead.
   */
  readonly weights?: 'counts' | 'relative' | 'repeat';
  readonly groups?: boolean;
}

export const contextOptions = { ...runOptions, ...roleOptions };

export const samplingOptions = {
  sample: option(integer(0), 'Work on this many drawn rows. With 0, use all.', 0),
  randomState: option(integer(0, 4294967295), 'The seed of everything that is drawn at random.', 0),
};

export interface Skipped {
  readonly feature: string;
  readonly reason: string;
}

/** A table made ready for one method: roles assigned, target checked, unusable rows and columns set aside. */
export interface Study<Need extends TargetNeed = TargetNeed> {
  /** Every input column that has no role. */
  readonly inputs: readonly Field[];
  /** The examined columns that the method can judge, in input order. */
  readonly features: readonly string[];
  /** The examined columns that it cannot. */
  readonly skipped: readonly Skipped[];
  readonly target: TargetFor<Need>;
  readonly size: Size;
  /** The number of usable rows from which `size.rows` were drawn, if they were. */
  readonly sampledFrom?: number;
  readonly summaries: Summaries;
  /** With `roles`, for handing the same data to another method. */
  readonly source: Source;
  readonly roles: Roles;
  readonly run: Run;
  field(name: string): Field;
  /** The cells of `features`, or of the named ones. An engine refuses when they are too many. */
  rows(features?: readonly string[]): Promise<Rows>;
}

export interface StudyRequest<Need extends TargetNeed> extends Given<typeof contextOptions & typeof samplingOptions> {
  /** The method's name, for messages. */
  readonly method: string;
  readonly accepts: Accepts<Need>;
  /** Narrows the inputs to those that are to be examined. */
  examine?(inputs: readonly string[]): readonly string[];
}

function checkRequest({ method, accepts, weights, groups }: StudyRequest<TargetNeed>, y: unknown): void {
  const refused =
    (weights !== undefined && !accepts.weights && 'weights') || (groups !== undefined && !accepts.groups && 'groups');
  if (refused) throw new FeatsiftError('INVALID_OPTION', `${method} cannot honour \`${refused}\` with these options.`);
  if ((y === undefined || y === null) && accepts.target !== 'none' && accepts.target !== 'optional') {
    throw new FeatsiftError('INVALID_OPTION', `${method} needs a \`target\`: the column to predict.`);
  }
}

function checkSize({ rows, weight, leftOut, badWeights }: Size, { weights }: Roles, accepts: Accepts): void {
  const refuse = (problem: string): never => {
    throw new FeatsiftError(
      'INVALID_DATA',
      weights === undefined ? problem : `The weights ${quote(weights)} ${problem}`,
    );
  };
  if (badWeights > 0) refuse(`are negative or missing in ${counted(badWeights, 'row')}.`);
  if (rows === 0 && leftOut === 0) refuse(weights === undefined ? 'The table has no rows.' : 'leave no rows.');
  if (accepts.weights === 'counts' && rows > 2 && weight <= 2) {
    refuse(
      `add up to only ${weight.toFixed(2)}. A weight counts as that many rows: scale them to add up to the number of rows.`,
    );
  }
}

async function setAside(
  fields: readonly Field[],
  accepts: Accepts,
  summaries: Summaries,
  rows: number,
): Promise<Skipped[]> {
  const takes = new Set(accepts.features);
  const takesNumbers = takes.has('number');
  const text =
    takes.has('category') && !takes.has('identifier') ? fields.filter(({ type }) => type === 'category') : [];
  const limit = identifierLimit(rows);
  const levels =
    text.length > 0
      ? await summaries.distinct(
          text.map(({ name }) => name),
          limit,
        )
      : [];
  const identifiers = new Set(text.filter((_, i) => levels[i] > limit));
  function flaw(field: Field): string | undefined {
    if (field.type !== 'category') return takesNumbers ? undefined : 'not a category';
    if (identifiers.has(field)) return 'an identifier: text that differs in most rows';
    return takes.has('category') ? undefined : 'text, where numbers are needed';
  }
  return fields.filter(flaw).map((field) => ({ feature: field.name, reason: flaw(field) as string }));
}

function fieldFinder({ fields, table }: Source): (name: string) => Field {
  if (table) return (name) => table.column(name);
  const position = indexNames(fields.map(({ name }) => name));
  return (name) => fields[position(name)];
}

export async function openStudy<Need extends TargetNeed>(
  data: Data,
  y: ColumnRef | null | undefined,
  request: StudyRequest<Need>,
): Promise<Study<Need>> {
  const { method, accepts, weights, groups, sample, randomState: seed = 0 } = request;
  const run = runOf(request);
  run.signal?.throwIfAborted();
  checkRequest(request, y);
  let { source, roles } = assignRoles(data, { target: y, weights, groups });
  const field = fieldFinder(source);
  const withRole = [...new Set(Object.values(roles))].flatMap((name) => (name === undefined ? [] : field(name)));
  const inputs = source.fields.filter((input) => !withRole.includes(input));
  const examined = request.examine?.(inputs.map(({ name }) => name)).map(field) ?? inputs;
  if (roles.weights !== undefined && field(roles.weights).type === 'category') {
    throw new FeatsiftError('INVALID_DATA', `The weights ${quote(roles.weights)} are text, not numbers.`);
  }
  if (accepts.target === 'none') roles = { ...roles, target: undefined };

  let summaries = source.summarize(roles, run);
  let size = await summaries.size();
  checkSize(size, roles, accepts);
  const sampledFrom = sample && sample < size.rows ? size.rows : undefined;
  const repeated = accepts.weights === 'repeat' ? roles.weights : undefined;
  let positions: Int32Array | undefined;
  if (sampledFrom || repeated !== undefined) {
    const names = [...examined, ...withRole].map(({ name }) => name);
    const drawn = await summaries.rows(names, sampledFrom ? { count: sample as number, seed } : undefined);
    let { table } = drawn;
    if (repeated === undefined) positions = drawn.positions;
    else
      [table, roles] = [repeatRows(method, table, numbersOf(table.column(repeated))), { ...roles, weights: undefined }];
    source = memorySource(table);
    summaries = source.summarize(roles, run);
    size = { ...(await summaries.size()), leftOut: size.leftOut };
  }

  let target: Target | undefined;
  if (roles.target !== undefined)
    target = await examineTarget(method, accepts.target, field(roles.target), summaries, size.rows);
  const skipped = await setAside(examined, accepts, summaries, size.rows);
  const unusable = new Set(skipped.map(({ feature }) => feature));
  const features = examined.map(({ name }) => name).filter((name) => !unusable.has(name));
  const rows = async (names: readonly string[] = features): Promise<Rows> => {
    const read = await readRows(summaries, names, roles);
    return { ...read, positions: positions ?? read.positions };
  };
  return {
    inputs,
    features,
    skipped,
    target: target as TargetFor<Need>,
    size,
    sampledFrom,
    summaries,
    source,
    roles,
    run,
    field,
    rows,
  };
}
