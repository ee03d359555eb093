// Compiles each kernels/NAME.ts to WebAssembly SIMD and embeds it, typed, in src/generated/NAME.kernel.ts.
// A kernel may import from kernels/lib and from a folder kernels/NAME of its own.
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { GENERATED, writeGenerated } from './generated.mjs';

const FLAGS = [
  ...['-O3', '--noAssert', '--uncheckedBehavior', 'always', '--runtime', 'stub', '--use', 'abort='],
  ...['--enable', 'simd', '--bindings', 'raw', '--outFile', 'kernel.wasm'],
];

async function compile(entry, ...features) {
  const { default: asc } = await import('assemblyscript/asc');
  const files = new Map();
  const { error, stderr } = await asc.main([entry, ...FLAGS, ...features], {
    writeFile: (name, data) => files.set(name, data),
  });
  if (error) throw new Error(`${entry} does not compile:\n${stderr}`);
  const declared = files.get('kernel.d.ts').matchAll(/^ {2}export function (.*)$/gm);
  return { wasm: Buffer.from(files.get('kernel.wasm')), functions: Array.from(declared, ([, signature]) => signature) };
}

const sources = (folder) =>
  readdirSync(folder)
    .filter((name) => name.endsWith('.ts'))
    .map((name) => `${folder}/${name}`);
const read = (paths) => paths.map((path) => readFileSync(path, 'utf8')).join();
const common = [import.meta.filename, ...sources('kernels/lib')];

for (const entry of sources('kernels')) {
  const name = entry.replace(/^kernels\/(.*)\.ts$/, '$1.kernel.ts');
  const parts = entry.replace(/\.ts$/, '');
  const own = [entry, ...(existsSync(parts) ? sources(parts) : [])];
  const hash = createHash('sha1')
    .update(read([...common, ...own]))
    .digest('hex');
  const heading = `// Built from ${entry} (${hash}).`;
  const path = `${GENERATED}/${name}`;
  if (existsSync(path) && readFileSync(path, 'utf8').startsWith(heading)) continue;
  const { wasm, functions } = await compile(entry);
  const fused = read(own).includes('lib/fused') ? [(await compile(entry, '--enable', 'relaxed-simd')).wasm] : [];
  const builds = [...fused, wasm].map((bytes) => `'${bytes.toBase64()}'`);
  writeGenerated(
    name,
    `${heading}
import type { Kernel } from '../compute/kernel.js';
export interface Exports {
  ${functions.join('\n  ')}
}
const kernel: Kernel<Exports> = { builds: [${builds.join(', ')}] };
export default kernel;
`,
  );
}
