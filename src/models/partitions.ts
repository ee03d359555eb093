// Ways to give each row one of k parts. With the rows in their own order, each is scikit-learn's.
import { permutation, type Random, sequence } from '../math/random.js';

/** Runs of `order`, of which the first n mod k are one row longer (`KFold`). */
export function plainParts(order: Int32Array, k: number): Int32Array {
  const parts = new Int32Array(order.length);
  for (let part = 0, i = 0; part < k; part++) {
    const end = i + Math.floor(order.length / k) + Number(part < order.length % k);
    for (; i < end; i++) parts[order[i]] = part;
  }
  return parts;
}

/** The positions in `order`, listed by key, with the keys in the order of their first appearance. */
function byKey(keys: ArrayLike<number>, order: Int32Array): Map<number, number[]> {
  const members = new Map<number, number[]>();
  for (const row of order) {
    const list = members.get(keys[row]);
    if (list) list.push(row);
    else members.set(keys[row], [row]);
  }
  return members;
}

/** Dealing the rows out class after class fixes each part's share of a class, which it takes as a run (`StratifiedKFold`). */
export function stratifiedParts(y: Float64Array, order: Int32Array, k: number): Int32Array {
  const parts = new Int32Array(order.length);
  let dealt = 0;
  for (const rows of byKey(y, order).values()) {
    const shares = Int32Array.from(rows, () => dealt++ % k).sort();
    for (let i = 0; i < rows.length; i++) parts[rows[i]] = shares[i];
  }
  return parts;
}

/**
 * Whole groups, the largest first, each to the part with the fewest rows (`GroupKFold`). When `shuffled`, groups of one
 * size come in a drawn order, and with `strata` each goes first to the part with the least share of its classes.
 */
export function groupParts(
  groups: Int32Array,
  k: number,
  shuffled?: { random: Random; strata?: Float64Array },
): Int32Array {
  const members = byKey(groups, sequence(groups.length));
  const rowsOf = (group: number): number[] => members.get(group) as number[];
  const order = shuffled ? permutation(members.size, shuffled.random) : sequence(members.size).reverse();
  const strata = shuffled?.strata ?? new Float64Array(groups.length);
  const stratumRows = byKey(strata, sequence(groups.length));
  const rarity = strata.map((stratum) => 1 / (stratumRows.get(stratum) as number[]).length);
  const parts = new Int32Array(groups.length);
  const sizes = new Int32Array(k);
  const held = Array.from({ length: k }, () => new Int32Array(Math.max(...stratumRows.keys()) + 1));
  for (const group of Array.from(order).sort((a, b) => rowsOf(b).length - rowsOf(a).length)) {
    const rows = rowsOf(group);
    const crowding = held.map((counts) =>
      rows.reduce((total, row) => total + counts[strata[row]] * rarity[row] ** 2, 0),
    );
    const [part] = [...crowding.keys()].sort((a, b) => crowding[a] - crowding[b] || sizes[a] - sizes[b]);
    sizes[part] += rows.length;
    for (const row of rows) {
      parts[row] = part;
      held[part][strata[row]]++;
    }
  }
  return parts;
}
