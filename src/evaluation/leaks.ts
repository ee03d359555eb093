import type { Run } from '../compute/run.js';
import { type Examples, withFeatures } from '../models/examples.js';
import { judge } from './judge.js';
import { interleave, type Ranking, singleViews } from './views.js';

/** A column that predicts the target almost perfectly by itself. */
export interface Leak {
  readonly feature: string;
  /** The share of the target's variance that it explains out of bag. */
  readonly score: number;
}

/** A copy of two even classes that is wrong in one row of 50 explains this much. */
const ALMOST_PERFECT = 0.92;
/** The look ends after this many of the strongest columns have proved ordinary, or this many have not. */
const [MAX_MISSES, MAX_LEAKS] = [4, 20];

/** Tries the columns that seem strongest, one at a time. `important` is a forest's ranking. */
export async function findLeaks(
  examples: Examples,
  important: Ranking,
  randomState: number,
  run: Run,
): Promise<Leak[]> {
  const suspects = interleave(examples.features.names, [important, ...(await singleViews(examples, run))]);
  const leaks: Leak[] = [];
  for (const [tried, feature] of suspects.entries()) {
    if (tried - leaks.length === MAX_MISSES || leaks.length === MAX_LEAKS) break;
    const { loss } = await judge(withFeatures(examples, [feature]), randomState, run);
    if (1 - loss >= ALMOST_PERFECT) leaks.push({ feature, score: 1 - loss });
  }
  return leaks;
}
