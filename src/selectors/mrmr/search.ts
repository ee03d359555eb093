import { checkpoint, type Run } from '../../compute/run.js';
import { best, exceeds } from '../../math/ties.js';
import type { Measures } from './measures.js';

/** A column with its figures as they stood when it was chosen, or else at the last step. */
export interface Candidate {
  readonly feature: string;
  readonly relevance: number;
  /** The mean over the columns chosen before it. Unknown if it could not win whatever that is. */
  redundancy?: number;
  score?: number;
  copyOf?: string;
}

/** The least redundancy that a quotient divides by, which keeps it finite. */
const MIN_REDUNDANCY = 0.001;
/** The most relevant columns that compete from the start. */
const FIRST_FIELD = 64;
/** Columns that would win with this many times their relevance catch up too, so that an engine gets few queries. */
const REACH = 1.5;

const SCHEMES = {
  quotient: (relevance: number, redundancy: number): number => relevance / Math.max(redundancy, MIN_REDUNDANCY),
  difference: (relevance: number, redundancy: number): number => relevance - redundancy,
};

/** A candidate, its position among all, and its summed redundancy with the first `seen` of the chosen. */
interface Entry {
  readonly candidate: Candidate;
  readonly position: number;
  shared: number;
  seen: number;
}

/**
 * Chooses `count` candidates, those in `first` before the others, and leaves their figures in them. Only the field is
 * compared with each chosen column. The sum of a waiting column's redundancies can only grow, so what is known of it
 * bounds its score, and it is compared with further chosen columns only while it could win.
 */
export async function forwardSearch(
  candidates: readonly Candidate[],
  first: readonly Candidate[],
  count: number,
  measures: Measures,
  scheme: keyof typeof SCHEMES,
  run: Run,
): Promise<Candidate[]> {
  const combine = SCHEMES[scheme];
  const chosen: Candidate[] = [];
  const entries = candidates.map((candidate, position): Entry => ({ candidate, position, shared: 0, seen: 0 }));
  const bar =
    Float64Array.from(candidates.map(({ relevance }) => relevance))
      .sort()
      .at(-FIRST_FIELD) ?? -Infinity;
  const starts = ({ candidate }: Entry): boolean => candidate.relevance >= bar || first.includes(candidate);
  let [field, waiting] = [entries.filter(starts), entries.filter((entry) => !starts(entry))];
  const scoreOf = ({ candidate: { relevance }, shared }: Entry, boost = 1): number =>
    chosen.length === 0 ? boost * relevance : combine(boost * relevance, shared / chosen.length);

  async function compare(some: readonly Entry[], step: number): Promise<void> {
    if (some.length === 0) return;
    const { feature } = chosen[step];
    const names = some.map(({ candidate }) => candidate.feature);
    const shared = await measures.redundancy(feature, names);
    some.forEach((entry, i) => {
      entry.shared += shared[i];
      entry.seen++;
      if (measures.isCopy(feature, names[i], shared[i])) entry.candidate.copyOf ??= feature;
    });
  }

  /** Those that stay within reach of `top` to the end join the field. */
  async function catchUp(top: number): Promise<void> {
    let hopeful = waiting;
    for (let step = 0; ; step++) {
      hopeful = hopeful.filter((entry) => !exceeds(top, scoreOf(entry, REACH)));
      if (step === chosen.length) break;
      await compare(
        hopeful.filter(({ seen }) => seen === step),
        step,
      );
    }
    const joining = new Set(hopeful);
    field = [...field, ...hopeful].sort((a, b) => a.position - b.position);
    waiting = waiting.filter((entry) => !joining.has(entry));
  }

  async function winner(): Promise<Candidate> {
    const novel = field.filter(({ candidate }) => candidate.copyOf === undefined);
    const scores = novel.map((entry) => scoreOf(entry));
    const lead = best(scores);
    const top = scores[lead] ?? -Infinity;
    if (waiting.every((entry) => exceeds(top, scoreOf(entry))))
      return (novel[lead] ?? field[best(field.map((entry) => scoreOf(entry)))]).candidate;
    await catchUp(top);
    return winner();
  }

  while (chosen.length < count) {
    if (chosen.length > 0) await compare(field, chosen.length - 1);
    const next = first[chosen.length] ?? (await winner());
    for (const entry of field) {
      entry.candidate.redundancy = entry.shared / Math.max(1, chosen.length);
      entry.candidate.score = scoreOf(entry);
    }
    field = field.filter(({ candidate }) => candidate !== next);
    chosen.push(next);
    await checkpoint(run, { stage: 'choosing', done: chosen.length, total: count });
  }
  return chosen;
}
