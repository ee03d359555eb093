import { permutation, seededRandom } from '../math/random.js';
import { type Examples, takeExamples } from '../models/examples.js';
import { classTotals } from '../models/metrics.js';
import { readRows } from '../sources/rows.js';
import type { Study } from '../sources/study.js';
import type { Target } from '../sources/target.js';
import { timedExamples } from './held-out.js';

/** How many cells an SQL engine is asked for, so that rare classes are among the rows to draw from. */
const ENGINE_CELLS = 5e6;

/** The most rows of one class at which all classes together give `count` rows. */
function classCap(sizes: Float64Array, count: number): number {
  let left = count;
  for (const [i, size] of sizes.slice().sort().entries()) {
    const share = left / (sizes.length - i);
    if (size > share) return Math.ceil(share);
    left -= size;
  }
  return Infinity;
}

/** At most `count` of the study's rows, drawn as evenly from the classes as their sizes allow. */
export async function drawExamples(
  { summaries, roles, source, size }: Study,
  target: Target,
  names: readonly string[],
  { count, time, randomState }: { count: number; time?: string; randomState: number },
): Promise<Examples> {
  const wanted = time === undefined ? names : [...names, time];
  const fetched = Math.max(count, Math.floor(ENGINE_CELLS / (wanted.length + 1)));
  const sample = source.table || size.rows <= fetched ? undefined : { count: fetched, seed: randomState };
  const rows = await readRows({ ...summaries, rows: (all) => summaries.rows(all, sample) }, wanted, roles);
  const examples = timedExamples(rows, target, time);
  const { y, classes } = examples;
  if (y.length <= count) return examples;
  const random = seededRandom(randomState);
  if (!classes) return takeExamples(examples, permutation(y.length, random, count).sort());
  const cap = classCap(classTotals({ y, classes }), count);
  const taken = new Int32Array(classes.length);
  const drawn = permutation(y.length, random).filter((row) => taken[y[row]]++ < cap);
  return takeExamples(examples, drawn.slice(0, count).sort());
}
