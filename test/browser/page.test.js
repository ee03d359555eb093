import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { pathToFileURL } from 'node:url';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { writeTable } from '../../dist/node.js';
import { commandOf, selectors } from '../../src/catalog.js';
import { workspace } from '../support/command.js';
import { factorTable } from '../support/tables.js';
import { launch, watchedPage } from './chromium.js';

const browser = await launch();
afterAll(() => browser.close());

/** The ways to the page. Each gives its address. */
const HOSTS = {
  async 'featsift ui'({ start }) {
    const server = start('ui');
    onTestFinished(() => server.kill());
    return String(await once(server.stdout, 'data')).trim();
  },
  async 'a plain server'({ run, read }) {
    await run('ui --save page.html');
    const server = createServer((_, response) =>
      response.setHeader('Content-Type', 'text/html').end(read('page.html')),
    );
    onTestFinished(() => server.close());
    await once(server.listen(0, '127.0.0.1'), 'listening');
    return `http://127.0.0.1:${server.address().port}/`;
  },
  async 'a disk'({ run, path }) {
    await run('ui --save page.html');
    return pathToFileURL(path('page.html')).href;
  },
};

async function openPage(host = 'featsift ui', files = {}) {
  const space = workspace(files);
  const url = await HOSTS[host](space);
  const { page, requests, errors } = await watchedPage(browser);
  onTestFinished(() => page.close());
  await page.goto(url);
  const choose = (name, value) => page.selectOption(`[name=${name}]`, value);
  async function download(name) {
    const [file] = await Promise.all([
      page.waitForEvent('download'),
      page.getByRole('button', { name, exact: true }).click(),
    ]);
    return readFileSync(await file.path(), 'utf8');
  }
  async function select(file, target, selector) {
    await page.setInputFiles('#file', space.path(file));
    await choose('target', target);
    await choose('selector', selector);
    await page.click('#run');
  }
  const selection = async () => JSON.parse(await download('Selection'));
  const heading = () => page.frameLocator('iframe').locator('h1').textContent();
  return { ...space, url, page, requests, errors, choose, select, download, selection, heading };
}

const choiceOf = ({ selected, order, groups }) => ({ selected, order, groups });

const inNode = {};

describe.each([
  ['featsift ui', true],
  ['a plain server', false],
  ['a disk', false],
])('from %s', (host, isolated) => {
  test('every selector chooses as in Node, and nothing is asked of any network', async () => {
    const { page, url, requests, errors, select, choose, selection, json } = await openPage(host);
    expect(await page.evaluate('crossOriginIsolated')).toBe(isolated);
    await select('loans.csv', 'default', 'constant');
    for (const selector of selectors.map(commandOf)) {
      await choose('selector', selector);
      inNode[selector] ??= choiceOf(await json(`select ${selector} loans.csv --target default`));
      expect(choiceOf(await selection()), selector).toEqual(inNode[selector]);
    }
    expect([requests.filter((request) => request !== url), errors]).toEqual([[], []]);
  });
});

test.each(['featsift ui', 'a plain server'])(
  'from %s, on 10,000 × 1,000 the page responds, cancels, and then works on',
  async (host) => {
    const { page, path, errors, select, choose, selection, json } = await openPage(host);
    const X = factorTable(10_000, 1000, 1);
    await writeTable(path('big.parquet'), { ...X, y: X.c0.map((value, i) => Number(value * X.c1[i] > 0)) });
    await select('big.parquet', 'y', 'foci');
    await page.waitForSelector('#progress[value]');
    await page.getByText('More options').click();
    await page.click('#cancel');
    expect(await page.isVisible('#report')).toBe(false);

    await choose('selector', 'correlated');
    await page.click('#run');
    expect(choiceOf(await selection())).toEqual(choiceOf(await json('select correlated big.parquet --target y')));
    expect(errors).toEqual([]);
  },
);

test('the result follows the threshold, and the downloads and the command follow the result', async () => {
  const { page, select, heading, download, selection, json, read } = await openPage();
  await select('loans.csv', 'default', 'correlated');
  expect(await heading()).toContain('Keep 10 of 13');
  await page.locator('[type=range]').first().fill('0.95');
  await expect.poll(heading).toContain('Keep 12 of 13');
  const command = await page.frameLocator('iframe').locator('pre').textContent();
  expect(command).toBe('featsift select correlated loans.csv --target default --threshold 0.95');
  const inNode = await json(`${command.replace('featsift', '')} --out kept.csv --decisions d.csv`);
  expect(await selection()).toEqual(inNode);
  expect([await download('Kept columns as CSV'), await download('Decisions')]).toEqual([
    read('kept.csv'),
    read('d.csv'),
  ]);
  expect(await download('as Parquet')).toMatch(/^PAR1/);
});

test('a dropped file that is ambiguous names the option that settles it', async () => {
  const { page, choose } = await openPage();
  await page.waitForSelector('[name=dateOrder]', { state: 'attached' });
  await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(['day,y\n03/04/2005,1\n05/06/2007,0\n'], 'days.csv'));
    document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
  });
  await expect.poll(() => page.textContent('#error')).toContain('“date order”');
  await choose('dateOrder', 'dmy');
  await expect.poll(() => page.textContent('#file-size')).toBe('2 rows, 2 columns');
  expect(await page.isVisible('#error')).toBe(false);
});

test('a failed fit says why, and offers no download of the one before', async () => {
  const { page, select, heading, choose } = await openPage();
  await select('loans.csv', 'default', 'univariate');
  await heading();
  await choose('target', 'currency');
  await expect.poll(() => page.textContent('#error')).toContain('only one value');
  expect(await page.locator('#downloads button:enabled').count()).toBe(0);
});

test('featsift ui listens on loopback, serves only the page, and says when its port is taken', async () => {
  const { url, run } = await openPage();
  const { hostname, port } = new URL(url);
  expect([hostname, (await fetch(`${url}loans.csv`)).status]).toEqual(['127.0.0.1', 404]);
  expect(await run(`ui --port ${port}`)).toMatchObject({ status: 1, stderr: expect.stringContaining('--port') });
});
