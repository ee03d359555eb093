import { DOMParser } from 'linkedom';
import { describe, expect, test } from 'vitest';
import * as featsift from '../../src/index.js';
import { plot, toPng } from '../../src/report/index.js';
import { AWKWARD_NAMES } from '../support/command.js';
import { factorTable, fill, publicTable } from '../support/tables.js';

const { CorrVarClus, FOCISelector, Selection, SmartCorrelatedSelection, UnivariateFeatureSelector } = featsift;
const selectors = Object.values(featsift).filter((value) => value.definition?.kind === 'selector');

const parsed = (svg) => new DOMParser().parseFromString(svg, 'image/svg+xml').documentElement;
const all = (svg, selector) => [...parsed(svg).querySelectorAll(selector)];
const texts = (svg, selector = 'text') => all(svg, selector).map((node) => node.textContent);
const BOLD = 'g[font-weight=bold] > text';
const number = (node, name) => Number(node.getAttribute(name));

function withTarget(rows, columns) {
  const X = factorTable(rows, columns, 3);
  return { ...X, y: X.c0.map((value, i) => Number(value + X.c1[i] > 0)) };
}

test.each(selectors.map((Selector) => [Selector.name, Selector]))(
  '%s has a plot, which survives saving, and names stay text in it',
  async (_, Selector) => {
    const { y, ...X } = withTarget(120, AWKWARD_NAMES.length);
    const table = Object.fromEntries(Object.values(X).map((column, j) => [AWKWARD_NAMES[j], column]));
    const selection = await new Selector().fit(table, y);
    const svg = await plot(selection);
    expect(await plot(Selection.fromJSON(JSON.parse(JSON.stringify(selection))))).toBe(svg);
    expect(svg).not.toMatch(/<script|<img|NaN|undefined/);
    // The renderer refuses what is not well-formed XML.
    const png = Buffer.from(await toPng(svg));
    expect(png.readUInt32BE(16)).toBe(2 * number(parsed(svg), 'width'));
  },
);

describe('ranked scores', () => {
  test('bars are in order and to scale, and the cut-off lies between the kept and the dropped', async () => {
    const scorer = () => ({ features: ['a', 'b', 'c'], scores: [1, 4, 2] });
    const table = { a: [1, 2], b: [1, 2], c: [1, 2], y: [0, 1] };
    const svg = await plot(await new UnivariateFeatureSelector({ scorer, selectionThreshold: 2 }).fit(table, 'y'));
    const bars = all(svg, 'g[aria-label=rect] > rect');
    expect(bars.map((bar) => number(bar, 'width') / number(bars[0], 'width'))).toEqual([1, 0.5, 0.25]);
    expect(texts(svg).filter((text) => text in table)).toEqual(['b', 'c', 'a']);
    const cut = number(all(svg, 'g[stroke-dasharray] > line')[0], 'y1');
    expect(bars.map((bar) => number(bar, 'y') < cut)).toEqual([true, true, false]);
  });

  test('an infinite score is marked, and long names still differ', async () => {
    const features = ['first', 'last'].map((end) => `${'a_very_long_name_'.repeat(9)}${end}`);
    const labels = texts(await plot({ features, scores: [Infinity, -2], skipped: [] }));
    expect(labels).toContain('∞');
    expect(labels.filter((label) => /^a_very.{5,20}….{5,20}(first|last)$/.test(label))).toHaveLength(2);
  });

  test('no scores make an empty plot', async () => {
    expect(await plot({ features: [], scores: [], skipped: [] })).not.toContain('NaN');
  });
});

test('a dendrogram names every leaf, with each cluster together and the chosen in bold', async () => {
  const selection = await new CorrVarClus().fit(withTarget(200, 16), 'y');
  const svg = await plot(selection);
  expect(texts(svg, BOLD).sort()).toEqual([...selection.selected].sort());
  const clusterOf = new Map(selection.clusters.map(({ feature, cluster }) => [feature, cluster]));
  const downward = (node) => Number(node.getAttribute('transform').split(',')[1].slice(0, -1));
  const leaves = all(svg, 'text').filter((node) => clusterOf.has(node.textContent));
  const along = leaves.sort((a, b) => downward(a) - downward(b)).map((node) => clusterOf.get(node.textContent));
  expect(along).toHaveLength(16);
  expect(along.filter((cluster, i) => cluster !== along[i - 1])).toHaveLength(selection.selected.length);
  expect(texts(svg)).toContain('cut at 0.5');
});

test('a heat map shows the recorded pairs, and with the data every correlation of the UCI iris table', async () => {
  const iris = publicTable('iris');
  const selection = await new SmartCorrelatedSelection().fit(iris, Object.keys(iris).at(-1));
  const values = (svg) => [...new Set(texts(svg).filter((text) => /^−?0\.\d\d$/.test(text)))].sort();
  expect(values(await plot(selection))).toEqual(['0.82', '0.87']);
  expect(values(await plot(selection, { data: iris }))).toEqual(['0.82', '0.87', '0.96', '−0.11', '−0.36', '−0.42']);
});

test('a score path lists the steps in order', async () => {
  const selection = await new FOCISelector({ maxFeatures: 3, minDelta: null }).fit(withTarget(200, 8), 'y');
  const steps = texts(await plot(selection)).filter((text) => /^\d\. /.test(text));
  expect(steps).toEqual(selection.order.map((feature, i) => `${i + 1}. ${feature}`));
});

test('a comparison has a band for each curve, and both baselines', async () => {
  const comparison = await featsift.compare(withTarget(150, 8), 'y', {
    selectors: { tests: new UnivariateFeatureSelector() },
  });
  const svg = await plot(comparison);
  expect(all(svg, 'g[aria-label=area] > path')).toHaveLength(1);
  expect(texts(svg)).toEqual(expect.arrayContaining(['tests', 'all columns', 'guessing', 'number of columns']));
});

test.each(
  [UnivariateFeatureSelector, SmartCorrelatedSelection, CorrVarClus].map((Selector) => [Selector.name, Selector]),
)('the plot of %s on 2,000 columns fits a page', async (_, Selector) => {
  const data = { ...factorTable(40, 2000, 5), y: fill(40, (i) => i % 2) };
  const svg = await plot(await new Selector().fit(data, 'y'), { data });
  expect(number(parsed(svg), 'height')).toBeLessThan(1200);
  expect(texts(svg).length).toBeLessThan(130);
  expect(svg.length).toBeLessThan(500_000);
});

test('anything else is refused', async () => {
  await expect(plot({})).rejects.toMatchObject({ code: 'INVALID_SELECTION' });
});
