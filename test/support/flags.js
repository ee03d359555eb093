import { draws, fill } from './tables.js';

export const FLAGS = ['flag0', 'flag1', 'flag2'];

/** Three real 0/1 columns after ten of continuous noise, which impurity importance would rank above them. */
export function flagsAmongNoise(seed, kind, rows = 500) {
  const { uniform, normal } = draws(seed);
  const noise = fill(10, (j) => [`noise${j}`, fill(rows, normal)]);
  const flags = FLAGS.map((name) => [name, fill(rows, () => Number(uniform() < 0.5))]);
  const signal = fill(rows, (row) => flags.reduce((sum, [, flag]) => sum + flag[row], normal()));
  const y = kind === 'classes' ? signal.map((value) => value > 1.5) : signal;
  return { ...Object.fromEntries([...noise, ...flags]), y };
}
