import type { Run } from '../../compute/run.js';
import { permutation, type Random, seededRandom } from '../../math/random.js';
import { best } from '../../math/ties.js';
import type { Examples } from '../examples.js';
import { permutationLosses } from './forest.js';
import { emptyKeys, type Keys, keysOf, keysOfColumn } from './keys.js';
import type { ForestSettings } from './options.js';
import { planForest } from './plan.js';

/** Z scores: a column's permutation importance over its standard error across the trees. */
export interface Round {
  /** One for each player. */
  readonly scores: Float64Array;
  /** The highest among the shadows, and at least 0. */
  readonly bestShadow: number;
}

/** One column's keys, which are those of `feature` or a shuffled copy. */
interface Entrant {
  readonly feature: number;
  readonly cells: Keys['cells'];
}

const LEAST_SHADOWS = 5;
const RETURNING_CHAMPIONS = 5;
/** Leaves of single rows cost time, and add only noise to an importance. */
const LEAF_ROWS = 5;

function join(keys: Keys, n: number, entrants: readonly Entrant[]): Keys {
  const joined = emptyKeys(n, entrants.length);
  entrants.forEach(({ feature, cells }, j) => {
    joined.cells.set(cells, j * n);
    joined.tops[j] = keys.tops[feature];
    joined.categorical[j] = keys.categorical[feature];
  });
  return joined;
}

function shuffle(cells: Keys['cells'], random: Random): void {
  const [before, order] = [cells.slice(), permutation(cells.length, random)];
  for (let row = 0; row < cells.length; row++) cells[row] = before[order[row]];
}

/**
 * Gives the function that grows one forest on some of the columns and on shuffled copies of them. The columns are ranked
 * once for all rounds, and no tree is kept.
 *
 * Noise that outlasts the first rejections is the luckiest of all the columns, and would beat the few fresh shadows that
 * remain. So the best shadow of each round with a full field is kept as a champion, and some of those return later.
 */
export async function shadowContest(
  examples: Examples,
  given: Pick<ForestSettings, 'nEstimators' | 'maxDepth' | 'classWeight' | 'randomState'>,
  run: Run,
): Promise<(players: readonly number[]) => Promise<Round>> {
  const n = examples.y.length;
  const keys = await keysOf(examples.features, run);
  const random = seededRandom(given.randomState);
  const settings: ForestSettings = {
    ...given,
    bootstrap: true,
    maxSamples: undefined,
    maxFeatures: 'sqrt',
    minSamplesSplit: 2,
    minSamplesLeaf: Math.min(LEAF_ROWS, Math.ceil(n / 20)),
    minImpurityDecrease: 0,
  };

  const entrant = (feature: number): Entrant => ({ feature, cells: keysOfColumn(keys, n, feature) });
  const champions: Entrant[] = [];

  return async (players) => {
    const isFullField = players.length === keys.tops.length;
    const shadowed = Array.from(
      { length: Math.max(players.length, LEAST_SHADOWS) },
      (_, i) => players[i % players.length],
    );
    const returning = isFullField
      ? []
      : Array.from(permutation(champions.length, random, RETURNING_CHAMPIONS), (i) => champions[i]);
    const table = join(keys, n, [...[...players, ...shadowed].map(entrant), ...returning]);
    for (let i = 0; i < shadowed.length; i++) shuffle(keysOfColumn(table, n, players.length + i), random);

    const plan = planForest(table, examples, { ...settings, randomState: Math.floor(random() * 2 ** 32) });
    const { mean, standardError } = await permutationLosses(plan, settings.nEstimators, run);
    const scores = mean.map((rise, j) => (standardError[j] > 0 ? rise / standardError[j] : 0));
    const winner = best(scores.subarray(players.length));
    const place = players.length + winner;
    if (isFullField) champions.push({ feature: shadowed[winner], cells: keysOfColumn(table, n, place).slice() });
    return { scores: scores.subarray(0, players.length), bestShadow: Math.max(0, scores[place]) };
  };
}
