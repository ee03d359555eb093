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

/** For each feature, the position of the first with the same cells. Only columns with equal hashes are compared. */
export function findOriginals(frame: Frame, features: readonly string[]): Promise<number[]> {
  frame.checkCells(features.length);
  const byHash = new Map<string, number[]>();
  let position = 0;
  return frame.scan('copies', kernel, features, (space) => (name) => {
    const { kind, values } = canonical(frame, name);
    const key = `${space.scoped(() => space.kernel.fingerprint(space.put(values), values.length))} ${kind}`;
    const alike = byHash.get(key) ?? [];
    const original = alike.find((earlier) => sameCells(canonical(frame, features[earlier]).values, values));
    if (original === undefined) byHash.set(key, [...alike, position]);
    position++;
    return original ?? position - 1;
  });
}
