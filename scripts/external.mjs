import { readFileSync } from 'node:fs';

/** Every run needs these, and to find and load them as packages would take longer than a small job does. */
const INLINED = ['commander', 'fast-string-truncated-width', 'fastest-levenshtein', 'pure-rand', 'valibot'];

const { dependencies, peerDependencies } = JSON.parse(readFileSync('package.json', 'utf8'));

/** The packages that Node's bundles load rather than hold. */
export const external = Object.keys({ ...dependencies, ...peerDependencies }).filter((name) => !INLINED.includes(name));
