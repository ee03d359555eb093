import { type Run, runOf } from '../../compute/run.js';
import { tableOf } from '../../models/new-rows.js';
import { memorySource } from '../../sources/memory/source.js';
import { assignRoles, type ColumnRef, type Roles } from '../../sources/roles.js';
import type { Data, Source } from '../../sources/source.js';
import { fieldOf } from '../../table/column.js';
import { indexNames } from '../../table/names.js';
import { Table } from '../../table/table.js';
import { type Encoded, encode } from '../encoding.js';
import { outcomes } from '../saved.js';
import { type Decision, Selection, type SelectionData } from '../selection.js';
import { type FitContext, recorded, type Selector } from '../selector.js';

/** What a chain of selectors adds to the fields of its last selection. */
export interface Stages {
  /** The fields of each step's selection. */
  readonly stages: readonly SelectionData[];
}

/** The training rows after the last step, and what the steps did. */
export interface Chained {
  readonly selection: Selection & Stages & Partial<Encoded>;
  /** The selected columns, encoded as training rows, and the columns with a role. */
  readonly source: Source;
  readonly roles: Roles;
  readonly run: Run;
}

/** A column's fate is that of the last step that judged it. */
function lastDecisions(features: readonly string[], selections: readonly Selection[]): Decision[] {
  const known = new Map<string, Decision>(
    features.map((feature) => [feature, { feature, outcome: 'passed', reason: 'not examined' }]),
  );
  for (const { selector, decisions } of selections) {
    for (const decision of decisions) {
      if (decision.outcome === 'passed' && known.get(decision.feature)?.outcome === 'kept') continue;
      known.set(decision.feature, { ...decision, reason: `${selector}: ${decision.reason}` });
    }
  }
  return [...known.values()];
}

/** Fits each selector on what the one before it gives. `groups` and `validation` go to the steps that take them. */
export async function fitChain(
  steps: readonly Selector[],
  X: Data,
  y: ColumnRef | null | undefined,
  context: FitContext,
): Promise<Chained> {
  const { source: whole, roles } = assignRoles(X, { target: y, weights: context.weights, groups: context.groups });
  const { target, weights, groups } = roles;
  const run = runOf(context);
  const position = indexNames(whole.fields.map(({ name }) => name));
  const fieldsOf = (names: unknown[]) =>
    [...new Set(names)].filter((name) => typeof name === 'string').map((name) => whole.fields[position(name)]);
  const withRole = fieldsOf([target, weights, groups]);
  const inputs = whole.fields.filter((field) => !withRole.includes(field));
  const features = inputs.map(({ name }) => name);

  const selections: (Selection & Partial<Encoded>)[] = [];
  let [source, remaining, validation] = [whole, features as readonly string[], context.validation];
  for (const step of steps) {
    const given = {
      ...run,
      weights,
      groups: step.accepts?.groups ? groups : undefined,
      validation: step.accepts?.validation ? validation : undefined,
    };
    const part = source.select([...remaining, ...fieldsOf([target, weights, given.groups]).map(({ name }) => name)]);
    const selection: Selection & Partial<Encoded> = await step.fit(part.table ?? part, target, given);
    if (selection.encodings) {
      const encoded = await step.fitTransform(tableOf(part), target, given);
      source = memorySource(
        new Table([...encoded.columns, ...withRole.map(({ name }) => tableOf(whole).column(name))]),
      );
      validation &&= { ...validation, X: encode(tableOf(validation.X), selection.encodings) };
    }
    selections.push(selection);
    remaining = selection.selected;
  }

  const encodings = selections
    .flatMap((selection) => selection.encodings ?? [])
    .filter(({ feature }) => remaining.includes(feature));
  const decisions = lastDecisions(features, selections);
  const data = {
    rows: { used: whole.numRows ?? 0, leftOut: 0 },
    ...selections.at(-1),
    selector: 'Pipeline',
    options: { steps: recorded(steps) },
    target: typeof y === 'string' ? y : null,
    columns: [...inputs, ...fieldsOf([y, context.weights, context.groups])].map(fieldOf),
    ...outcomes(decisions),
    decisions,
    notes: [...new Set(selections.flatMap(({ notes }) => notes))],
    stages: selections.map((selection) => ({ ...selection })),
    encodings: encodings.length > 0 ? encodings : undefined,
  };
  const selection = new Selection(data) as Chained['selection'];
  return { selection, source: source.select([...remaining, ...withRole.map(({ name }) => name)]), roles, run };
}
