import { checkpoint } from '../../compute/run.js';
import kernel from '../../generated/counts.kernel.js';
import { numbersOf } from '../../table/column.js';
import { codeLevels } from '../../table/levels.js';
import type { Frame } from './frame.js';

/** A column in a form that does not depend on how its levels happen to be numbered. */
function canonical(frame: Frame, name: string): { kind: string; values: Float64Array } {
  const column = frame.column(name);
  if (column.type !== 'category') return { kind: column.type, values: numbersOf(column) };
  const { codes, labels } = codeLevels(column);
  return { kind: JSON.stringify(labels), values: new Float64Array(codes) };
}

function sameCells(a: Float64Array, b: Float64Array): boolean {
  for (let i = 0; i < a.length; i++)
    if (a[i] !== b[i] && (Number.isFinite(a[i]) || Number.isFinite(b[i]))) return false;
  return true;
}

/** Most columns already differ from all others in a few runs of rows, spread over the table. */
const [RUNS, RUN] = [6, 4];

/** For each feature, the position of the first with the same cells. Only columns with equal hashes are compared. */
export async function findOriginals(frame: Frame, features: readonly string[]): Promise<number[]> {
  frame.checkCells(features.length);
  const { rows } = frame.size;
  const glanced = Int32Array.from(
    { length: RUNS * RUN },
    (_, i) => (Math.floor(Math.floor(i / RUN) * (rows / RUNS)) + (i % RUN)) % rows,
  );
  const glances = await frame.scan('copies', kernel, features, (space) => {
    const glimpse = space.allocate(Float64Array, glanced.length);
    return (name) => {
      const { values } = canonical(frame, name);
      const { doubles } = space;
      for (let i = 0; i < glanced.length; i++) doubles[(glimpse >>> 3) + i] = values[glanced[i]];
      return space.kernel.fingerprint(glimpse, glanced.length) & 0x3fffffff;
    };
  });
  const times = new Map<number, number>();
  for (const key of glances) times.set(key, (times.get(key) ?? 0) + 1);
  const suspects = [...features.keys()].filter((j) => (times.get(glances[j]) as number) > 1);
  const keys = await frame.scan('copies', kernel, suspects, (space) => (j) => {
    const { kind, values } = canonical(frame, features[j]);
    return `${space.scoped(() => space.kernel.fingerprint(space.put(values), rows))} ${kind}`;
  });

  const originals = [...features.keys()];
  const byHash = new Map<string, number[]>();
  for (const [i, j] of suspects.entries()) {
    const alike = byHash.getOrInsert(keys[i], []);
    const cellsOf = (position: number): Float64Array => canonical(frame, features[position]).values;
    originals[j] = alike.find((earlier) => sameCells(cellsOf(earlier), cellsOf(j))) ?? j;
    if (originals[j] === j) alike.push(j);
    else await checkpoint(frame.run);
  }
  return originals;
}
