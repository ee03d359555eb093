import { spawn } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { describe, expect, test } from 'vitest';
import { finished, workspace } from './support/command.js';

const pages = ['README.md', ...readdirSync('docs', { recursive: true }).map((name) => join('docs', name))].filter(
  (path) => path.endsWith('.md'),
);

/** A command's words, of which some may be in quotes. */
const words = (line) =>
  Array.from(line.matchAll(/'([^']*)'|"([^"]*)"|\S+/g), ([all, single, double]) => single ?? double ?? all);

describe.each(pages)('%s', (page) => {
  const text = readFileSync(page, 'utf8');
  // Samples that need a server are marked "js server" or "sh server".
  const blocks = Array.from(text.matchAll(/^```(js|sh)\n(.*?)^```/gms), ([, language, code]) => ({ language, code }));

  test('its links lead to files', () => {
    const links = Array.from(text.matchAll(/\]\((?!https?:|#)([^)#]+)/g), ([, path]) => path);
    expect(links.filter((path) => !existsSync(join(dirname(page), path)))).toEqual([]);
  });

  test.runIf(blocks.length > 0)('its samples and commands run', async () => {
    const { path, run } = workspace();
    mkdirSync(path('node_modules'));
    symlinkSync(resolve('.'), path('node_modules/featsift'), 'junction');
    const succeeds = async (sample, process) =>
      expect({ sample, ...(await process) }).toMatchObject({ sample, status: 0 });
    for (const { language, code } of blocks) {
      if (language === 'js') {
        writeFileSync(path('sample.mjs'), code);
        await succeeds(code, finished(spawn(process.execPath, ['sample.mjs'], { cwd: path('.') })));
      } else {
        const commands = code.replaceAll('\\\n', ' ').matchAll(/^(?:npx )?featsift (.*?)(?: +#.*)?$/gm);
        for (const [line, rest] of commands) await succeeds(line, run('', ...words(rest)));
      }
    }
  });
});
