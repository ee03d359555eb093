import { expect, test, vi } from 'vitest';
import { CorrVarClus, correlation, fClassif } from '../src/index.js';
import { closeTo } from './support/conformance.js';
import * as oracle from './support/oracles.js';
import { factorTable, fill } from './support/tables.js';

test('an engine without relaxed SIMD gives the same results', async () => {
  const validate = vi.spyOn(WebAssembly, 'validate').mockReturnValue(false);
  const [X, y] = [factorTable(1001, 2, 1), fill(1001, (i) => i % 2)];
  const r = Math.abs(oracle.pearson(X.c0, X.c1));
  expect((await correlation(X, 'c1')).scores).toEqual(closeTo([r]));
  expect((await fClassif(X, y)).scores).toEqual(closeTo([oracle.anovaF(X.c0, y), oracle.anovaF(X.c1, y)]));
  expect([(await new CorrVarClus().fit(X, y)).linkage[0].height]).toEqual(closeTo([1 - r]));
  expect(validate).toHaveBeenCalledTimes(2);
});
