import { type Moments, pearson } from '../../../math/moments.js';
import type { Frame } from '../frame.js';
import { meanProducts } from './gram.js';
import type { Vectors } from './gram.task.js';
import { exactPearson } from './pearson-pairs.js';
import { scalingOf } from './scaling.js';
import { sharedMeans } from './shared-rows.js';

/** A pair is computed afresh if less than this share of a column's variance is on the rows that it shares. */
const FAINT = 1e-3;

/** Turns the mean products of columns with gaps into correlations on each pair's shared rows, and lists the unsure. */
async function correctForGaps(
  frame: Frame,
  all: Vectors,
  moments: Moments[],
  matrix: Float64Array,
  minOverlap: number,
): Promise<[number, number][]> {
  const { weight } = frame.size;
  const p = moments.length;
  // All complete columns have the same mask, so one of them stands for the rest.
  const complete = moments.findIndex(({ count }) => !frame.hasGaps(count));
  const masked = moments.flatMap(({ count }, j) => (j === complete || frame.hasGaps(count) ? j : []));
  const maskOf = new Int32Array(p).fill(masked.indexOf(complete));
  for (let m = 0; m < masked.length; m++) maskOf[masked[m]] = m;
  const masks = masked.map((j) => all.columns[j]);
  const means = await sharedMeans(frame, all, masks);
  const unsure: [number, number][] = [];
  for (let i = 0; i < p; i++) {
    for (let j = i + 1; j < p; j++) {
      const share = means.ofOnes(i, maskOf[j]);
      const x = means.ofValues(i, maskOf[j]);
      const y = means.ofValues(j, maskOf[i]);
      const xx = means.ofSquares(i, maskOf[j]) - (x * x) / share;
      const yy = means.ofSquares(j, maskOf[i]) - (y * y) / share;
      const counts = share * weight > minOverlap - 1e-4 && moments[i].squares > 0 && moments[j].squares > 0;
      if (counts && Math.min(xx, yy) < FAINT) unsure.push([i, j]);
      matrix[i * p + j] = counts ? pearson({ count: share, xx, yy, xy: matrix[i * p + j] - (x * y) / share }) : 0;
    }
  }
  return unsure;
}

function standardized(frame: Frame, features: readonly string[], moments: Moments[]): Vectors {
  const scalings = new Float64Array(4 * features.length);
  for (const [j, own] of moments.entries())
    scalings.set(scalingOf({ ...own, squares: own.squares / frame.size.weight }), 4 * j);
  return { columns: features.map((name) => frame.numbers(name)), scalings };
}

/** The upper triangle of Pearson's r where each gap counts as its column's mean. */
export const filledCorrelations = (
  frame: Frame,
  features: readonly string[],
  moments: Moments[],
): Promise<Float64Array> => meanProducts(frame, standardized(frame, features, moments));

/** Pearson's r of every pair, from one product of standardized columns, corrected where there are gaps. */
export async function correlationMatrix(
  frame: Frame,
  features: readonly string[],
  moments: Moments[],
  minOverlap: number,
): Promise<Float64Array> {
  const p = features.length;
  frame.checkCells(p);
  const { weight } = frame.size;
  const all = standardized(frame, features, moments);
  const matrix = weight < minOverlap ? new Float64Array(p * p) : await meanProducts(frame, all);
  if (moments.some(({ count }) => frame.hasGaps(count))) {
    const unsure = await correctForGaps(frame, all, moments, matrix, minOverlap);
    for (const { left, right, r } of await exactPearson(frame, (j) => all.columns[j], unsure, minOverlap))
      matrix[left * p + right] = r;
  }
  for (let i = 0; i < p; i++) {
    matrix[i * p + i] = 1;
    for (let j = i + 1; j < p; j++) {
      const r = matrix[i * p + j];
      matrix[j * p + i] = matrix[i * p + j] = Math.abs(r) > 1 - 1e-13 ? Math.sign(r) : r;
    }
  }
  return matrix;
}
