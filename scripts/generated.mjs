import { mkdirSync, writeFileSync } from 'node:fs';

export const GENERATED = 'src/generated';

/** Writes one module of `src/generated`, the folder that only the build fills. */
export function writeGenerated(name, code) {
  mkdirSync(GENERATED, { recursive: true });
  writeFileSync(`${GENERATED}/${name}`, code);
}
