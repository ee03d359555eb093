import { checkpoint, type Run } from '../compute/run.js';
import { seededRandom } from '../math/random.js';
import { exceeds } from '../math/ties.js';
import { type Examples, takeExamples } from '../models/examples.js';
import { type Fold, foldsOf } from '../models/folds.js';
import { defaultScoring, type MetricName, measure } from '../models/metrics.js';
import { codeLevels } from '../table/levels.js';
import { describeFolds, type FoldSummary, type HeldOut, heldOut, predictFrom } from './held-out.js';
import { JUDGE_NAME } from './judge.js';
import { combinedP, inSequence, permutationP } from './permutation-test.js';
import { type SearchSettings, search } from './search.js';

/** How the whole search does on rows that had no part in it. */
export interface Evidence {
  readonly scoring: MetricName;
  readonly estimator: string;
  readonly folds: FoldSummary;
  /** The features that the search chose anew in each fold. */
  readonly selected: HeldOut;
  readonly everything: HeldOut;
  readonly guessing: HeldOut;
  /** The chance of held-out predictions this good if no column told anything. Below 0.001 it is only a bound. */
  readonly pValue: number;
  readonly beatsGuessing: boolean;
}

const FALSE_ALARM_RATE = 0.05;
/** Below this p-value, no more work is spent on making it smaller. */
const CONVINCING = 0.001;

/** Runs the search in every fold, and tests its predictions against chance. */
export async function gatherEvidence(
  examples: Examples,
  settings: SearchSettings & { readonly cv: number },
  run: Run,
): Promise<Evidence> {
  const { randomState } = settings;
  const units = examples.groups ? codeLevels(examples.groups).labels.length : Math.floor(examples.y.length / 3);
  const plan = { cv: Math.max(2, Math.min(settings.cv, units)), randomState };
  const folds = foldsOf(examples, plan);
  const scoring = defaultScoring(examples);
  const quiet = { ...run, onProgress: undefined };
  const split = ({ train, test }: Fold) => [takeExamples(examples, train), takeExamples(examples, test)] as const;
  const attempt = async (sides: readonly [Examples, Examples], given?: readonly string[]) => {
    const names = given ?? (await search(sides[0], settings, quiet)).chosen.features;
    const outputs = await predictFrom(names, sides, settings, quiet);
    return { outputs, score: measure(scoring, sides[1], outputs), count: names.length };
  };

  const [selected, everything, guessing] = [[], [], []] as Awaited<ReturnType<typeof attempt>>[][];
  for (const [i, fold] of folds.entries()) {
    await checkpoint(run, { stage: 'held-out folds', done: i, total: folds.length });
    const sides = split(fold);
    selected.push(await attempt(sides));
    everything.push(await attempt(sides, examples.features.names));
    guessing.push(await attempt(sides, []));
  }

  // A test that is not run counts as p = 1, so stopping early can only overstate the p-value.
  const tests = [...inSequence(folds).entries()].filter(([, { train }]) => train.length > 0).reverse();
  const pValues = tests.map(() => 1);
  const random = seededRandom(randomState);
  for (const [t, [i, fold]] of tests.entries()) {
    if (combinedP(pValues) < CONVINCING) break;
    const sides = split(fold);
    const { outputs } = fold.train.length === folds[i].train.length ? selected[i] : await attempt(sides);
    pValues[t] = permutationP(sides[1], outputs, random);
  }
  await checkpoint(run, { stage: 'held-out folds', done: folds.length, total: folds.length });

  const scores = {
    selected: heldOut(selected, scoring),
    everything: heldOut(everything, scoring),
    guessing: heldOut(guessing, scoring),
  };
  const pValue = combinedP(pValues);
  const beatsGuessing = pValue <= FALSE_ALARM_RATE && exceeds(scores.selected.score, scores.guessing.score);
  return {
    scoring,
    estimator: JUDGE_NAME,
    folds: describeFolds(examples, plan, folds.length),
    ...scores,
    pValue,
    beatsGuessing,
  };
}
