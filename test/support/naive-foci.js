import { mean, sum } from '../../src/math/sum.js';
import { isText } from './awkward.js';

function squaredDistanceOn(column, standardize) {
  if (isText(column)) return (i, j) => (column[i] === column[j] ? 0 : 2);
  const origin = column.find((cell) => cell !== null && Math.abs(cell) > 1e11) ?? 0;
  const present = column.filter((cell) => cell !== null).map((cell) => cell - origin);
  const centre = new Set(present).size > 1 ? mean(present) : (present[0] ?? 0);
  const variance = (standardize && mean(present.map((value) => (value - centre) ** 2))) || 1;
  const filled = column.map((cell) => (cell === null ? centre : cell - origin));
  return (i, j) => (filled[i] - filled[j]) ** 2 / variance + ((column[i] === null) === (column[j] === null) ? 0 : 2);
}

/** For each row, all rows that are nearest to it. */
function nearestRows(columns, standardize) {
  const [parts, rows] = [columns.map((column) => squaredDistanceOn(column, standardize)), [...columns[0].keys()]];
  return rows.map((i) => {
    const distances = rows.map((j) =>
      i === j ? Infinity : Math.sqrt(parts.reduce((total, of) => total + of(i, j), 0)),
    );
    const least = Math.min(...distances);
    return rows.filter((j) => distances[j] <= least * (1 + 1e-9));
  });
}

/** R, L and the mean of min(R(i), R(N(i))) for each row, and for a target of text for each class's indicator. */
export function naiveTerms(y, columns, standardize = true) {
  const nearest = nearestRows(columns, standardize);
  const targets = isText(y) ? [...new Set(y)].map((label) => y.map((other) => Number(other === label))) : [y];
  return targets.flatMap((values) => {
    const R = values.map((value) => values.filter((other) => other <= value).length);
    const L = values.map((value) => values.filter((other) => other >= value).length);
    return nearest.map((rows, i) => ({ R: R[i], L: L[i], least: mean(rows.map((j) => Math.min(R[i], R[j]))) }));
  });
}

export function naiveT(y, columns, standardize) {
  const [terms, n] = [naiveTerms(y, columns, standardize), y.length];
  return sum(terms.map(({ L, least }) => n * least - L * L)) / sum(terms.map(({ L }) => L * (n - L)));
}
