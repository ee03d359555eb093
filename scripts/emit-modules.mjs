// Emits dist/modules: one file a module, which bundlers can shake, and the declarations.
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';

execFileSync(process.execPath, [createRequire(import.meta.url).resolve('typescript/bin/tsc')], { stdio: 'inherit' });

// An option's type carries its help and default (see src/options/option.ts). Editors show them once they are a comment.
const OPTION = /^( *)(?:readonly )?\w+: (?:import\("[^"]+"\)\.)?Option<("(?:[^"\\]|\\.)*"), (.+?), /gm;
const commented = (line, indent, help, fallback) =>
  `${indent}/** ${JSON.parse(help)}${fallback === 'undefined' ? '' : ` @default ${fallback}`} */\n${line}`;

for (const path of readdirSync('dist/modules', { recursive: true }).filter((name) => name.endsWith('.d.ts'))) {
  const file = `dist/modules/${path}`;
  writeFileSync(file, readFileSync(file, 'utf8').replace(OPTION, commented));
}
