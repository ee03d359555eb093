import { parseHTML } from 'linkedom';
import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import * as featsift from '../../src/index.js';
import { readTable } from '../../src/node/index.js';
import { decisionsCsv, report } from '../../src/report/index.js';
import { AWKWARD_NAMES, LOANS } from '../support/command.js';
import { fill } from '../support/tables.js';

const { DecisionTreeClassifier, SmartCorrelatedSelection, UnivariateFeatureSelector } = featsift;
const loans = await readTable(LOANS);
const opened = async (selection, options) => parseHTML(await report(selection, options)).document;
const texts = (document, selector) => [...document.querySelectorAll(selector)].map((node) => node.textContent);

const awkward = await new UnivariateFeatureSelector({
  scorer: () => ({ features: AWKWARD_NAMES, scores: AWKWARD_NAMES.map((_, i) => (i === 0 ? -Infinity : -i)) }),
}).fit(Object.fromEntries(AWKWARD_NAMES.map((name) => [name, fill(4, (i) => i)])), [0, 0, 1, 1]);

describe('a report', () => {
  test('opens with the conclusion, and has every decision and the type of every column', async () => {
    const selection = await new UnivariateFeatureSelector({ selectionThreshold: 3 }).fit(loans, 'default');
    const document = await opened(selection, { file: 'loans.csv' });
    expect(texts(document, 'h1')).toEqual(['Keep 3 of 13 columns in loans.csv']);
    expect(texts(document, '#decisions td:nth-child(3)').sort()).toEqual(
      selection.decisions.map(({ reason }) => reason).sort(),
    );
    expect(texts(document, '.reading td').slice(0, 3)).toEqual(['category', '4', 'loan_id, purpose, region, currency']);
  });

  test('holds no cell of the data, and refers to nothing outside itself', async () => {
    const html = await report(await new SmartCorrelatedSelection().fit(loans, 'default'), { data: loans });
    expect(html).not.toMatch(/L1001|58100|education/);
    expect(html).not.toMatch(/\b(src|href)=|url\(|@import/);
  });

  test('shows names as text', async () => {
    const document = await opened(awkward, { file: AWKWARD_NAMES[1], readingNotes: AWKWARD_NAMES });
    expect(document.querySelectorAll('script, img')).toHaveLength(1);
    const spelt = AWKWARD_NAMES.map((name) => name.replace('\n', '\\u000a').replace('\u001b', '\\u001b'));
    expect(texts(document, '#decisions td:first-child').sort()).toEqual(spelt.sort());
  });

  test('gives the command for the options that differ from their defaults', async () => {
    const estimator = new DecisionTreeClassifier({ maxDepth: 2 });
    const options = { selectionMethod: 'model_performance', estimator, shuffle: false, keep: ['age', 'amount'] };
    const document = await opened(await new SmartCorrelatedSelection(options).fit(loans, 'default'), {
      file: "Ann's.csv",
    });
    expect(texts(document, 'pre')).toEqual([
      "featsift select correlated 'Ann'\\''s.csv' --target default --selection-method model_performance " +
        '--estimator decision-tree-classifier:max-depth=2 --no-shuffle --keep age,amount',
    ]);
  });

  test("gives no command for a user's own scorer", async () => {
    expect(texts(await opened(awkward), 'pre')).toEqual([]);
  });
});

test('no text in the decisions file starts a formula, and numbers stay numbers', async () => {
  const csv = await decisionsCsv(awkward);
  const { data } = Papa.parse(csv, { header: true, skipEmptyLines: true });
  expect(data.map(({ feature }) => feature)).toEqual(AWKWARD_NAMES.map((name) => name.replace(/^[=@-]/, "'$&")));
  expect(data.slice(0, 3).map(({ score }) => score)).toEqual(["'-Infinity", '-1', '-2']);
  expect(csv[0]).toBe('\ufeff');
});
