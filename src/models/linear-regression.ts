import { borrow, compile, type Workspace } from '../compute/kernel.js';
import { checkpoint, type Run } from '../compute/run.js';
import linearKernel, { type Exports } from '../generated/linear.kernel.js';
import { choleskySolver } from '../math/cholesky.js';
import { addScaled, dot, weightedMean } from '../math/vectors.js';
import { option } from '../options/option.js';
import { boolean } from '../options/values.js';
import { Frame } from '../sources/memory/frame.js';
import { filledCorrelations } from '../sources/memory/pairwise/correlation-matrix.js';
import { memorySummaries } from '../sources/memory/summaries.js';
import type { Table } from '../table/table.js';
import type { Examples } from './examples.js';
import { Design } from './linear/design.js';
import { paddedLength, putPadded } from './linear/layout.js';
import { defineModel } from './model.js';

/** The search ends when the residuals' correlation with the columns, or their size against the target, is below this. */
const TOLERANCE = 1e-12;

/** With more numeric columns, their correlations cost more than the steps that they save. */
const MAX_WHITENED = 1000;
/** Keeps the correlations of dependent columns invertible, without leaving the solution of least norm. */
const RIDGE = 1e-5;

/** Multiplies the part of a gradient that belongs to the numeric columns by about the inverse of their correlations. */
async function whitener(features: Table, run: Run): Promise<(gradient: Float64Array) => Float64Array> {
  const names = features.columns.flatMap(({ name, type }) => (type === 'category' ? [] : name));
  const p = names.length;
  if (p < 2 || p > Math.min(MAX_WHITENED, features.numRows)) return (gradient) => gradient;
  const frame = new Frame(features, {}, { ...run, onProgress: undefined });
  const matrix = await filledCorrelations(frame, names, await memorySummaries(features, frame).moments(names));
  for (let i = 0; i < p; i++) {
    matrix[i * p + i] += RIDGE;
    for (let j = 0; j < i; j++) matrix[i * p + j] = matrix[j * p + i];
  }
  const solve = choleskySolver(matrix);
  return (gradient) => {
    const whitened = gradient.slice();
    whitened.set(solve(gradient.subarray(1, p + 1)), 1);
    return whitened;
  };
}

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
  const whiten = centred ? await whitener(features, run) : (gradient: Float64Array) => gradient;
  const earlier: { gradient: Float64Array; whitened: Float64Array; norm: number }[] = [];
  let direction = new Float64Array(width);
  while (earlier.length < Math.min(n, width)) {
    await checkpoint(run);
    const pull = weighted(residuals);
    const [gradient, squares] = [project(pull), dot(residuals, pull)];
    for (const old of earlier) addScaled(gradient, -dot(gradient, old.whitened) / old.norm, old.gradient);
    if (dot(gradient, gradient) <= TOLERANCE ** 2 * columnSquares * squares || squares <= TOLERANCE ** 2 * totalSquares)
      break;
    const whitened = whiten(gradient);
    const norm = dot(gradient, whitened);
    const carried = norm / (earlier.at(-1)?.norm ?? Infinity);
    direction = direction.map((value, j) => whitened[j] * units[j] + carried * value);
    earlier.push({ gradient, whitened, norm });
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
