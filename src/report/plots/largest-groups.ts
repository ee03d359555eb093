/** A large group is cut down to no fewer members than this. */
const FAIR_SHARE = 8;

/**
 * As much of the groups as there is `room` to name: the largest first, and of each its first members. Groups of one
 * say little, so they are shown only if everything fits, or if there are no others.
 */
export function largestGroups<Member>(groups: readonly (readonly Member[])[], room: number): Member[][] {
  const bySize = groups.toSorted((a, b) => b.length - a.length);
  const several = bySize.filter((group) => group.length > 1);
  const wanted = several.length === 0 || groups.flat().length <= room ? bySize : several;
  const needed = (share: number): number => wanted.reduce((total, group) => total + Math.min(group.length, share), 0);
  let share = room;
  while (share > FAIR_SHARE && needed(share) > room) share--;
  const shown: Member[][] = [];
  let free = room;
  for (const group of wanted) {
    if (free < Math.min(2, group.length)) break;
    shown.push(group.slice(0, Math.min(share, free)));
    free -= shown[shown.length - 1].length;
  }
  return shown;
}
