import * as v from 'valibot';
import { FeatsiftError } from '../error.js';
import { slotCount } from '../models/woe.js';
import type { SelectionData } from './selection.js';

const FORMAT = 'featsift-selection';
const VERSION = 1;

type Path = (string | number)[];

/**
 * A copy that JSON can hold, with "Infinity", "-Infinity" and "NaN" for those numbers. Their places are added to
 * `paths`, because a column or a level can be called "Infinity" too.
 */
export function spellNonFinite(value: unknown, paths: Path[] = [], path: Path = []): unknown {
  if (typeof value === 'number' && !Number.isFinite(value)) {
    paths.push(path);
    return String(value);
  }
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map((entry, i) => spellNonFinite(entry, paths, [...path, i]));
  return Object.fromEntries(
    Object.entries(value).map(([key, entry]) => [key, spellNonFinite(entry, paths, [...path, key])]),
  );
}

export function save(data: object): object {
  const nonFinite: Path[] = [];
  return { format: FORMAT, version: VERSION, ...(spellNonFinite(data, nonFinite) as object), nonFinite };
}

const damaged = (detail: string): FeatsiftError =>
  new FeatsiftError('INVALID_SELECTION', `The saved selection is damaged: ${detail}. Fit and save it again.`);

function restoreNonFinite(data: object, paths: Path[]): void {
  const child = (parent: unknown, key: string | number): unknown =>
    typeof parent === 'object' && parent !== null && Object.hasOwn(parent, key) ? Reflect.get(parent, key) : undefined;
  for (const path of paths) {
    const [parent, key] = [path.slice(0, -1).reduce(child, data), path[path.length - 1]];
    const spelt = child(parent, key);
    if (spelt !== 'Infinity' && spelt !== '-Infinity' && spelt !== 'NaN')
      throw damaged(`${path.join('.')} is not a number`);
    Reflect.set(parent as object, key, Number(spelt));
  }
}

function checked<Schema extends v.GenericSchema>(schema: Schema, data: unknown): v.InferOutput<Schema> {
  const result = v.safeParse(schema, data, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  throw damaged(`${v.getDotPath(issue)} is ${issue.input === undefined ? 'missing' : 'not as it was written'}`);
}

function woeSchema(): v.GenericSchema {
  const table = v.object({
    feature: v.string(),
    levels: v.optional(v.array(v.union([v.string(), v.number()]))),
    cuts: v.optional(v.array(v.number())),
    weights: v.array(v.number()),
  });
  return v.pipe(
    table,
    v.check((entry) => entry.weights.length === slotCount(entry)),
  );
}

function selectionSchema(): v.GenericSchema {
  const [names, numbers] = [v.array(v.string()), v.array(v.number())];
  const list = (entries: v.ObjectEntries): v.GenericSchema => v.array(v.object(entries));
  return v.object({
    selector: v.string(),
    options: v.object({}),
    target: v.nullable(v.string()),
    rows: v.object({ used: v.number(), leftOut: v.number(), sampledFrom: v.optional(v.number()) }),
    columns: list({
      name: v.string(),
      type: v.picklist(['number', 'time', 'boolean', 'category']),
      spelling: v.optional(v.string()),
    }),
    features: names,
    support: v.array(v.boolean()),
    selected: names,
    dropped: names,
    decisions: list({ feature: v.string(), outcome: v.picklist(['kept', 'dropped', 'passed']), reason: v.string() }),
    notes: names,
    groups: v.optional(list({ kept: v.string(), dropped: names })),
    clusters: v.optional(list({ feature: v.string(), cluster: v.number(), rank: v.number() })),
    linkage: v.optional(list({ left: v.number(), right: v.number(), height: v.number(), size: v.number() })),
    order: v.optional(names),
    scorePath: v.optional(numbers),
    encodings: v.optional(v.array(woeSchema())),
  });
}

/** What `predict` needs of a selection that has coefficients. */
function logitSchema(count: number): v.GenericSchema {
  const input = v.union([woeSchema(), v.strictObject({ feature: v.string(), mean: v.number() })]);
  return v.object({
    classes: v.pipe(v.array(v.union([v.string(), v.number()])), v.length(2)),
    intercept: v.number(),
    coefficients: v.array(v.number()),
    inputs: v.pipe(v.array(input), v.length(count)),
  });
}

/** The four lists that say what stays, as the decisions imply them. */
export function outcomes(
  decisions: SelectionData['decisions'],
): Pick<SelectionData, 'features' | 'support' | 'selected' | 'dropped'> {
  const features = decisions.map(({ feature }) => feature);
  const support = decisions.map(({ outcome }) => outcome !== 'dropped');
  return {
    features,
    support,
    selected: features.filter((_, i) => support[i]),
    dropped: features.filter((_, i) => !support[i]),
  };
}

export function restore(json: unknown): SelectionData {
  if (!v.is(v.object({ format: v.literal(FORMAT) }), json)) {
    const advice = typeof json === 'string' ? ' Pass it through JSON.parse first.' : '';
    throw new FeatsiftError('INVALID_SELECTION', `This is not a saved featsift selection.${advice}`);
  }
  const { version } = checked(v.object({ version: v.pipe(v.number(), v.integer(), v.minValue(1)) }), json);
  if (version > VERSION) {
    const problem = `The selection has format version ${version}, and this featsift reads up to version ${VERSION}.`;
    throw new FeatsiftError('INVALID_SELECTION', `${problem} Upgrade featsift.`);
  }
  const { nonFinite } = checked(v.object({ nonFinite: v.array(v.array(v.union([v.string(), v.number()]))) }), json);
  const data = JSON.parse(JSON.stringify({ ...json, format: undefined, version: undefined, nonFinite: undefined }));
  restoreNonFinite(data, nonFinite);
  checked(selectionSchema(), data);
  if (data.coefficients !== undefined) checked(logitSchema(data.coefficients?.length), data);
  for (const [name, implied] of Object.entries(outcomes(data.decisions))) {
    if (JSON.stringify(implied) !== JSON.stringify(data[name])) throw damaged(`${name} does not agree with decisions`);
  }
  return data;
}
