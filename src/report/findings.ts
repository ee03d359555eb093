import { counted, quote } from '../error.js';
import type { Clustering } from '../selectors/corr-var-clus.js';
import type { Decision, Selection } from '../selectors/selection.js';
import type { ColumnRef } from '../sources/roles.js';
import type { Data } from '../sources/source.js';
import type { Grid } from './grid.js';

export interface Held {
  readonly score: number;
  readonly standardError: number;
  readonly featureCount?: number;
}

/** A selection of any kind: the fields that only some selectors give are optional. */
export type AnySelection = Selection<Record<string, unknown>> &
  Partial<Clustering> & {
    readonly groups?: readonly { readonly kept: string; readonly dropped: readonly string[] }[];
    readonly order?: readonly string[];
    readonly scorePath?: readonly number[];
    readonly evidence?: { scoring: string; selected: Held; everything: Held; guessing: Held };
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

/** The held-out scores of an automatic selection. */
export function evidenceGrid({ evidence }: AnySelection): Grid | undefined {
  if (!evidence) return undefined;
  const row = (name: string, { score, standardError }: Held) => [name, score, standardError];
  return {
    header: ['on held-out rows', evidence.scoring, 'standard error'],
    rows: [
      row('this procedure', evidence.selected),
      row('all columns', evidence.everything),
      row('guessing', evidence.guessing),
    ],
  };
}
