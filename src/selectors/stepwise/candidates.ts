import { checkpoint } from '../../compute/run.js';
import { FeatsiftError } from '../../error.js';
import { sequence } from '../../math/random.js';
import { weightedMean } from '../../math/vectors.js';
import type { Examples } from '../../models/examples.js';
import { type Fold, foldsOf } from '../../models/folds.js';
import { labelledRows, tableOf } from '../../models/new-rows.js';
import { encodingFolds, learnWoe } from '../../models/woe.js';
import { memorySource } from '../../sources/memory/source.js';
import { isSource } from '../../sources/source.js';
import type { Study } from '../../sources/study.js';
import { numbersOf } from '../../table/column.js';
import { inputValues, type LogitInput } from '../encoding.js';
import type { Validation } from '../selector.js';
import type { Problem, Term } from './logit.task.js';

/** A column that may enter the logit. Its `values` cover the training rows, and then any validation rows. */
export interface Candidate extends Term {
  readonly input: LogitInput;
}

interface Settings {
  readonly useCv: boolean;
  readonly cvFolds: number;
  readonly nBins: number;
  readonly randomState: number;
}

const PROBES = 31;

/** Newton's method is blind to centre and scale, but its rounding is not. A median of a few rows withstands outliers. */
function termOf(values: Float64Array): Term {
  const probes = Float64Array.from({ length: PROBES }, (_, i) => values[Math.floor((i * values.length) / PROBES)]);
  const centre = probes.sort()[PROBES >> 1];
  let reach = 0;
  for (let row = 0; row < values.length; row++) {
    if (Math.abs(values[row] - centre) > reach) reach = Math.abs(values[row] - centre);
  }
  return { values, centre, scale: reach };
}

function joined(first: Float64Array, second: Float64Array): Float64Array {
  const both = new Float64Array(first.length + second.length);
  both.set(first);
  both.set(second, first.length);
  return both;
}

async function validationRows({ X, y, weights }: Validation, study: Study<'twoClasses'>) {
  const target = y ?? study.target.name;
  const names = new Set([...study.features, ...[target, weights].filter((ref) => typeof ref === 'string')]);
  const source = isSource(X) ? X : memorySource(tableOf(X));
  const table = source.table ?? (await source.summarize({}, study.run).rows([...names])).table;
  const rows = labelledRows(table, { target, weights }, study.target.classes.labels);
  if (new Set(rows.truth.y).size === 2) return rows;
  throw new FeatsiftError('INVALID_TARGET', 'The `validation` rows hold only one class, so they give no AUC.');
}

/** The columns that vary, as numbers, and the rows on which models are fitted and judged. The first split fits on all. */
export async function prepareCandidates(
  study: Study<'twoClasses'>,
  examples: Examples,
  { useCv, cvFolds, nBins, randomState }: Settings,
  validation?: Validation,
): Promise<{ candidates: Candidate[]; rows: Pick<Problem, 'y' | 'weights' | 'splits'> }> {
  const { y, weights } = examples;
  const held = validation && (await validationRows(validation, study));
  let folds: Fold[] | undefined = useCv ? foldsOf(examples, { cv: cvFolds, randomState }) : undefined;
  const candidates: Candidate[] = [];
  for (const column of examples.features.columns) {
    await checkpoint(study.run);
    let term = termOf(numbersOf(column));
    let input: LogitInput = { feature: column.name, mean: weightedMean(term.values, weights) };
    if (column.type === 'category' || Number.isNaN(input.mean)) {
      folds ??= encodingFolds(examples, cvFolds, randomState);
      const { table, values, informationValue } = learnWoe(column, examples, nBins, folds);
      if (informationValue === 0) continue;
      [input, term] = [table, termOf(values)];
    }
    if (term.scale === 0) continue;
    candidates.push({ ...term, input, ...(held && { values: joined(term.values, inputValues(input, held.table)) }) });
  }
  if (!held) return { candidates, rows: { y, weights, splits: useCv && folds ? [{}, ...folds] : [{ test: 'train' }] } };

  const all = sequence(y.length + held.truth.y.length);
  const weightsOf = (part: Pick<Examples, 'y' | 'weights'>): Float64Array => part.weights ?? part.y.map(() => 1);
  const rows = {
    y: joined(y, held.truth.y),
    weights: (weights ?? held.truth.weights) && joined(weightsOf(examples), weightsOf(held.truth)),
    splits: [{ train: all.slice(0, y.length), test: all.slice(y.length) }],
  };
  return { candidates, rows };
}
