// Bundles the entries that Node loads directly into a few files, which start much faster than one file a module.
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { bundlePage } from './bundle-page.mjs';
import { licencesOf } from './licences.mjs';

const entries = {
  index: 'src/index.ts',
  node: 'src/node/index.ts',
  sql: 'src/sql/index.ts',
  report: 'src/report/index.ts',
};
const chunked = { outdir: 'dist', bundle: true, splitting: true, format: 'esm', target: 'es2023' };

/** Every run of the command needs these, and finding and loading them as packages would be a third of a short run. */
const INLINED = ['commander', 'fast-string-truncated-width', 'fastest-levenshtein', 'pure-rand', 'valibot'];

async function bundleCommand() {
  const { dependencies, peerDependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
  const { metafile } = await build({
    ...chunked,
    entryPoints: { cli: 'src/cli/main.ts' },
    chunkNames: 'cli/[name]-[hash]',
    platform: 'node',
    external: Object.keys({ ...dependencies, ...peerDependencies }).filter((name) => !INLINED.includes(name)),
    // Commander is CommonJS, and requires only Node's own modules.
    banner: { js: 'const require = process.getBuiltinModule;' },
    metafile: true,
  });
  writeFileSync('dist/cli/LICENSES.txt', licencesOf(metafile));
}

rmSync('dist', { recursive: true, force: true });
await Promise.all([
  build({
    ...chunked,
    entryPoints: Object.fromEntries(Object.entries(entries).filter(([, path]) => existsSync(path))),
    chunkNames: 'chunks/[name]-[hash]',
    packages: 'external',
  }),
  bundleCommand(),
  bundlePage(),
]);
