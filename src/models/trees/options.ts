import { type Checked, option } from '../../options/option.js';
import { boolean, choice, either, integer, nullable, number, positive } from '../../options/values.js';
import { samplingOptions } from '../../sources/study.js';

type FeatureRule = 'sqrt' | 'log2' | 'all';

/** The options of every tree, with the model's own default for the columns that a split tries. */
export const treeOptions = <const Rule extends FeatureRule>(maxFeatures: Rule) => ({
  maxDepth: option(nullable(integer(1)), 'The most splits from the root to a leaf. By default there is no limit.'),
  minSamplesSplit: option(integer(2), 'The fewest rows that a node needs to be split.', 2),
  minSamplesLeaf: option(integer(1), 'The fewest rows in a leaf.', 1),
  maxFeatures: option(
    nullable(either(choice<FeatureRule>('sqrt', 'log2', 'all'), positive())),
    'The columns that each split tries: a rule, a share below 1, or a count from 1.',
    maxFeatures,
  ),
  minImpurityDecrease: option(number(0), "The least fall in impurity, times the node's share of rows, for a split.", 0),
  randomState: samplingOptions.randomState,
});

export const classOptions = {
  criterion: option(
    choice('gini', 'entropy', 'log_loss'),
    'The impurity. log_loss is another name for entropy.',
    'gini',
  ),
  classWeight: option(nullable(choice('balanced')), 'With balanced, every class has the same total weight.'),
};

export const forestOptions = {
  nEstimators: option(integer(1, 100_000), 'The number of trees.', 100),
  bootstrap: option(boolean(), 'Grow each tree on rows that are drawn with replacement.', true),
  maxSamples: option(
    nullable(positive()),
    'The rows that each tree draws: a share up to 1, or a count. By default all.',
  ),
};

export type ForestSettings = Checked<ReturnType<typeof treeOptions<FeatureRule>> & typeof forestOptions> &
  Partial<Checked<typeof classOptions>>;

/** How many of `p` columns a split tries, by scikit-learn's rounding. */
export function featuresPerSplit(rule: ForestSettings['maxFeatures'], p: number): number {
  const counts = { sqrt: Math.sqrt(p), log2: Math.log2(p), all: p };
  const wanted = typeof rule === 'number' ? rule * (rule < 1 ? p : 1) : counts[rule ?? 'all'];
  return Math.min(p, Math.max(1, Math.floor(wanted)));
}
