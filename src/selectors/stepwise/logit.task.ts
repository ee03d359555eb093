import type { Workspace } from '../../compute/kernel.js';
import type { Exports } from '../../generated/linear.kernel.js';
import { type Expand, type Expansion, newton } from '../../math/newton.js';
import { type Penalty, penaltyStrength } from '../../math/penalty.js';
import { sum } from '../../math/sum.js';
import { takeNumbers } from '../../models/examples.js';
import { paddedLength, putDesign, putPadded } from '../../models/linear/layout.js';

/** A column, which enters the model as (value − centre) / scale. */
export interface Term {
  readonly values: Float64Array;
  readonly centre: number;
  readonly scale: number;
}

/** The rows to fit on, by default all, and those to take the AUC on. */
export interface Split {
  readonly train?: Int32Array;
  readonly test?: Int32Array | 'train';
}

export interface Problem {
  readonly y: Float64Array;
  readonly weights?: Float64Array;
  readonly splits: readonly Split[];
  readonly penalty: Penalty['kind'];
  readonly C: number;
}

/** The current model: for each split, the intercept and then a parameter for each term. */
export interface Shared extends Problem {
  readonly terms: readonly Term[];
  readonly thetas: readonly Float64Array[];
}

/** A model to try: the current one with a term more, without the term at a position, or as it is. */
export interface Change {
  readonly add?: Term;
  readonly remove?: number;
  readonly tolerance: number;
}

/** The AUC is NaN on a split without test rows of both classes. */
export type Fits = { theta: Float64Array; auc: number }[];

/** Some of the rows inside the kernel, with the current model's columns. */
function loadRows(space: Workspace<Exports>, shared: Shared, rows?: Int32Array) {
  const pick = (values: Float64Array): Float64Array => (rows ? takeNumbers(values, rows) : values);
  const [y, weights] = [pick(shared.y), shared.weights && pick(shared.weights)];
  const count = y.length;
  const put = ({ values, centre, scale }: Term): number => {
    const address = putPadded(space, pick(values));
    space.kernel.standardize(address, count, centre, scale, centre);
    return address;
  };
  const columns = [putPadded(space, new Float64Array(count).fill(1)), ...shared.terms.map(put)];
  return {
    count,
    y: putPadded(space, y),
    classes: space.put(new Int32Array(y)),
    weights: putPadded(space, weights),
    lossAtZero: Math.LN2 * (weights ? sum(weights) : paddedLength(count)),
    design: ({ add }: Partial<Change>, kept: readonly number[]): number =>
      putDesign(space, paddedLength(count), [...kept.map((j) => columns[j]), ...(add ? [put(add)] : [])]),
  };
}

type Loaded = ReturnType<typeof loadRows>;

function expander(space: Workspace<Exports>, { y, weights }: Loaded, design: number): Expand {
  return (theta, known, rows) =>
    space.scoped(() => {
      const d = theta.length;
      const [gradient, hessian] = [space.zeros(Float64Array, d), space.zeros(Float64Array, d * d)];
      space.view(Float64Array, hessian, d * d).set(known.subarray(0, rows * d));
      const loss = space.kernel.logLoss(design, y, weights, space.put(theta), gradient, hessian, rows);
      const read = (address: number, length: number): Float64Array => space.view(Float64Array, address, length).slice();
      return { theta, loss, gradient: read(gradient, d), hessian: read(hessian, d * d) };
    });
}

function aucOf(
  space: Workspace<Exports>,
  { count, classes, weights }: Loaded,
  design: number,
  theta: Float64Array,
): number {
  const [odds, out] = [space.allocate(Float64Array, paddedLength(count)), space.allocate(Float64Array, 3)];
  space.kernel.combine(design, space.put(theta), odds);
  space.kernel.concordance(odds, classes, weights, count, out);
  const [negatives, positives, pairs] = space.view(Float64Array, out, 3);
  return pairs / (negatives * positives);
}

/** Newton's method starts from the current model, whose Hessian already holds all but the new term's row. */
function warmStart(expand: Expand, current: Expansion, kept: readonly number[], d: number): Expansion {
  const [theta, known] = [new Float64Array(d), new Float64Array(d * d)];
  for (const [i, row] of kept.entries()) {
    theta[i] = current.theta[row];
    for (let j = 0; j <= i; j++) known[i * d + j] = current.hessian[row * current.theta.length + kept[j]];
  }
  return expand(theta, known, kept.length);
}

function openSplit(space: Workspace<Exports>, shared: Shared, split: Split, start: Float64Array) {
  const train = loadRows(space, shared, split.train);
  const test = split.test === 'train' ? train : split.test && loadRows(space, shared, split.test);
  const all = [...start.keys()];
  const current = expander(space, train, train.design({}, all))(start, start, 0);
  const strengthOf = ({ scale }: Term): number => penaltyStrength(shared.penalty, shared.C, scale);

  return (change: Change): Fits[number] => {
    const kept = all.filter((j) => j - 1 !== change.remove);
    const terms = [...kept.slice(1).map((j) => shared.terms[j - 1]), ...(change.add ? [change.add] : [])];
    const strengths = Float64Array.from([0, ...terms.map(strengthOf)]);
    const design = train.design(change, kept);
    const expand = expander(space, train, design);
    let from = warmStart(expand, current, kept, strengths.length);
    // Without a term that others leant on, the old coefficients can be far worse than none.
    if (!(from.loss <= train.lossAtZero)) from = expand(new Float64Array(strengths.length), from.hessian, 0);
    const { theta } = newton(expand, from, { kind: shared.penalty, strengths }, change.tolerance);
    const auc = test ? aucOf(space, test, test === train ? design : test.design(change, kept), theta) : Number.NaN;
    return { theta, auc };
  };
}

export function start(shared: Shared, space: Workspace<Exports>): (changes: Change[]) => Fits[] {
  const splits = shared.splits.map((split, i) => openSplit(space, shared, split, shared.thetas[i]));
  return (changes) => changes.map((change) => splits.map((fit) => space.scoped(() => fit(change))));
}
