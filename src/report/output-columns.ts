import type { Selection } from '../selectors/selection.js';

/** What a file of the kept columns holds: the selected ones, and in their places the target, weights and groups that are `present`. */
export function outputColumns({ selected, features, columns }: Selection, present: readonly string[]): string[] {
  const [isFeature, isSelected] = [new Set(features), new Set(selected)];
  const carried = new Set(columns.map(({ name }) => name).filter((name) => !isFeature.has(name)));
  const names = [...selected];
  present
    .filter((name) => isSelected.has(name) || carried.has(name))
    .forEach((name, position) => {
      if (carried.has(name)) names.splice(position, 0, name);
    });
  return names;
}
