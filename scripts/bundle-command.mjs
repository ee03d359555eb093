import { readFileSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { licencesOf } from './licences.mjs';

/** Every run needs these, and to find and load them as packages would take longer than a small job does. */
const INLINED = ['commander', 'fast-string-truncated-width', 'fastest-levenshtein', 'pure-rand', 'valibot'];

/**
 * Writes the command as one CommonJS file, the form that Node starts fastest. In that form a module behind `import()`
 * requires its libraries only when it first runs, so the readers and plots stay lazy without being files of their own.
 */
export async function bundleCommand() {
  const { dependencies, peerDependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
  const { metafile } = await build({
    entryPoints: ['src/cli/main.ts'],
    outfile: 'dist/cli.cjs',
    bundle: true,
    format: 'cjs',
    platform: 'node',
    target: 'es2023',
    external: Object.keys({ ...dependencies, ...peerDependencies }).filter((name) => !INLINED.includes(name)),
    // That entry cannot be required.
    alias: { 'linkedom/worker': 'linkedom' },
    define: { 'import.meta.url': '__filename' },
    minifyWhitespace: true,
    lineLimit: 240,
    metafile: true,
  });
  writeFileSync('dist/cli.licenses.txt', licencesOf(metafile));
}
