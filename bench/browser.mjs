import { join } from 'node:path';
import { launch } from '../test/browser/chromium.js';
import { timeCalls } from './timing.mjs';

/**
 * A page in Chromium that holds the library and `columns`. `time` gives the seconds of the fastest
 * `call(library, name, columns, 'y')` there. No request leaves the browser: all are answered from here.
 */
export async function openBrowser(columns) {
  const browser = await launch();
  const page = await browser.newPage();
  await page.route('**', (route) => {
    const [, folder, ...rest] = new URL(route.request().url()).pathname.split('/');
    if (folder === 'dist') return route.fulfill({ path: join(import.meta.dirname, '../dist', ...rest) });
    if (folder !== 'columns') return route.fulfill({ contentType: 'text/html', body: '' });
    return route.fulfill({ body: Buffer.from(columns[rest[0]].buffer) });
  });
  await page.goto('http://localhost/');
  await page.evaluate(async (names) => {
    globalThis.library = await import('/dist/index.js');
    globalThis.columns = {};
    for (const name of names)
      globalThis.columns[name] = new Float64Array(await (await fetch(`/columns/${name}`)).arrayBuffer());
  }, Object.keys(columns));
  return {
    async time(call, name, seconds) {
      const timed = `(${timeCalls})(() => (${call})(library, '${name}', columns, 'y'), ${seconds})`;
      return (await page.evaluate(`${timed}.catch((error) => Promise.reject(String(error)))`)).fastest;
    },
    close: () => browser.close(),
  };
}
