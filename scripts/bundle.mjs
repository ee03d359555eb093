// Bundles the entries that Node loads directly into a few files, which start much faster than one file a module.
import { rmSync } from 'node:fs';
import { build } from 'esbuild';
import { bundleCommand } from './bundle-command.mjs';
import { bundlePage } from './bundle-page.mjs';
import { external } from './external.mjs';

const entries = {
  index: 'src/index.ts',
  node: 'src/node/index.ts',
  sql: 'src/sql/index.ts',
  report: 'src/report/index.ts',
};

rmSync('dist', { recursive: true, force: true });
await Promise.all([
  build({
    entryPoints: entries,
    outdir: 'dist',
    chunkNames: 'chunks/[name]-[hash]',
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    external,
    minifyWhitespace: true,
    lineLimit: 240,
    target: 'es2025',
  }),
  bundleCommand(),
  bundlePage(),
]);
