// Documents the options in the declarations that the compiler has written to dist/modules.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';

// An option's type carries its help and default (see src/options/option.ts). Editors show them once they are a comment.
const OPTION = /^( *)(?:readonly )?\w+: (?:import\("[^"]+"\)\.)?Option<("(?:[^"\\]|\\.)*"), (.+?), /gm;
const commented = (line, indent, help, fallback) =>
  `${indent}/** ${JSON.parse(help)}${fallback === 'undefined' ? '' : ` @default ${fallback}`} */\n${line}`;

for (const path of readdirSync('dist/modules', { recursive: true }).filter((name) => name.endsWith('.d.ts'))) {
  const file = `dist/modules/${path}`;
  writeFileSync(file, readFileSync(file, 'utf8').replace(OPTION, commented));
}
