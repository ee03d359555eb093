/** How many features a plot can name. */
export const MAX_NAMED = 60;
const FAIR_SHARE = 10;

/** As much of the groups as a plot can name: the largest groups first, and of each its first members. */
export function largestGroups<Member>(groups: readonly (readonly Member[])[], room = MAX_NAMED): Member[][] {
  const bySize = groups.toSorted((a, b) => b.length - a.length);
  const fits = (share: number): boolean =>
    bySize.reduce((total, group) => total + (group.length > 1 ? Math.min(group.length, share) : 0), 0) <= room;
  let share = room;
  while (share > FAIR_SHARE && !fits(share)) share--;
  const shown: Member[][] = [];
  for (const group of bySize) {
    if (room < Math.min(2, group.length)) break;
    shown.push(group.slice(0, Math.min(share, room)));
    room -= shown[shown.length - 1].length;
  }
  return shown;
}
