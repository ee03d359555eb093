import { fileURLToPath, pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { afterAll, expect, test } from 'vitest';
import { CorrVarClus } from '../../dist/index.js';
import { report } from '../../dist/report.js';
import { AWKWARD_NAMES, csvOf, workspace } from '../support/command.js';
import { factorTable, fill } from '../support/tables.js';
import { launch, watchedPage } from './chromium.js';

const browser = await launch();
afterAll(() => browser.close());

async function openReport(line, files) {
  const { json, path } = workspace(files);
  const selection = await json(`${line} --report report.html`);
  const watched = await watchedPage(browser);
  await watched.page.goto(pathToFileURL(path('report.html')).href);
  const column = (n) => watched.page.locator(`#decisions tr:visible td:nth-child(${n})`).allTextContents();
  return { ...watched, selection, column };
}

test('decisions sort by number and by name, and can be searched', async () => {
  const { page, column, selection, requests, errors } = await openReport(
    'select univariate loans.csv --target default',
  );
  const tested = selection.decisions.filter(({ score }) => score !== undefined);
  await page.getByRole('button', { name: /^score/ }).click();
  await page.getByRole('button', { name: /^score/ }).click();
  expect(await column(1)).toEqual([
    ...tested.sort((a, b) => b.score - a.score).map(({ feature }) => feature),
    'loan_id',
  ]);
  await page.getByRole('button', { name: /^feature/ }).click();
  expect(await column(1)).toEqual(selection.features.toSorted());
  await page.getByRole('searchbox').fill('IDENTIFIER');
  expect(await column(1)).toEqual(['loan_id']);

  await page.emulateMedia({ media: 'print' });
  expect(await column(1)).toHaveLength(selection.features.length);
  expect([requests, errors]).toEqual([[], []]);
});

test.each(['univariate', 'correlated', 'clusters', 'foci'])(
  'no name runs, and no label is cut off, with %s',
  async (selector) => {
    const names = [...AWKWARD_NAMES, 'WIDE_'.repeat(30), '長'.repeat(60)];
    const columns = Object.values(factorTable(80, names.length, 2)).map((values, j) => [names[j], values]);
    const table = csvOf(Object.fromEntries([...columns, ['y', columns.at(-2)[1].map((value) => Number(value > 0))]]));
    const { page, errors } = await openReport(`select ${selector} t.csv --target y`, { 't.csv': table });
    const outside = await page.$$eval('figure text', (labels) =>
      labels.flatMap((label) => {
        const [inner, outer] = [label, label.closest('figure > svg')].map((node) => node.getBoundingClientRect());
        return inner.left < outer.left || inner.right > outer.right || inner.bottom > outer.bottom
          ? label.textContent
          : [];
      }),
    );
    expect([outside, errors, await page.evaluate('window.ran')]).toEqual([[], [], undefined]);
  },
);

test('featsift/report bundles for a browser, and writes there what it writes in Node', async () => {
  const data = { ...factorTable(100, 12, 4), y: fill(100, (i) => i % 2) };
  const contents = `
    import { CorrVarClus } from './index.js';
    import { report } from './report/index.js';
    window.run = async (data) => report(await new CorrVarClus().fit(data, 'y'), { data });`;
  const resolveDir = fileURLToPath(new URL('../../src', import.meta.url));
  const { outputFiles } = await build({ stdin: { contents, resolveDir }, bundle: true, format: 'esm', write: false });
  // On a coarser screen, the plotting library moves its lines by half a pixel.
  const page = await browser.newPage({ deviceScaleFactor: 2 });
  await page.addScriptTag({ content: outputFiles[0].text, type: 'module' });
  await page.waitForFunction('window.run');
  expect(await page.evaluate((table) => window.run(table), data)).toBe(
    await report(await new CorrVarClus().fit(data, 'y'), { data }),
  );
});
