import { checkpoint } from '../compute/run.js';
import { counted, FeatsiftError, figure, quote } from '../error.js';
import { withFeatures } from '../models/examples.js';
import { option } from '../options/option.js';
import { integer } from '../options/values.js';
import type { Decision, SelectionData } from '../selectors/selection.js';
import { defineSelector, type SelectorOptions, type Verdict } from '../selectors/selector.js';
import { memorySource } from '../sources/memory/source.js';
import type { Study } from '../sources/study.js';
import type { Target } from '../sources/target.js';
import { drawExamples } from './draw-rows.js';
import { type Evidence, gatherEvidence } from './evidence.js';
import { timeOptions } from './held-out.js';
import { findLeaks, type Leak } from './leaks.js';
import { dropRedundant, numericIdentifiers } from './redundancy.js';
import { type Found, search } from './search.js';

export interface AutoFigures {
  /** The rise in a forest's out-of-bag error when the column is permuted, in the smallest set that held it. */
  readonly importance: number;
}

export interface AutoDetails {
  /** The chosen features, from the most important down. */
  readonly order: readonly string[];
  readonly leaks: readonly Leak[];
  /** Absent without a target, or without a column to judge. `curve` is the search's own out-of-bag R², not held out. */
  readonly evidence?: Evidence & { readonly curve: readonly { featureCount: number; score: number }[] };
}

type Result = Verdict<AutoFigures, AutoDetails & Partial<Pick<SelectionData, 'rows'>>>;

const options = {
  maxFeatures: option(integer(1), 'The most features to choose, those in `keep` included.'),
  ...timeOptions,
  cv: option(integer(2), 'The number of folds in which the whole search is judged.', 5),
  maxRows: option(integer(20), 'Search on at most this many drawn rows. By default 5,000, or fewer for a wide table.'),
};
type Options = SelectorOptions<typeof options>;

/** With a target, the search decides among correlated columns, and only those in the same order go beforehand. */
const COPIES = { method: 'spearman', threshold: 0.999 } as const;
const REDUNDANT = { method: 'association', threshold: 0.9 } as const;

const defaultRows = (columns: number): number => Math.min(5000, Math.max(500, Math.floor(5e6 / columns)));

const dropped = (feature: string, reason: string): Decision => ({ feature, outcome: 'dropped', reason });

function explain({ chosen, path }: Found, { maxFeatures }: Options): (Decision & AutoFigures)[] {
  const count = chosen.features.length;
  const stages = [...path.filter(({ features }) => features.length > count), chosen];
  return path[0].features.map((feature) => {
    const last = stages.findLast(({ importances }) => importances.has(feature)) ?? path[0];
    const importance = last.importances.get(feature) as number;
    if (last === chosen) {
      const reason = `number ${chosen.features.indexOf(feature) + 1} of the ${count} chosen, by importance`;
      return { feature, outcome: 'kept', reason, importance };
    }
    const why = count === maxFeatures ? '`maxFeatures` leaves no room for it' : 'the chosen predict as well without it';
    return { ...dropped(feature, `among the best ${last.features.length}, but ${why}`), importance };
  });
}

function warnings(
  { beatsGuessing, pValue, scoring, selected, everything, guessing }: Evidence,
  leaks: Leak[],
): string[] {
  const notes = leaks.map(
    ({ feature, score }) =>
      `${quote(feature)} alone explains ${figure(100 * score)}% of the target, which is usually a leak. If it is not known when a prediction is needed, \`exclude\` it.`,
  );
  const [ours, theirs] = [selected, beatsGuessing ? everything : guessing].map(({ score }) => figure(score));
  if (!beatsGuessing) {
    const figures = `held-out ${scoring} ${ours} against ${theirs}, p = ${figure(pValue)}`;
    notes.push(
      `Nothing is selected: the search does not beat guessing (${figures}). Any signal is too weak for this many rows.`,
    );
  } else if (everything.score - selected.score > Math.max(0.02, 2 * selected.standardError)) {
    notes.push(`All columns together do better than the choice: held-out ${scoring} ${theirs} against ${ours}.`);
  }
  return notes;
}

async function withTarget(study: Study, target: Target, names: readonly string[], settings: Options): Promise<Result> {
  const { time, randomState, maxFeatures = Infinity, cv } = settings;
  const { run, size } = study;
  const quiet = { ...run, onProgress: undefined };
  const count = settings.maxRows ?? (settings.sample || defaultRows(names.length));
  const drawn = await drawExamples(study, target, names, { count, time, randomState });
  const keep = names.filter((name) => settings.keep?.includes(name));
  // Columns that agree where both are present can still differ in their gaps, and a gap may be what tells.
  const minOverlap = Math.max(3, drawn.y.length);
  const cleared = await dropRedundant(memorySource(drawn.features), names, { ...COPIES, keep, minOverlap }, run);
  const setAside = cleared.filter(({ outcome }) => outcome === 'dropped');
  const candidates = cleared.filter(({ outcome }) => outcome !== 'dropped').map(({ feature }) => feature);
  if (candidates.length === 0) return { decisions: setAside, details: { order: [], leaks: [] } };

  const examples = withFeatures(drawn, candidates);
  const rules = { keep, maxFeatures, randomState, cv };
  const evidence = await gatherEvidence(examples, rules, run);
  await checkpoint(run, { stage: 'search on all rows', done: 0, total: 1 });
  const found = await search(examples, rules, quiet);
  const leaks = await findLeaks(examples, found.chosen.features, randomState, quiet);
  await checkpoint(run, { stage: 'search on all rows', done: 1, total: 1 });

  const used = examples.y.length;
  const curve = found.path.map(({ features, loss }) => ({ featureCount: features.length, score: 1 - loss })).reverse();
  const evenly = examples.classes ? ', drawn as evenly from the classes as they allow' : '';
  const sampled = `The search rests on a sample of ${counted(used, 'row')} from ${counted(size.rows, 'row')}${evenly}. Raise \`maxRows\` to use more.`;
  const judged = evidence.beatsGuessing
    ? explain(found, settings)
    : candidates.map((feature) => dropped(feature, 'no set of columns beats guessing'));
  return {
    decisions: [...setAside, ...judged],
    notes: [...warnings(evidence, leaks), ...(used < size.rows ? [sampled] : [])],
    details: {
      order: evidence.beatsGuessing ? found.chosen.features : [],
      leaks,
      evidence: { ...evidence, curve },
      ...(used < size.rows && { rows: { used, leftOut: size.leftOut, sampledFrom: study.sampledFrom ?? size.rows } }),
    },
  };
}

async function withoutTarget(
  { source, roles, run }: Study,
  names: readonly string[],
  settings: Options,
): Promise<Result> {
  if (settings.maxFeatures !== undefined) {
    throw new FeatsiftError('INVALID_OPTION', '`maxFeatures` needs a `target`, by which to tell the best features.');
  }
  const keep = names.filter((name) => settings.keep?.includes(name));
  return {
    decisions: await dropRedundant(source, names, { ...REDUNDANT, keep }, { ...run, weights: roles.weights }),
    details: { order: [], leaks: [] },
    notes: ['Only redundant columns were dropped. Name a `target` to find those that predict it.'],
  };
}

/** Answers "which columns should I keep?", and shows on held-out rows how good the answer is. */
export const AutoSelector = defineSelector({
  name: 'AutoSelector',
  command: 'auto',
  summary: 'find the smallest set that predicts as well as the best, with held-out evidence',
  seeks: 'relevance',
  options,

  accepts({ keep, maxFeatures = Infinity }) {
    if (new Set(keep).size > maxFeatures) {
      throw new FeatsiftError(
        'INVALID_OPTION',
        `\`keep\` names more columns than \`maxFeatures\`, ${maxFeatures}, allows.`,
      );
    }
    return { features: ['number', 'category'], target: 'optional', weights: 'relative', groups: true } as const;
  },

  async select(study, settings): Promise<Verdict<AutoFigures, AutoDetails>> {
    const { time, keep } = settings;
    const features = study.features.filter((name) => name !== time);
    const identifiers = new Set(
      await numericIdentifiers(
        study,
        features.filter((name) => !keep?.includes(name)),
      ),
    );
    const names = features.filter((name) => !identifiers.has(name));
    const verdict = await (study.target
      ? withTarget(study, study.target, names, settings)
      : withoutTarget(study, names, settings));
    const setAside = [
      ...Array.from(identifiers, (feature) => dropped(feature, 'an identifier: whole numbers that never repeat')),
      ...(time === undefined ? [] : [dropped(study.field(time).name, 'orders the rows in time, so it is no feature')]),
    ];
    return { ...verdict, decisions: [...verdict.decisions, ...setAside] };
  },
});
