import { counted, figure } from '../error.js';
import { logIncompleteBeta } from '../math/tails.js';
import { examplesOf } from '../models/examples.js';
import { classOptions, treeOptions } from '../models/trees/options.js';
import { shadowContest } from '../models/trees/shadows.js';
import { option } from '../options/option.js';
import { integer, number } from '../options/values.js';
import { defineSelector } from './selector.js';

type Status = 'confirmed' | 'tentative' | 'rejected';

export interface BorutaFigures {
  readonly status: Status;
  /** The rounds in which it beat every shadow. */
  readonly hits: number;
  /** The rounds that it took part in. */
  readonly rounds: number;
  /** Its mean Z score over those rounds. */
  readonly importance: number;
}

type Standing = { -readonly [Name in keyof BorutaFigures]: BorutaFigures[Name] } & { readonly feature: string };

/** The chance of at least `heads` in so many tosses of a fair coin. */
const binomialTail = (heads: number, tosses: number): number =>
  heads > 0 ? Math.exp(logIncompleteBeta(heads, tosses - heads + 1, 0.5, 0.5)) : 1;

function judge({ hits, rounds }: Standing, level: number): Status {
  if (binomialTail(hits, rounds) < level) return 'confirmed';
  return binomialTail(rounds - hits, rounds) < level ? 'rejected' : 'tentative';
}

function explain({ status, hits, rounds, importance }: Standing): string {
  return `${status}: beat every shuffled column in ${hits} of ${counted(rounds, 'round')} (Z = ${figure(importance)})`;
}

function notesOn({ confirmed, tentative, rejected }: Record<Status, string[]>, maxIter: number): string[] {
  const notes: string[] = [];
  if (tentative.length > 0) {
    const undecided = `${counted(maxIter, 'round')} left ${counted(tentative.length, 'column')} tentative`;
    notes.push(`${undecided}, and only the confirmed are selected. Raise \`maxIter\` to decide more.`);
  }
  if (confirmed.length === 0 && rejected.length > 0) notes.push('No column did reliably better than shuffled ones.');
  return notes;
}

/**
 * Finds all the columns that matter to a random forest (Kursa and Rudnicki, 2010). Round after round, they compete with
 * shuffled copies, called shadows, until a binomial test confirms or rejects each.
 */
export const Boruta = defineSelector({
  name: 'Boruta',
  command: 'boruta',
  summary: 'keep every column that a random forest finds more useful than shuffled ones',
  seeks: 'relevance',
  options: {
    alpha: option(number(0, 0.5), 'The level of the tests, which is divided by the number of columns.', 0.01),
    maxIter: option(integer(1), 'The most rounds. Columns that are undecided by then are tentative.', 100),
    nEstimators: option(integer(10, 100_000), 'The number of trees in each round.', 200),
    maxDepth: treeOptions('sqrt').maxDepth,
    classWeight: classOptions.classWeight,
  },
  accepts: ({ classWeight }) => ({
    features: ['number', 'category'],
    target: classWeight ? ('classes' as const) : ('any' as const),
    weights: 'relative',
    groups: true,
  }),

  async select(study, options) {
    const { alpha, maxIter, keep } = options;
    const examples = examplesOf(await study.rows(), study.target.classes ? 'classes' : 'number');
    const playRound = await shadowContest(examples, options, { ...study.run, onProgress: undefined });
    const standings = study.features.map(
      (feature): Standing => ({ feature, status: 'tentative', hits: 0, rounds: 0, importance: 0 }),
    );
    const named = (status: Status): string[] =>
      standings.flatMap((each) => (each.status === status ? each.feature : []));

    for (let round = 1; round <= maxIter && named('tentative').length > 0; round++) {
      const players = standings.flatMap(({ feature, status }, j) =>
        status !== 'rejected' || keep?.includes(feature) ? j : [],
      );
      const { scores, bestShadow } = await playRound(players);
      players.forEach((j, i) => {
        const standing = standings[j];
        standing.rounds = round;
        standing.importance += (scores[i] - standing.importance) / round;
        if (scores[i] > bestShadow) standing.hits++;
        if (standing.status === 'tentative') standing.status = judge(standing, alpha / standings.length);
      });
      const done = named('tentative').length > 0 ? round : maxIter;
      study.run.onProgress?.({ stage: 'rounds', done, total: maxIter });
    }

    const details = { confirmed: named('confirmed'), tentative: named('tentative'), rejected: named('rejected') };
    const decisions = standings.map((standing) => {
      const outcome = standing.status === 'confirmed' ? 'kept' : 'dropped';
      return { ...standing, outcome, reason: explain(standing) } as const;
    });
    return { decisions, details, notes: notesOn(details, maxIter) };
  },
});
