// Draws the README's picture from the sample table. Run it after a build.
import { mkdirSync, writeFileSync } from 'node:fs';
import { CorrVarClus, UnivariateFeatureSelector } from '../dist/index.js';
import { readTable } from '../dist/node.js';
import { plot, toPng } from '../dist/report.js';

const loans = await readTable('examples/loans.csv');
const selectors = [new UnivariateFeatureSelector({ selectionMode: 'fdr' }), new CorrVarClus()];
const plots = await Promise.all(selectors.map(async (selector) => plot(await selector.fit(loans, 'default'))));

const size = (svg, side) => Number(svg.match(`${side}="([\\d.]+)"`)[1]);
const [width, height] = ['width', 'height'].map((side) => Math.max(...plots.map((svg) => size(svg, side))));
const sideBySide = plots.map((svg, i) => `<g transform="translate(${i * width})">${svg}</g>`);
const picture = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${2 * width} ${height}" width="${1.25 * width}" height="${0.625 * height}">
<rect width="100%" height="100%" fill="#fff"/>${sideBySide.join('')}</svg>`;

mkdirSync('docs/images', { recursive: true });
writeFileSync('docs/images/overview.png', await toPng(picture));
