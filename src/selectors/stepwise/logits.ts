import { mapPieces } from '../../compute/job.js';
import type { Run } from '../../compute/run.js';
import linearKernel from '../../generated/linear.kernel.js';
import logitScript from '../../generated/logit.task.js';
import { pearson } from '../../math/moments.js';
import { summarizeFolds } from '../../models/cross-validation.js';
import type { Examples } from '../../models/examples.js';
import { assignRoles } from '../../sources/roles.js';
import { Table } from '../../table/table.js';
import type { Candidate } from './candidates.js';
import { type Change, type Problem, type Shared, start } from './logit.task.js';

/** A fitted set of predictors. `thetas` has one fit for each split, of which the first is on all training rows. */
export interface Fitted {
  readonly predictors: readonly Candidate[];
  readonly thetas: readonly Float64Array[];
  readonly auc: number;
}

/** Newton's method stops at a step of this size in log odds, and the error that is left is far smaller. */
const TRIAL_TOLERANCE = 1e-6;
const FINAL_TOLERANCE = 1e-11;

const bytes = ({ y, terms, splits }: Shared): number => 8 * y.length * (terms.length + 8) * (splits.length + 1);
const fitting = { kernel: linearKernel, script: logitScript, start, bytes };

/** Fits the models that are one predictor away from a fitted one. */
export class Logits {
  readonly #problem: Problem;
  readonly #run: Run;

  constructor(problem: Problem, run: Run) {
    this.#problem = problem;
    this.#run = run;
  }

  /** Fits a set from nothing. */
  async fit(predictors: readonly Candidate[]): Promise<Fitted> {
    const thetas = this.#problem.splits.map(() => new Float64Array(predictors.length + 1));
    const [model] = await this.#try({ predictors, thetas }, [{ tolerance: FINAL_TOLERANCE }]);
    return model;
  }

  adding(model: Fitted, candidates: readonly Candidate[]): Promise<Fitted[]> {
    const changes = candidates.map((add) => ({ add, tolerance: TRIAL_TOLERANCE }));
    return this.#try(model, changes, `adding predictor ${model.predictors.length + 1}`);
  }

  removing(model: Fitted, predictors: readonly Candidate[]): Promise<Fitted[]> {
    const changes = predictors.map((one) => ({ remove: model.predictors.indexOf(one), tolerance: TRIAL_TOLERANCE }));
    return this.#try(model, changes, `removing one of ${model.predictors.length}`);
  }

  async #try(
    { predictors, thetas }: Omit<Fitted, 'auc'>,
    changes: readonly (Change & { add?: Candidate })[],
    stage?: string,
  ): Promise<Fitted[]> {
    const { y, splits } = this.#problem;
    const cost = changes.length * splits.length * (0.02 + y.length * (15 + 2 * predictors.length) * 1e-6);
    const batch = { stage, cost, count: changes.length, item: (i: number) => changes[i] };
    const results = await mapPieces(fitting, { ...this.#problem, terms: predictors, thetas }, this.#run, batch);
    return results.map((fits, i) => {
      const { add, remove } = changes[i];
      const aucs = fits.map(({ auc }) => auc);
      return {
        predictors: add ? [...predictors, add] : predictors.filter((_, j) => j !== remove),
        thetas: fits.map(({ theta }) => theta),
        auc: summarizeFolds(aucs, 'roc_auc').score,
      };
    });
  }
}

/** Gives the function from a candidate to the others whose |r| with it, on the training rows, is above `limit`. */
export function clashFinder(
  candidates: readonly Candidate[],
  { y, weights }: Examples,
  limit: number,
  run: Run,
): (candidate: Candidate) => Promise<Candidate[]> {
  if (limit >= 1) return async () => [];
  const table = new Table(
    candidates.map(({ input, values }) => ({
      name: input.feature,
      type: 'number',
      values: values.subarray(0, y.length),
    })),
    y.length,
  );
  const { source, roles } = assignRoles(table, { weights });
  const summaries = source.summarize(roles, { ...run, onProgress: undefined });
  const known = new Map<Candidate, Candidate[]>();
  return async (candidate) => {
    if (!known.has(candidate)) {
      const sums = await summaries.comoments(table.names, candidate.input.feature);
      const clashes = candidates.filter((other, j) => other !== candidate && Math.abs(pearson(sums[j])) > limit);
      known.set(candidate, clashes);
    }
    return known.get(candidate) as Candidate[];
  };
}
