import type { Examples } from '../models/examples.js';
import { custom, type Values } from '../options/values.js';
import { reliefF } from '../scorers/relief-f.js';
import type { Selection } from '../selectors/selection.js';
import type { FitContext } from '../selectors/selector.js';
import { SmartCorrelatedSelection } from '../selectors/smart-correlated.js';
import { UnivariateFeatureSelector } from '../selectors/univariate.js';
import type { Cell } from '../table/column.js';
import type { Table } from '../table/table.js';
import { AutoSelector } from './auto.js';

/** What `compare` needs of anyone's selector. */
export interface Contestant {
  readonly name?: string;
  /** Set `groups` to be handed the groups of the training rows. */
  readonly accepts?: { readonly groups?: boolean };
  fit(X: Table, y: Cell[], context: FitContext): Promise<Choice> | Choice;
}

export type Choice = Pick<Selection, 'selected'> &
  Partial<Pick<Selection, 'decisions'>> & { order?: readonly string[] };

type Contestants = readonly Contestant[] | Readonly<Record<string, Contestant>>;

export const contestantValues = (): Values<Contestants> =>
  custom(
    'a list or a record of selectors, such as [new AutoSelector()]',
    (value) =>
      typeof value === 'object' && Object.values(value ?? [null]).every((one) => typeof one?.fit === 'function'),
  );

/** One that seeks single effects, one redundancy, one interactions, and the automatic search. */
function usual({ weights }: Examples): Contestants {
  return {
    'univariate (fdr)': new UnivariateFeatureSelector({ selectionMode: 'fdr' }),
    correlated: new SmartCorrelatedSelection({ method: 'association' }),
    ...(!weights && { 'reliefF (top 10)': new UnivariateFeatureSelector({ scorer: reliefF, selectionThreshold: 10 }) }),
    auto: new AutoSelector(),
  };
}

/** The selectors by name. Those of a list that share a name are numbered. */
export function contestantsOf(
  given: Contestants | undefined,
  examples: Examples,
): { name: string; selector: Contestant }[] {
  if (!Array.isArray(given))
    return Object.entries(given ?? usual(examples)).map(([name, selector]) => ({ name, selector }));
  const names = given.map((selector) => selector.name ?? 'selector');
  return given.map((selector, i) => {
    const alike = [...names.keys()].filter((j) => names[j] === names[i]);
    return { name: alike.length > 1 ? `${names[i]} ${alike.indexOf(i) + 1}` : names[i], selector };
  });
}
