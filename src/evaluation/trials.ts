import type { Run } from '../compute/run.js';
import { FeatsiftError } from '../error.js';
import { type Estimator, fitContext } from '../models/estimator.js';
import { type Examples, targetCells } from '../models/examples.js';
import { measure, type Scoring } from '../models/metrics.js';
import { type Encoded, encode } from '../selectors/encoding.js';
import type { Decision } from '../selectors/selection.js';
import type { Selector } from '../selectors/selector.js';
import type { Choice, Contestant } from './contestants.js';
import { predictFrom } from './held-out.js';

/** One selector in one fold. */
export interface Trial {
  readonly selected: readonly string[];
  readonly count: number;
  readonly score: number;
  readonly seconds: number;
  /** The score of its best features, by their number. */
  readonly curve: ReadonlyMap<number, number>;
}

const CURVE_SIZES = [1, 2, 4, 8, 16, 32, 64, 128];

type Figures = Decision & { rank?: number; importance?: number; score?: number };

/** The features that a selection ranks, from the best down: its `order`, and then by the figures of its decisions. */
function rankingOf({ order = [], decisions = [] }: Choice): string[] {
  const figures = decisions as readonly Figures[];
  const ranks = figures.flatMap(({ rank }) => rank ?? []);
  // Ranks that repeat are ranks within clusters or rounds.
  const merit = ({ rank, importance, score }: Figures): number | undefined =>
    importance ?? (rank !== undefined && ranks.length === distinct ? -rank : score);
  const distinct = new Set(ranks).size;
  const isDropped = (decision: Decision): number => Number(decision.outcome === 'dropped');
  const ranked = figures
    .filter((decision) => merit(decision) !== undefined)
    .sort((a, b) => isDropped(a) - isDropped(b) || (merit(b) as number) - (merit(a) as number) || 0);
  return [...new Set([...order, ...ranked.map(({ feature }) => feature)])];
}

/** Scores sets of `features`, and selectors, in one fold. The selectors see the training side only. */
export function trialsIn(
  sides: readonly [Examples, Examples],
  features: readonly string[],
  settings: { estimator?: Estimator; scoring: Scoring; randomState: number },
  run: Run,
): { scoreOf(names: readonly string[]): Promise<number>; trialOf(selector: Contestant): Promise<Trial> } {
  const [training, test] = sides;
  const usable = new Set(features);

  /** A set is scored once, and in input order, so that equal choices get equal scores. */
  const scorer = (rows: typeof sides) => {
    const known = new Map<string, number>();
    return async (names: readonly string[]): Promise<number> => {
      const members = new Set(names);
      const ordered = features.filter((name) => members.has(name));
      const key = JSON.stringify(ordered);
      if (!known.has(key))
        known.set(key, measure(settings.scoring, test, await predictFrom(ordered, rows, settings, run)));
      return known.get(key) as number;
    };
  };
  const scoreOf = scorer(sides);

  async function trialOf(selector: Contestant): Promise<Trial> {
    const input = [
      training.features,
      targetCells(training),
      fitContext(training, run, selector.accepts?.groups),
    ] as const;
    const started = performance.now();
    const choice: Choice & Partial<Encoded> = await selector.fit(...input);
    const seconds = (performance.now() - started) / 1000;
    if (!Array.isArray(choice?.selected)) {
      throw new FeatsiftError(
        'INVALID_OPTION',
        'Each of `selectors` must give a selection, with a list of the selected.',
      );
    }
    const selected = training.features.select(choice.selected).names.filter((name) => usable.has(name));
    let [score, ranking] = [scoreOf, rankingOf(choice).filter((name) => usable.has(name))];
    if (choice.encodings) {
      const encoded = await (selector as Selector).fitTransform(...input);
      score = scorer([
        { ...training, features: encoded },
        { ...test, features: encode(test.features, choice.encodings) },
      ]);
      ranking = ranking.filter((name) => selected.includes(name));
    }
    const curve = new Map<number, number>();
    for (const size of CURVE_SIZES.filter((size) => size <= ranking.length))
      curve.set(size, await score(ranking.slice(0, size)));
    return { selected, count: selected.length, score: await score(selected), seconds, curve };
  }
  return { scoreOf, trialOf };
}
