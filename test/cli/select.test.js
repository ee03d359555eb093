import { describe, expect, test } from 'vitest';
import { selectors } from '../../src/catalog.js';
import * as featsift from '../../src/index.js';
import { readTable } from '../../src/node/index.js';
import { AWKWARD_NAMES, csvOf, finished, LOANS, workspace } from '../support/command.js';
import { factorTable, fill } from '../support/tables.js';

const asJson = (value) => JSON.parse(JSON.stringify(value));
const loans = await readTable(LOANS);

describe('the command agrees with the library', () => {
  test.each(selectors.map((Selector) => [Selector.definition.command, Selector]))(
    'select %s',
    async (name, Selector) => {
      const printed = await workspace().json(`select ${name} loans.csv --target default`);
      expect(printed).toEqual(asJson(await new Selector().fit(loans, 'default')));
    },
  );

  test.each([
    ['f-classif', featsift.fClassif, {}],
    ['chi2 --n-bins 4', featsift.chi2, { nBins: 4 }],
    ['relief-f --n-neighbors 3 --n-samples -1 --threads 1', featsift.reliefF, { nNeighbors: 3 }],
  ])('score %s', async (words, scorer, options) => {
    const printed = await workspace().json(`score ${words} loans.csv --target default`);
    expect(printed).toEqual(await scorer(loans, 'default', options));
  });

  test('compare', async () => {
    const { json, run } = workspace();
    const line =
      'compare loans.csv --target default --selectors univariate:selection-mode=fdr --estimator logistic --cv 3';
    const chosen = [new featsift.UnivariateFeatureSelector({ selectionMode: 'fdr' })];
    const expected = await featsift.compare(loans, 'default', {
      selectors: chosen,
      estimator: new featsift.LogisticRegression(),
      cv: 3,
    });
    expect((await json(line)).selectors[0].foldScores).toEqual(expected.selectors[0].foldScores);
    expect((await run(line)).stdout).toMatch(/^credit_score +100$.*^guessing +0\.500 .*in 3 folds/ms);
  });

  test('without a named selector, it is AutoSelector, and the evidence is printed', async () => {
    const { stdout } = await workspace().run('select --target default loans.csv');
    expect(stdout).toMatch(/^credit_score +kept/m);
    expect(stdout).toMatch(/^guessing +0\.5/m);
    expect(stdout).toContain('AutoSelector on 600 rows');
  });
});

describe('flags', () => {
  test('a list may repeat, and a backslash keeps a comma in a name', async () => {
    const { json } = workspace({ 't.csv': csvOf({ 'a,b': [1, 2, 3], c: [3, 1, 2], d: [1, 3, 2], e: [2, 1, 3] }) });
    const { dropped } = await json('select constant t.csv --exclude a\\,b,c --exclude e');
    expect(dropped).toEqual(['a,b', 'c', 'e']);
  });

  test('switches turn on and off, and null is a value', async () => {
    const { json } = workspace();
    const foci = await json(
      'select foci loans.csv --target default --no-standardize --min-delta null --max-features 2',
    );
    expect(foci.options).toMatchObject({ standardize: false, minDelta: null, maxFeatures: 2 });
    const stepwise = await json('select stepwise loans.csv --target default --use-cv --c 10');
    expect(stepwise.options).toMatchObject({ useCv: true, C: 10 });
  });

  test.each([
    ['default', 'DecisionTreeClassifier'],
    ['debt_ratio', 'DecisionTreeRegressor'],
  ])('the target %s makes --estimator tree a %s', async (target, name) => {
    const { options } = await workspace().json(
      `select correlated loans.csv --target ${target} --selection-method model_performance --estimator tree:max-depth=2`,
    );
    expect(options.estimator).toMatchObject({ name, options: { maxDepth: 2 } });
  });

  test('a scorer takes its own options', async () => {
    const { decisions } = await workspace().json('select univariate loans.csv --target default --scorer chi2:n-bins=3');
    const { features, scores } = await featsift.chi2(loans, 'default', { nBins: 3 });
    expect(decisions.find(({ feature }) => feature === 'age').score).toBe(scores[features.indexOf('age')]);
  });

  test('--validation reads a second table', async () => {
    const { json, read, path } = workspace();
    const [header, ...rows] = read('loans.csv').trim().split('\n');
    const other = workspace({ 'later.csv': [header, ...rows.slice(0, 200)].join('\n') }).path('later.csv');
    const validation = { X: await readTable(other) };
    const expected = await new featsift.AUCStepwiseLogit().fit(await readTable(path('loans.csv')), 'default', {
      validation,
    });
    expect((await json('select stepwise loans.csv --target default --validation', other)).scorePath).toEqual(
      expected.scorePath,
    );
  });

  test('every option of a selector is in its help', async () => {
    const { stdout, status } = await workspace().run('select correlated --help');
    expect(status).toBe(0);
    for (const flag of ['--selection-method', '--threshold', '--no-shuffle', '--keep', '--delimiter', 'Examples:'])
      expect(stdout).toContain(flag);
  });
});

describe('what is printed', () => {
  test('JSON spells an infinite score as text', async () => {
    const { json } = workspace({ 't.csv': 'x,y\n1,a\n1,a\n2,b\n2,b\n' });
    expect((await json('score f-classif t.csv --target y')).scores).toEqual(['Infinity']);
  });

  test('when nothing is dropped, a note names the flag to change', async () => {
    const { stderr } = await workspace().run('select univariate loans.csv --target default');
    expect(stderr).toContain('Lower --selection-threshold');
  });

  test('2,000 columns take a page or two, and all are there on request', async () => {
    const { run } = workspace({ 'wide.csv': csvOf({ ...factorTable(20, 2000, 1), y: fill(20, (i) => i % 2) }) });
    const { stdout } = await run('select univariate wide.csv --target y');
    expect(stdout.split('\n').length).toBeLessThan(80);
    expect(stdout).toContain('1,940 more columns');
    expect((await run('select univariate wide.csv --target y --all')).stdout.match(/^c\d+ /gm)).toHaveLength(2000);
  });

  test('names cannot steer the terminal', async () => {
    const columns = Object.fromEntries(AWKWARD_NAMES.map((name, j) => [name, fill(6, (i) => (i * j) % 5)]));
    const { run } = workspace({ 't.csv': csvOf(columns) });
    for (const line of ['describe t.csv', 'select constant t.csv', 'select constant t.csv --keep red\u001b[32m']) {
      const { stdout, stderr } = await run(line);
      expect(stdout + stderr).toContain('red\\u001b[31m');
      expect(stdout + stderr).not.toContain('\u001b');
    }
  });

  test('a mistyped flag does not repeat a token', async () => {
    const { stderr } = await workspace().run('describe t --engin=sc://127.0.0.1:1/;token=SECRET');
    expect(stderr).toContain("unknown option '--engin=sc://127.0.0.1:1'");
    expect(stderr).not.toContain('SECRET');
  });

  test('describe gives types, gaps, distinct values and ranges', async () => {
    const { json } = workspace({ 't.csv': 'n,word,day\n-1.5,a,2024-03-01\n,b,2024-01-31\n7,a,\n' });
    expect(await json('describe t.csv')).toEqual({
      rows: 3,
      columns: [
        { name: 'n', type: 'number', gaps: 1, distinct: 2, min: -1.5, max: 7 },
        { name: 'word', type: 'category', gaps: 0, distinct: 2 },
        { name: 'day', type: 'time', gaps: 1, distinct: 2, min: '2024-01-31', max: '2024-03-01' },
      ],
    });
  });

  test('a closed pipe is no error, and the files are still written', async () => {
    const { start, read } = workspace();
    const child = start('select constant loans.csv --save s.json');
    child.stdout.destroy();
    expect(await finished(child)).toMatchObject({ status: 0, stderr: 'Wrote "s.json".\n' });
    expect(JSON.parse(read('s.json')).dropped).toEqual(['currency']);
  });
});

describe('mistakes get one message and a status', () => {
  test.each([
    ['select univariate loans.csv --target defualt', 1, 'Did you mean "default"?'],
    ['select univariate loans.csv --target currency', 1, 'only one value'],
    ['select univariate absent.csv --target y', 1, 'absent.csv'],
    ['apply loans.csv loans.csv', 1, 'The selection comes first'],
    ['select univariate loans.csv --target default --selection-mod fdr', 2, '--selection-mode'],
    ['select univariat loans.csv --target default --selection-mode fdr', 2, 'Did you mean univariate?'],
    ['score fclassif loans.csv --target default', 2, 'f-classif'],
    ['select univariate loans.csv --target default --scorer chi3', 2, 'Did you mean chi2?'],
    ['describe loans.csv --engine oracle', 2, '--engine'],
    // These come before the file is opened.
    ['select univariate absent.csv', 2, '--target'],
    ['select correlated absent.csv --threshold high', 2, '--threshold must be a number from 0 to 1, not "high"'],
    ['score chi2 absent.csv --target y --n-bins 1', 2, '--n-bins must be'],
    ['select univariate absent.csv --target y --validation loans.csv', 2, 'cannot honour --validation'],
    ['select constant absent.csv --threads 0', 2, '--threads must be'],
  ])('%s', async (line, status, message) => {
    const result = await workspace().run(line);
    expect(result).toMatchObject({ status, stdout: '', stderr: expect.stringContaining(message) });
    expect(result.stderr).not.toMatch(/^\s+at |not foreseen/m);
  });
});
