// The package as users get it: installed in an empty project outside the checkout.
import { execFileSync, spawnSync } from 'node:child_process';
import {
  copyFileSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import * as esbuild from 'esbuild';
import { publint } from 'publint';
import { API } from 'typescript/sync';
import * as vite from 'vite';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';

const root = mkdtempSync(join(tmpdir(), 'featsift-package-'));
afterAll(() => rmSync(root, { recursive: true }));

const node = (cwd, ...args) => execFileSync(process.execPath, args, { cwd, encoding: 'utf8', stdio: 'pipe' });
const npm = (cwd, ...args) => node(cwd, process.env.npm_execpath, ...args);

function project(name, specifier) {
  const folder = join(root, name);
  mkdirSync(folder);
  writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
  for (const file of ['app.js', 'consumer.ts']) copyFileSync(join('test/package', file), join(folder, file));
  copyFileSync('examples/loans.csv', join(folder, 'loans.csv'));
  npm(folder, 'install', specifier);
  return folder;
}

const projects = {};
let tarball;
beforeAll(() => {
  npm('.', 'pack', '--pack-destination', root);
  tarball = join(root, readdirSync(root)[0]);
  projects['npm pack'] = project('packed', tarball);
  projects['a git URL'] = project('cloned', `git+${pathToFileURL(resolve('.'))}`);
});

describe.each(['npm pack', 'a git URL'])('installed from %s', (origin) => {
  test('the command selects', () => {
    const output = npm(
      projects[origin],
      'exec',
      '--no',
      '--',
      'featsift',
      'select',
      'loans.csv',
      '--target',
      'default',
      '--json',
    );
    expect(JSON.parse(output).selected).toContain('debt_ratio');
  });

  test("the README's library example runs", () => {
    const [, example] = readFileSync('README.md', 'utf8').match(/^```js\n(.*?)^```/ms);
    expect(node(projects[origin], '--input-type=module', '--eval', example)).toContain('credit_score');
  });
});

describe('the packed package', () => {
  const inside = (...path) => join(projects['npm pack'], ...path);

  test('an app bundled with esbuild runs', async () => {
    await esbuild.build({
      entryPoints: [inside('app.js')],
      bundle: true,
      format: 'esm',
      outfile: join(root, 'esbuild.mjs'),
    });
    expect(node(root, 'esbuild.mjs')).toBe('kept 60\n');
  });

  test('an app bundled with Vite runs', async () => {
    const output = { entryFileNames: 'vite.mjs' };
    const build = { outDir: join(root, 'vite'), rollupOptions: { input: inside('app.js'), output } };
    await vite.build({ root: inside(), configFile: false, logLevel: 'error', build });
    expect(node(root, 'vite/vite.mjs')).toBe('kept 60\n');
  });

  test.each(['fClassif', 'chi2', 'reliefF', 'mutualInfo'])('%s alone bundles to under 40 kB gzipped', async (name) => {
    const stdin = { contents: `export { ${name} } from 'featsift';`, resolveDir: inside() };
    const { outputFiles } = await esbuild.build({ stdin, bundle: true, minify: true, format: 'esm', write: false });
    expect(gzipSync(outputFiles[0].contents).length).toBeLessThan(40_000);
  });

  test('a plain install is under 60 MB', () => {
    const files = readdirSync(inside('node_modules'), { recursive: true }).map((path) =>
      statSync(inside('node_modules', path)),
    );
    expect(files.reduce((total, file) => total + (file.isFile() ? file.size : 0), 0)).toBeLessThan(60e6);
  });

  test('without DuckDB, the message gives the install command', () => {
    const script =
      "import { duckdb } from 'featsift/sql'; await duckdb('loans.csv').catch((error) => console.log(error.message));";
    expect(node(inside(), '--input-type=module', '--eval', script)).toContain('npm install @duckdb/node-api');
  });

  test('publint has no complaint', async () => {
    const { messages } = await publint({ pkgDir: inside('node_modules/featsift'), pack: false, level: 'warning' });
    expect(messages).toEqual([]);
  });

  const settings = (module, moduleResolution) => {
    const compilerOptions = { module, moduleResolution, target: 'es2022', strict: true, types: [], noEmit: true };
    writeFileSync(inside('tsconfig.json'), JSON.stringify({ compilerOptions, files: ['consumer.ts'] }));
    return inside('tsconfig.json');
  };

  test.each([
    ['node16', 'node16'],
    ['esnext', 'bundler'],
  ])('its types hold with module %s and %s resolution', (module, resolution) => {
    const args = ['node_modules/typescript/bin/tsc', '--project', settings(module, resolution)];
    expect(spawnSync(process.execPath, args, { encoding: 'utf8' })).toMatchObject({ stdout: '', status: 0 });
  });

  test('an editor completes an option with its meaning and default', ({ onTestFinished }) => {
    const file = inside('consumer.ts');
    const position = readFileSync(file, 'utf8').indexOf("selectionMethod: 'variance'");
    const api = new API({ cwd: inside() });
    onTestFinished(() => api.close());
    const [{ languageService, checker }] = api
      .createSnapshot({ openProjects: [settings('node16', 'node16')] })
      .getProjects();
    const { entries } = languageService.getCompletionsAtPosition(file, position, { includeSymbol: true });
    const { symbol } = entries.find(({ name }) => name === 'threshold?');
    expect(symbol.getDocumentationComment(checker)).toContain('correlated when |r| is above this');
    expect(symbol.getJsDocTags(checker)).toMatchObject([{ name: 'default', text: '0.8' }]);
  });
});
