import { writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { external } from './external.mjs';
import { licencesOf } from './licences.mjs';

/**
 * Writes the command as one CommonJS file, the form that Node starts fastest. In that form a module behind `import()`
 * requires its libraries only when it first runs, so the readers and plots stay lazy without being files of their own.
 */
export async function bundleCommand() {
  const { metafile } = await build({
    entryPoints: ['src/cli/main.ts'],
    outfile: 'dist/cli.cjs',
    bundle: true,
    format: 'cjs',
    platform: 'node',
    target: 'es2025',
    external: external,
    // That entry cannot be required.
    alias: { 'linkedom/worker': 'linkedom' },
    define: { 'import.meta.url': '__filename' },
    minifyWhitespace: true,
    lineLimit: 240,
    metafile: true,
  });
  writeFileSync('dist/licenses.txt', licencesOf(metafile));
}
