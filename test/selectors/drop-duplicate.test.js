import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { DropDuplicateFeatures } from '../../src/index.js';
import { holds, named } from '../support/arbitraries.js';

test('it drops exactly the columns that equal an earlier one', () => {
  const column = (...cells) =>
    fc.array(fc.constantFrom(...cells), { minLength: 2, maxLength: 2 }).map((rest) => [cells[0], ...rest]);
  const columns = fc.array(fc.oneof(column(0, -0, 1, null, Infinity), column('0', '1', null), column('1', '0')), {
    minLength: 1,
    maxLength: 30,
    size: 'max',
  });
  return holds(100, columns, async (list) => {
    const spelt = list.map((cells) => JSON.stringify(cells));
    const { support } = await new DropDuplicateFeatures().fit(named(list));
    expect(support).toEqual(spelt.map((cells, j) => spelt.indexOf(cells) === j));
  });
});

test('a copy that is to be kept stands for its group', async () => {
  const { groups } = await new DropDuplicateFeatures({ keep: ['b'] }).fit({ a: [1, 2], b: [1, 2], c: [1, 2] });
  expect(groups).toEqual([{ kept: 'b', dropped: ['a', 'c'] }]);
});
