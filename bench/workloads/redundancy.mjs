const selector = (name, Class, options, python, baseline, goal, table) => ({
  name,
  baseline,
  goal,
  table,
  python: `redundancy.${python}`,
  run: (featsift, X, y) => new featsift[Class](options).fit(X, y),
});

const correlated = (name, method, ...rest) => selector(name, 'SmartCorrelatedSelection', { method }, ...rest);
const LEVELS = [...'abcde'];
const asText = (column) => Array.from(column, (value) => LEVELS[Math.min(4, Math.floor(Math.abs(value || 0) * 2))]);
/** Every fourth column becomes text. That is done once for a table, and the baseline starts from numbers. */
const withText = (X) => Object.fromEntries(Object.entries(X).map(([name, x], j) => [name, j % 4 ? x : asText(x)]));
const mixed = new WeakMap();
const wide = { rows: 10_000, columns: 1000 };

export default [
  correlated('pearson', 'pearson', 'any_pearson', 'numpy.corrcoef alone', 2, { ...wide, columns: 2000 }),
  correlated('pearson-gaps', 'pearson', 'masked_pearson', 'four masked matrix products', 2, { ...wide, shape: 'gaps' }),
  correlated('spearman', 'spearman', 'spearman', 'SciPy spearmanr', 4, wide),
  correlated('kendall', 'kendall', 'kendall', 'pandas', 15, { rows: 5000, columns: 100 }),
  selector('clusters', 'CorrVarClus', {}, 'clusters', 'corrcoef, SciPy linkage and ranks', 3, wide),
  selector('constant', 'DropConstantFeatures', {}, 'constant', 'pandas nunique', undefined, wide),
  selector('duplicates', 'DropDuplicateFeatures', {}, 'duplicates', "hashes of NumPy's bytes", undefined, wide),
  selector('vif', 'VifSelector', {}, 'vif', 'NumPy inverse with rank-one updates', undefined, wide),
  {
    name: 'association',
    baseline: 'NumPy bincount and corrcoef',
    table: { rows: 10_000, columns: 200 },
    python: 'redundancy.association',
    run({ SmartCorrelatedSelection }, X) {
      if (!mixed.has(X)) mixed.set(X, withText(X));
      return new SmartCorrelatedSelection({ method: 'association' }).fit(mixed.get(X));
    },
  },
];
