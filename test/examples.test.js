import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';

const output = async (name) => (await promisify(execFile)(process.execPath, [`examples/${name}.mjs`])).stdout;
const lastFigure = (text) => Number(text.trim().split(' ').at(-1));

// In loans.csv, principal is a copy of amount, and interest_rate follows credit_score, which drives the target.
test('a tree keeps one of each correlated group', async () => {
  const text = await output('correlated-by-tree');
  expect(text).toContain('amount stands for principal');
  expect(text).toContain('credit_score stands for interest_rate');
}, 60_000);

test('the scorecard uses what drives the target, and predicts new rows after saving', async () => {
  const text = await output('scorecard');
  expect(
    text
      .match(/^\w+(?=: coefficient \d)/gm)
      .sort()
      .join(),
  ).toMatch(/^(credit_score,debt_ratio|debt_ratio,interest_rate),late_payments,purpose$/);
  expect(lastFigure(text)).toBeGreaterThan(0.7);
}, 60_000);

test("FOCI finds Friedman's five, and a forest on them scores R² above 0.88", async () => {
  const text = await output('foci-into-forest');
  expect(text).toContain('Selected: x0, x1, x2, x3, x4\n');
  expect(lastFigure(text)).toBeGreaterThan(0.88);
}, 60_000);
