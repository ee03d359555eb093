import { borrow, compile, type Workspace } from '../compute/kernel.js';
import { checkpoint, type Run } from '../compute/run.js';
import linearKernel, { type Exports } from '../generated/linear.kernel.js';
import { addScaled, dot, weightedMean } from '../math/vectors.js';
import { option } from '../options/option.js';
import { boolean } from '../options/values.js';
import type { Examples } from './examples.js';
import { Design } from './linear/design.js';
import { paddedLength, putPadded } from './linear/layout.js';
import { defineModel } from './model.js';

/** The search ends when the residuals' correlation with the columns, or their size against the target, is below this. */
const TOLERANCE = 1e-12;

/**
 * Conjugate gradients on the least-squares problem (CGLS), from 0, which ends at the solution of least norm in
 * standardized columns. Keeping the gradients orthogonal bounds the steps by the rank, however the columns correlate.
 */
async function leastSquares(
  space: Workspace<Exports>,
  design: Design,
  { features, y, weights }: Examples,
  centred: boolean,
  run: Run,
): Promise<Float64Array> {
  const [n, width] = [y.length, design.terms.length];
  const address = design.load(space, features);
  const units = Float64Array.from(design.terms, ({ power }, j) => (j === 0 ? 0 : 1 / Math.sqrt(power)));
  const weighted = (values: Float64Array): Float64Array =>
    weights ? values.map((v, row) => v * weights[row]) : values;
  const centre = (values: Float64Array): number => {
    const level = centred ? weightedMean(values, weights) : 0;
    for (let row = 0; row < n; row++) values[row] -= level;
    return level;
  };
  const combine = (direction: Float64Array): Float64Array =>
    space.scoped(() => {
      const out = space.allocate(Float64Array, paddedLength(n));
      space.kernel.combine(address, space.put(direction), out);
      return space.view(Float64Array, out, n).slice();
    });
  const project = (values: Float64Array): Float64Array =>
    space.scoped(() => {
      const out = space.zeros(Float64Array, width);
      space.kernel.project(address, putPadded(space, values), out);
      return space.view(Float64Array, out, width).map((value, j) => value * units[j]);
    });

  const [residuals, theta] = [y.slice(), new Float64Array(width)];
  theta[0] = centre(residuals);
  const totalSquares = dot(residuals, weighted(residuals));
  const columnSquares = width * n * (weights ? weightedMean(weights) : 1);
  const earlier: { gradient: Float64Array; norm: number }[] = [];
  let direction = new Float64Array(width);
  while (earlier.length < Math.min(n, width)) {
    await checkpoint(run);
    const pull = weighted(residuals);
    const [gradient, squares] = [project(pull), dot(residuals, pull)];
    for (const old of earlier) addScaled(gradient, -dot(gradient, old.gradient) / old.norm, old.gradient);
    const norm = dot(gradient, gradient);
    if (norm <= TOLERANCE ** 2 * columnSquares * squares || squares <= TOLERANCE ** 2 * totalSquares) break;
    const carried = norm / (earlier.at(-1)?.norm ?? Infinity);
    direction = direction.map((value, j) => gradient[j] * units[j] + carried * value);
    earlier.push({ gradient, norm });
    const change = combine(direction);
    const level = centre(change);
    const length = dot(change, pull) / dot(change, weighted(change));
    addScaled(theta, length, direction)[0] -= length * level;
    addScaled(residuals, -length, change);
  }
  return theta;
}

export const interceptOptions = { fitIntercept: option(boolean(), 'Give the model a constant term.', true) };

/** Ordinary least squares. */
export const LinearRegression = defineModel({
  name: 'LinearRegression',
  command: 'linear',
  summary: 'ordinary least squares',
  predicts: 'number',
  options: interceptOptions,
  async train(examples, { fitIntercept }, run) {
    const design = new Design(examples, fitIntercept);
    const { space, giveBack } = borrow<Exports>(compile(linearKernel));
    const theta = await leastSquares(space, design, examples, fitIntercept, run).finally(giveBack);
    return {
      outputs: (features) => design.combine(features, [theta])[0],
      importances: () => design.importances([theta]),
      details: { terms: design.terms.slice(1).map(({ name }) => name), ...design.unscaled(theta) },
    };
  },
});
