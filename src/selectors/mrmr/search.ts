import { checkpoint, type Run } from '../../compute/run.js';
import { best, exceeds } from '../../math/ties.js';
import type { Measures } from './measures.js';

/** A column with its figures as they stood when it was chosen, or else at the last step. */
export interface Candidate {
  readonly feature: string;
  readonly relevance: number;
  /** The mean over the columns chosen before it. Unknown if its relevance was too low for that to matter. */
  redundancy?: number;
  score?: number;
  copyOf?: string;
}

/** The least redundancy that a quotient divides by, which keeps it finite. */
const MIN_REDUNDANCY = 0.001;
/** The most relevant columns that compete from the start. */
const FIRST_FIELD = 64;

const SCHEMES = {
  quotient: (relevance: number, redundancy: number): number => relevance / Math.max(redundancy, MIN_REDUNDANCY),
  difference: (relevance: number, redundancy: number): number => relevance - redundancy,
};

/**
 * Chooses `count` candidates, those in `first` before the others, and leaves their figures in them. A column joins the
 * field, and is compared with the chosen, only once it could win without any redundancy. The field then doubles.
 */
export async function forwardSearch(
  candidates: readonly Candidate[],
  first: readonly Candidate[],
  count: number,
  measures: Measures,
  scheme: keyof typeof SCHEMES,
  run: Run,
): Promise<Candidate[]> {
  const chosen: Candidate[] = [];
  const waiting = candidates.filter((one) => !first.includes(one)).sort((a, b) => b.relevance - a.relevance);
  const field = new Set<Candidate>();
  const scoreOf = ({ relevance, redundancy = 0 }: Candidate): number =>
    chosen.length === 0 ? relevance : SCHEMES[scheme](relevance, redundancy);

  async function compare(some: readonly Candidate[], step: number): Promise<void> {
    const { feature } = chosen[step];
    const shared = await measures.redundancy(
      feature,
      some.map((one) => one.feature),
    );
    for (const [i, one] of some.entries()) {
      one.redundancy = ((one.redundancy ?? 0) * step + shared[i]) / (step + 1);
      if (measures.isCopy(feature, one.feature, shared[i])) one.copyOf ??= feature;
    }
  }

  async function admit(some: readonly Candidate[]): Promise<void> {
    for (const one of some) field.add(Object.assign(one, { redundancy: 0 }));
    for (let step = 0; step < chosen.length; step++) await compare(some, step);
  }

  async function winner(): Promise<Candidate> {
    const rivals = candidates.filter((one) => field.has(one));
    const novel = rivals.filter(({ copyOf }) => copyOf === undefined);
    const pool = novel.length > 0 ? novel : rivals;
    const top = pool[best(pool.map(scoreOf))];
    if (waiting.length === 0 || (novel.length > 0 && exceeds(scoreOf(top), scoreOf(waiting[0])))) return top;
    await admit(waiting.splice(0, Math.max(FIRST_FIELD, field.size)));
    return winner();
  }

  await admit([...first, ...waiting.splice(0, FIRST_FIELD)]);
  while (chosen.length < count) {
    if (chosen.length > 0) await compare([...field], chosen.length - 1);
    const next = first[chosen.length] ?? (await winner());
    for (const one of field) one.score = scoreOf(one);
    field.delete(next);
    chosen.push(next);
    await checkpoint(run, { stage: 'choosing', done: chosen.length, total: count });
  }
  return chosen;
}
