import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { licencesOf } from './licences.mjs';

async function bundled(path, format) {
  const { outputFiles, metafile } = await build({
    entryPoints: [`src/page/${path}`],
    bundle: true,
    minify: true,
    format,
    target: 'es2025',
    write: false,
    metafile: true,
    // The worker draws no PNG, and nothing else in it asks where its module is.
    logOverride: { 'empty-import-meta': 'silent' },
  });
  return { code: outputFiles[0].text, metafile };
}

/** Text as JSON, such that no sequence in it can end the script element around it. */
const dataElement = (id, text) =>
  `<script type="application/json" id="${id}">${JSON.stringify(text).replaceAll('<', '\\u003c')}</script>`;

/** Writes dist/page/index.html: the whole page as one file, which works from any server and from a disk. */
export async function bundlePage() {
  const [style, main, worker] = await Promise.all([
    bundled('style.css'),
    bundled('main.ts', 'esm'),
    bundled('worker.ts', 'iife'),
  ]);
  const scripts = [
    dataElement('licenses', licencesOf(worker.metafile)),
    dataElement('worker', worker.code),
    `<script type="module">${main.code}</script>`,
  ];
  const page = readFileSync('src/page/index.html', 'utf8')
    .replace('<!-- style -->', () => `<style>${style.code}</style>`)
    .replace('<!-- scripts -->', () => scripts.join('\n'));
  mkdirSync('dist/page', { recursive: true });
  writeFileSync('dist/page/index.html', page);
}
