import { readFileSync } from 'node:fs';
import { seededRandom } from '../../src/math/random.js';

/** A table of test/data as a record of columns. */
export function publicTable(name) {
  const text = readFileSync(new URL(`../data/${name}.csv`, import.meta.url), 'utf8');
  const [names, ...rows] = text
    .trim()
    .split('\n')
    .map((line) => line.split(','));
  const cell = (value) => (Number.isNaN(Number(value)) ? value : Number(value));
  return Object.fromEntries(names.map((column, j) => [column, rows.map((row) => cell(row[j]))]));
}

/** Seeded uniform and standard normal draws. */
export function draws(seed) {
  const uniform = seededRandom(seed);
  const normal = () => Math.sqrt(-2 * Math.log(1 - uniform())) * Math.cos(2 * Math.PI * uniform());
  return { uniform, normal };
}

export const fill = (n, value) => Array.from({ length: n }, (_, i) => value(i));

export const mapColumns = (table, change) =>
  Object.fromEntries(Object.entries(table).map(([name, column]) => [name, change(column, name)]));

/** Columns c0, c1, … that load on a few hidden factors, with either sign and varied noise. */
export function factorTable(rows, columns, seed, gaps = 0) {
  const { uniform, normal } = draws(seed);
  const factors = fill(Math.ceil(columns / 4), () => fill(rows, normal));
  const column = () => {
    const [factor, sign, noise] = [
      factors[Math.floor(uniform() * factors.length)],
      uniform() < 0.5 ? -1 : 1,
      0.1 + uniform(),
    ];
    return factor.map((value) => (uniform() < gaps ? Number.NaN : sign * value + noise * normal()));
  };
  return Object.fromEntries(fill(columns, (j) => [`c${j}`, column()]));
}
