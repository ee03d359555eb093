import { expect, test } from 'vitest';
import { DropConstantFeatures } from '../../src/index.js';

const table = {
  flat: ['a', 'a', 'a', 'a', 'a'],
  empty: [null, null, null, null, null],
  mostly: [0, 0, 0, -0, 1],
  gappy: [1, 1, null, null, null],
  varied: [1, 2, 3, 4, 4],
};

test.each([
  [{}, ['flat', 'empty']],
  [{ tol: 0.8 }, ['flat', 'empty', 'mostly']],
  [{ tol: 0.6 }, ['flat', 'empty', 'mostly', 'gappy']],
  [{ missingValues: 'ignore' }, ['flat', 'empty', 'gappy']],
])('with %o it drops %o', async (options, dropped) => {
  expect((await new DropConstantFeatures(options).fit(table)).dropped).toEqual(dropped);
});
