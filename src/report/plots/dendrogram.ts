import { dot, gridX, line, ruleX, ruleY, text } from '@observablehq/plot';
import { counted, figure } from '../../error.js';
import type { Clustering } from '../../selectors/corr-var-clus.js';
import { DASHED, FAINT, type Figure, INK, label, MUTED, marginFor, PALETTE, ROW, WIDTH } from './figure.js';
import { largestGroups } from './largest-groups.js';

/** A tree of more leaves is shown in two parts: some leaves by name, and all without. */
const MAX_WHOLE = 60;
const NAMED_OF_MANY = 40;

/** A place across the leaves, and the cluster that holds everything below it, if one does. */
interface Node {
  readonly place: number;
  readonly height: number;
  readonly cluster?: number;
}

function leafOrder({ clusters, linkage }: Clustering): number[] {
  const order: number[] = [];
  const pending = [clusters.length + linkage.length - 1];
  for (let node = pending.pop(); node !== undefined; node = pending.pop()) {
    const merge = linkage[node - clusters.length];
    if (merge) pending.push(merge.right, merge.left);
    else order.push(node);
  }
  return order;
}

/** The tree above `leaves`, as the points of its lines. A cluster has its colour up to the cut. */
function forks(
  { clusters, linkage, cutHeight }: Clustering,
  leaves: readonly number[],
  colours: Map<Node['cluster'], string>,
) {
  const nodes = new Map<number, Node>(
    leaves.map((leaf, place) => [leaf, { place, height: 0, cluster: clusters[leaf].cluster }]),
  );
  let id = 0;
  const path = (points: readonly Node[], colour?: string) => {
    id++;
    return points.map((point) => ({ ...point, id, colour }));
  };
  return linkage.flatMap(({ left, right, height }, step) => {
    const [a, b] = [nodes.get(left), nodes.get(right)];
    const cluster = a?.cluster === b?.cluster ? a?.cluster : undefined;
    const node = a && b ? { place: (a.place + b.place) / 2, height, cluster } : (a ?? b);
    if (node) nodes.set(clusters.length + step, node);
    if (!a || !b) return [];
    const fork = path([a, { ...a, height }, { ...b, height }, b], colours.get(cluster) ?? FAINT);
    const roots = cluster === undefined ? [a, b].filter((child) => colours.has(child.cluster)) : [];
    const stems = roots.map((root) => path([root, { ...root, height: cutHeight }], colours.get(root.cluster)));
    return [fork, ...stems].flat();
  });
}

/** Colours take turns along the leaves, so that neighbouring clusters differ. A cluster of one gets none. */
function colourClusters(members: Map<number, number[]>, inOrder: readonly number[]): Map<number, string> {
  const several = [...new Set(inOrder)].filter((cluster) => (members.get(cluster)?.length ?? 0) > 1);
  return new Map(several.map((cluster, i) => [cluster, PALETTE[i % PALETTE.length]]));
}

/** The tree of variable clusters, with its cut and the features that stay. */
export function dendrogram(tree: Clustering, selected: readonly string[], distance: string): Figure {
  const { clusters, linkage, cutHeight } = tree;
  const order = leafOrder(tree);
  const members = new Map<number, number[]>();
  for (const leaf of order.toSorted((a, b) => clusters[a].rank - clusters[b].rank)) {
    const { cluster } = clusters[leaf];
    if (!members.get(cluster)?.push(leaf)) members.set(cluster, [leaf]);
  }
  const whole = order.length <= MAX_WHOLE;
  const named = new Set(whole ? order : largestGroups([...members.values()], NAMED_OF_MANY).flat());
  const leaves = order.filter((leaf) => named.has(leaf));
  const colours = colourClusters(
    members,
    [...leaves, ...order].map((leaf) => clusters[leaf].cluster),
  );
  const stays = new Set(selected);
  const rows = leaves.map((leaf, place) => ({ ...clusters[leaf], place }));
  const [chosen, others] = [true, false].map((kept) => rows.filter(({ feature }) => stays.has(feature) === kept));
  const heights = { domain: [0, Math.max(1, linkage.at(-1)?.height ?? 0)], label: distance, labelArrow: false };
  const name = { y: 'place', text: (row: { feature: string }) => label(row.feature), x: 0, dx: -10 } as const;

  const detail: Figure['panels'][number] = {
    height: 52 + (leaves.length > 12 ? ROW : 26) * leaves.length,
    marginLeft: marginFor(rows.map(({ feature }) => feature)) + 6,
    marginTop: 6,
    marginBottom: 46,
    x: { ...heights, labelAnchor: 'center', labelOffset: 38 },
    y: { domain: [leaves.length - 0.5, -0.5], axis: null },
    marks: [
      gridX(),
      line(forks(tree, leaves, colours), { x: 'height', y: 'place', z: 'id', stroke: 'colour', strokeWidth: 1.75 }),
      ruleX([cutHeight], DASHED),
      text(others, { ...name, textAnchor: 'end', fill: MUTED }),
      text(chosen, { ...name, textAnchor: 'end', fontWeight: 'bold' }),
      dot(chosen, { x: 0, y: 'place', r: 4, fill: INK }),
    ],
  };
  // With several leaves to a pixel, a sample of them draws the same picture.
  const stride = Math.ceil(order.length / (3 * WIDTH));
  const drawn = order.filter((leaf, i) => named.has(leaf) || i % stride === 0);
  const overview = (): Figure['panels'][number] => ({
    height: 220,
    marginLeft: 50,
    marginTop: 36,
    marginBottom: 4,
    x: { domain: [-1, drawn.length], axis: null },
    y: { ...heights, ticks: 5, labelOffset: 50 },
    marks: [
      line(forks(tree, drawn, colours), { x: 'place', y: 'height', z: 'id', stroke: 'colour', strokeWidth: 0.6 }),
      ruleY([cutHeight], DASHED),
    ],
  });
  const parts = whole
    ? ''
    : ` The first tree names ${leaves.length} columns from the largest clusters, and the second holds all.`;
  return {
    title: `${counted(order.length, 'column')} in ${counted(members.size, 'cluster')}`,
    subtitle: `Columns that join before the cut form a cluster, and share a colour.${parts}`,
    legend: [
      { label: 'kept', colour: INK, shape: 'dot' },
      { label: `cut at ${figure(cutHeight)}`, colour: INK, shape: 'dashes' },
    ],
    panels: whole ? [detail] : [detail, overview()],
  };
}
