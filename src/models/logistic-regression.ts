import { borrow, compile } from '../compute/kernel.js';
import { checkpoint } from '../compute/run.js';
import linearKernel, { type Exports } from '../generated/linear.kernel.js';
import { penaltyStrength } from '../math/penalty.js';
import { quasiNewton } from '../math/quasi-newton.js';
import { sum } from '../math/sum.js';
import { option } from '../options/option.js';
import { choice, integer, nullable, positive } from '../options/values.js';
import { Design } from './linear/design.js';
import { logLoss } from './linear/log-loss.js';
import { interceptOptions } from './linear-regression.js';
import { balancedWeights, classTotals } from './metrics.js';
import { defineModel } from './model.js';

/** Probabilities, row after row, from each class's scores. */
function softmax(scores: readonly Float64Array[]): Float64Array {
  const k = scores.length;
  const outputs = new Float64Array(scores[0].length * k);
  for (let row = 0; row < scores[0].length; row++) {
    let top = -Infinity;
    let total = 0;
    for (let c = 0; c < k; c++) top = Math.max(top, scores[c][row]);
    for (let c = 0; c < k; c++) {
      outputs[row * k + c] = Math.exp(scores[c][row] - top);
      total += outputs[row * k + c];
    }
    for (let c = 0; c < k; c++) outputs[row * k + c] /= total;
  }
  return outputs;
}

/** Minimizes C times the log loss plus a penalty on the raw coefficients. With more than two classes it is multinomial. */
export const LogisticRegression = defineModel({
  name: 'LogisticRegression',
  command: 'logistic',
  summary: 'penalized logistic regression, multinomial for more than two classes',
  predicts: 'classes',
  options: {
    penalty: option(nullable(choice('l2', 'l1')), 'The penalty on the coefficients.', 'l2'),
    C: option(positive(), 'The weight of the log loss against the penalty.', 1),
    ...interceptOptions,
    classWeight: option(nullable(choice('balanced')), 'With balanced, each class weighs the same in all.', null),
    tol: option(positive(), 'Stop when no standardized parameter has a steeper slope than this.', 1e-7),
    maxIter: option(integer(1), 'The most steps of the solver.', 1000),
  },

  async train(given, { penalty, C, fitIntercept, classWeight, tol, maxIter }, run) {
    const examples = classWeight ? { ...given, weights: balancedWeights(given) } : given;
    const totals = classTotals(examples);
    const [total, k] = [sum(totals), totals.length];
    const sets = k === 2 ? 1 : k;
    const design = new Design(examples, fitIntercept);
    const { terms } = design;
    function forEachSet(values: number[]): Float64Array {
      const repeated = new Float64Array(sets * values.length);
      for (let c = 0; c < sets; c++) repeated.set(values, c * values.length);
      return repeated;
    }
    const kind = penalty ?? 'l2';
    const strengths = forEachSet(terms.map(({ scale }, j) => (penalty && j > 0 ? penaltyStrength(kind, C, scale) : 0)));
    const diagonal = forEachSet(terms.map(({ power }) => (power * total * (k - 1)) / k ** 2));

    const { space, giveBack } = borrow<Exports>(compile(linearKernel));
    let [solution, iterations] = [strengths, 0];
    try {
      const { lossAt, better } = logLoss(space, design, examples, sets, strengths);
      for (const { theta, slope } of quasiNewton(lossAt, { kind, strengths }, { diagonal, better })) {
        solution = theta;
        if (slope <= tol * Math.sqrt(total) || ++iterations === maxIter) break;
        await checkpoint(run);
      }
    } finally {
      giveBack();
    }

    const thetas = Array.from({ length: sets }, (_, c) => solution.slice(c * terms.length, (c + 1) * terms.length));
    const raw = thetas.map((theta) => design.unscaled(theta));
    return {
      outputs(features) {
        const scores = design.combine(features, thetas);
        return softmax(k === 2 ? [new Float64Array(features.numRows), ...scores] : scores);
      },
      importances: () => design.importances(thetas),
      details: {
        terms: terms.slice(1).map(({ name }) => name),
        coefficients: raw.map(({ coefficients }) => coefficients),
        intercepts: raw.map(({ intercept }) => intercept),
        converged: iterations < maxIter,
      },
    };
  },
});
