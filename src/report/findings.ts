import { counted, figure, quote } from '../error.js';
import type { AutoDetails } from '../evaluation/auto.js';
import type { Evidence } from '../evaluation/evidence.js';
import type { HeldOut } from '../evaluation/held-out.js';
import type { Clustering } from '../selectors/corr-var-clus.js';
import type { EliminationDetails } from '../selectors/recursive-elimination.js';
import type { Decision, Selection } from '../selectors/selection.js';
import type { ColumnRef } from '../sources/roles.js';
import type { Data } from '../sources/source.js';
import type { Grid } from './grid.js';

/** A selection of any kind: the fields that only some selectors give are optional. */
export type AnySelection = Selection<Record<string, unknown>> &
  Partial<Clustering & AutoDetails & EliminationDetails> & {
    readonly groups?: readonly { readonly kept: string; readonly dropped: readonly string[] }[];
    readonly scorePath?: readonly number[];
  };

/** What a selection was fitted on, as far as it is at hand. */
export interface Fitted {
  readonly data?: Data;
  readonly weights?: ColumnRef;
}

export const OUTCOMES = ['kept', 'passed', 'dropped'] as const;

/** The result in one sentence. */
export function conclusion({ selected, features }: Selection): string {
  const all = counted(features.length, 'column');
  if (selected.length === features.length) return `Keep ${features.length === 1 ? 'the' : 'all'} ${all}`;
  return `Keep ${selected.length === 0 ? 'none' : selected.length.toLocaleString('en')} of ${all}`;
}

/** What the result rests on. */
export const basis = ({ selector, rows, target }: Selection): string =>
  `${selector} on ${counted(rows.used, 'row')}${target === null ? '' : `, with the target ${quote(target)}`}`;

/** Kept columns first, then passed and dropped ones, each from the best down where the selector ranks them. */
export function byMerit({ decisions, order = [], clusters }: AnySelection): Decision[] {
  const steps = new Map(order.map((feature, step) => [feature, step]));
  const place = (decision: AnySelection['decisions'][number]): number =>
    steps.get(decision.feature) ??
    order.length + Number((clusters ? undefined : decision.rank) ?? decisions.length + 1);
  return OUTCOMES.flatMap((outcome) =>
    decisions.filter((decision) => decision.outcome === outcome).sort((a, b) => place(a) - place(b)),
  );
}

const FOLDS = {
  plain: '',
  stratified: ', stratified by class',
  groups: ', by group',
  time: ', forward in time',
  given: '',
};

/** How held-out scores came about. */
export const heldOutBasis = ({ estimator, folds }: Pick<Evidence, 'estimator' | 'folds'>): string =>
  `Judged by ${estimator} in ${counted(folds.count, 'fold')}${FOLDS[folds.kind]}, on rows that had no part in the choice.`;

/** The held-out scores of an automatic selection, and what to make of them. */
export function evidenceOf({ evidence }: AnySelection): { grid: Grid; caption: string[] } | undefined {
  if (!evidence) return undefined;
  const { scoring, selected, everything, guessing, beatsGuessing, pValue } = evidence;
  const row = (name: string, held: HeldOut) => [name, held.score, held.standardError, held.featureCount];
  const rows = [row('this procedure', selected), row('all columns', everything), row('guessing', guessing)];
  const verdict = `It ${beatsGuessing ? 'beats' : 'does not beat'} guessing (permutation test, p = ${figure(pValue)}).`;
  return {
    grid: { header: ['held out', scoring, 'standard error', 'columns'], rows },
    caption: [heldOutBasis(evidence), verdict],
  };
}
