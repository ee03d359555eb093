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

/** Most columns already differ from all others in this many rows, spread over the table. */
const GLANCE = 64;

/** For each feature, the position of the first with the same cells. Only columns with equal hashes are compared. */
export async function findOriginals(frame: Frame, features: readonly string[]): Promise<number[]> {
  frame.checkCells(features.length);
  const hashes = (names: readonly string[], part: (values: Float64Array) => Float64Array): Promise<string[]> =>
    frame.scan('copies', kernel, names, (space) => (name) => {
      const { kind, values } = canonical(frame, name);
      const cells = part(values);
      return `${space.scoped(() => space.kernel.fingerprint(space.put(cells), cells.length))} ${kind}`;
    });
  const glimpse = new Float64Array(GLANCE);
  const glances = await hashes(features, (values) => {
    for (let i = 0; i < GLANCE; i++) glimpse[i] = values[Math.floor((i * values.length) / GLANCE)];
    return glimpse;
  });
  const times = new Map<string, number>();
  for (const key of glances) times.set(key, (times.get(key) ?? 0) + 1);
  const suspects = [...features.keys()].filter((j) => (times.get(glances[j]) as number) > 1);
  const keys = await hashes(
    suspects.map((j) => features[j]),
    (values) => values,
  );

  const originals = [...features.keys()];
  const byHash = new Map<string, number[]>();
  for (const [i, j] of suspects.entries()) {
    const alike = byHash.get(keys[i]) ?? [];
    const cellsOf = (position: number): Float64Array => canonical(frame, features[position]).values;
    originals[j] = alike.find((earlier) => sameCells(cellsOf(earlier), cellsOf(j))) ?? j;
    if (originals[j] === j) byHash.set(keys[i], [...alike, j]);
    else await checkpoint(frame.run);
  }
  return originals;
}
