// The tables that workloads run on. They are the same in every run.
import { appendFileSync, writeFileSync } from 'node:fs';
import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';

const generator = xoroshiro128plus(1);
generator.jump();
const uniform = () => uniformFloat64(generator);
const normal = () => Math.sqrt(-2 * Math.log(1 - uniform())) * Math.cos(2 * Math.PI * uniform());

function fill(rows, value) {
  const column = new Float64Array(rows);
  for (let i = 0; i < rows; i++) column[i] = value(i);
  return column;
}

const list = (count, make) => Array.from({ length: count }, make);

/** Each column is one of the hidden factors, with either sign, plus its own amount of noise. */
function factors(rows, columns, count = Math.ceil(columns / 4), mostNoise = 1.5) {
  const X = new Array(columns);
  const owner = list(columns, () => Math.floor(uniform() * count));
  for (let f = 0; f < count; f++) {
    const factor = fill(rows, normal);
    for (let j = owner.indexOf(f); j >= 0; j = owner.indexOf(f, j + 1)) {
      const [sign, noise] = [uniform() < 0.5 ? -1 : 1, 0.1 + uniform() * (mostNoise - 0.1)];
      X[j] = fill(rows, (i) => sign * factor[i] + noise * normal());
    }
  }
  return X;
}

const changed = (change) => (rows, columns) => {
  const X = factors(rows, columns);
  X.forEach((column, j) => {
    for (let i = 0; i < rows; i++) column[i] = change(column[i], j);
  });
  return X;
};

export const SHAPES = {
  factors,
  friedman: (rows, columns) => list(columns, () => fill(rows, uniform)),
  gaps: changed((value) => (uniform() < 0.1 ? Number.NaN : value)),
  'half-missing': changed((value) => (uniform() < 0.5 ? Number.NaN : value)),
  ties: changed((value, j) => (j % 2 ? Math.round(value) : Number(value > 0.5))),
  'heavy-tails': changed((value) => Math.sinh(4 * value)),
  'all-correlated': (rows, columns) => factors(rows, columns, 1, 0.3),
  independent: (rows, columns) => list(columns, () => fill(rows, normal)),
  sorted: (rows, columns) => factors(rows, columns).map((column) => column.sort()),
};

function signal(X, shape) {
  const rows = X[0].length;
  if (shape !== 'friedman') {
    const drivers = X.slice(0, 8);
    return fill(rows, (i) => drivers.reduce((sum, x, j) => sum + Math.asinh(x[i] || 0) / (1 + j / 4), normal()));
  }
  const [a, b, c, d, e] = X;
  return fill(
    rows,
    (i) => 10 * Math.sin(Math.PI * a[i] * b[i]) + 20 * (c[i] - 0.5) ** 2 + 10 * d[i] + 5 * e[i] + normal(),
  );
}

/** `target` is 'number', or how many equally large classes there are. Gives `X` as a list of columns. */
export function makeTable({ rows, columns, shape = 'factors', target = 2 }) {
  const X = SHAPES[shape](rows, columns);
  const y = signal(X, shape);
  if (target === 'number') return { X, y };
  const order = Int32Array.from(y.keys()).sort((i, j) => y[i] - y[j]);
  order.forEach((row, rank) => {
    y[row] = Math.floor((rank * target) / rows);
  });
  return { X, y };
}

export const asRecord = (X) => Object.fromEntries(X.map((column, j) => [`x${j}`, column]));

/** The file holds the doubles of each column, then those of y. */
export function saveTable(path, { X, y }) {
  writeFileSync(path, '');
  for (const column of [...X, y]) appendFileSync(path, column);
}
