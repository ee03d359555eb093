// Bundles the worker's main loop and each NAME.task.ts into a string in src/generated, since loading a script by URL
// does not survive a user's bundler.
import { readdirSync } from 'node:fs';
import { basename } from 'node:path';
import { build } from 'esbuild';
import { writeGenerated } from './generated.mjs';

const tasks = readdirSync('src', { recursive: true }).filter(
  (path) => path.endsWith('.task.ts') && !path.startsWith('generated'),
);

async function embed(path, format) {
  const { outputFiles } = await build({
    entryPoints: [`src/${path}`],
    bundle: true,
    minify: true,
    write: false,
    format,
  });
  writeGenerated(
    basename(path),
    `const script: string = ${JSON.stringify(outputFiles[0].text)};\nexport default script;\n`,
  );
}

await Promise.all([embed('compute/worker.ts', 'iife'), ...tasks.map((path) => embed(path, 'esm'))]);
