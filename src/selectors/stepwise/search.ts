import { best, exceeds } from '../../math/ties.js';
import type { Candidate } from './candidates.js';
import type { Fitted, Logits } from './logits.js';

/** One model that the search tried. */
export interface Step {
  /** From 1. */
  readonly round: number;
  readonly action: 'add' | 'remove';
  readonly feature: string;
  /** The AUC with that change, and its difference from the AUC before. A candidate that is too correlated is not fitted. */
  readonly auc?: number;
  readonly change?: number;
  /** A removal is `forced` when the starting set breaks a constraint. */
  readonly outcome: 'taken' | 'forced' | 'not taken' | 'too correlated' | 'mixed signs';
}

export interface Rules {
  readonly selectionMethod: 'stepwise' | 'forward' | 'backward';
  readonly minIncrease: number;
  readonly maxDecrease: number;
  readonly maxPredictors: number;
  readonly enforceCoefSign: boolean;
  readonly maxIter: number;
  /** Predictors that are never removed. */
  readonly fixed: ReadonlySet<Candidate>;
  clashes(candidate: Candidate): Promise<Candidate[]>;
}

const withSign = ({ predictors, thetas }: Fitted, sign: number): Candidate[] =>
  predictors.filter((_, j) => Math.sign(thetas[0][j + 1]) === sign);

const hasMixedSigns = (model: Fitted): boolean => withSign(model, 1).length > 0 && withSign(model, -1).length > 0;

/** The predictors of which one must go before the model meets the constraints: none if it does. */
export async function offenders(model: Fitted, rules: Rules): Promise<readonly Candidate[]> {
  const { predictors } = model;
  const found: Candidate[] = [];
  for (const predictor of predictors) {
    if ((await rules.clashes(predictor)).some((other) => predictors.includes(other))) found.push(predictor);
  }
  if (rules.enforceCoefSign && hasMixedSigns(model)) {
    const sides = [withSign(model, 1), withSign(model, -1)];
    // The side with more fixed predictors prevails, and else the larger one.
    const standing = sides.map(
      (side) => side.filter((one) => rules.fixed.has(one)).length * predictors.length + side.length,
    );
    found.push(...sides.filter((_, i) => standing[i] <= standing[1 - i]).flat());
  }
  const isStuck = found.every((one) => rules.fixed.has(one));
  return isStuck && predictors.length > rules.maxPredictors ? predictors : found;
}

/** Adds and removes predictors by AUC, from `start`, until a round changes nothing. */
export async function search(
  logits: Logits,
  candidates: readonly Candidate[],
  start: readonly Candidate[],
  rules: Rules,
): Promise<{ model: Fitted; steps: Step[]; finished: boolean }> {
  const { selectionMethod, minIncrease, maxDecrease, maxPredictors, enforceCoefSign, maxIter, fixed } = rules;
  const steps: Step[] = [];
  let model = await logits.fit(start);
  let round = 1;

  /** Logs the trials, and moves to the best allowed one if it changes the AUC by at least `least`. */
  function choose(action: Step['action'], tried: readonly Candidate[], trials: Fitted[], least: number): boolean {
    const forced = least === -Infinity;
    const allowed = trials.filter((trial) => forced || !(enforceCoefSign && hasMixedSigns(trial)));
    const top: Fitted | undefined = allowed[best(allowed.map(({ auc }) => auc))];
    const taken = top && !exceeds(model.auc + least, top.auc) ? top : undefined;
    for (const [i, trial] of trials.entries()) {
      const otherwise = allowed.includes(trial) ? 'not taken' : 'mixed signs';
      const outcome = trial !== taken ? otherwise : forced ? 'forced' : 'taken';
      steps.push({
        round,
        action,
        feature: tried[i].input.feature,
        auc: trial.auc,
        change: trial.auc - model.auc,
        outcome,
      });
    }
    model = taken ?? model;
    return taken !== undefined;
  }

  async function add(): Promise<boolean> {
    if (selectionMethod === 'backward' || model.predictors.length >= maxPredictors) return false;
    const outside = candidates.filter((candidate) => !model.predictors.includes(candidate));
    const barred = new Set<Candidate>();
    for (const predictor of model.predictors) for (const other of await rules.clashes(predictor)) barred.add(other);
    for (const { input } of outside.filter((candidate) => barred.has(candidate))) {
      steps.push({ round, action: 'add', feature: input.feature, outcome: 'too correlated' });
    }
    const tried = outside.filter((candidate) => !barred.has(candidate));
    return choose('add', tried, await logits.adding(model, tried), minIncrease);
  }

  /** Of equally useless predictors the last column goes, so that a tie keeps the one that comes first. */
  async function remove(among: readonly Candidate[], limit: number): Promise<boolean> {
    const tried = candidates.filter((candidate) => among.includes(candidate) && !fixed.has(candidate)).reverse();
    return choose('remove', tried, await logits.removing(model, tried), -limit);
  }

  while (await remove(await offenders(model, rules), Infinity)) round++;
  for (const last = round + maxIter; round < last; round++) {
    const added = await add();
    const mayRemove = selectionMethod !== 'forward' && model.predictors.length > 1;
    const removed = mayRemove && (await remove(model.predictors, maxDecrease));
    if (!added && !removed) return { model, steps, finished: true };
  }
  return { model, steps, finished: false };
}
