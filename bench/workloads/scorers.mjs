const scorer = (name, call, python, baseline, goal, table) => ({
  name,
  baseline,
  goal,
  table,
  python: `scorers.${python}`,
  run: (featsift, X, y) => featsift[call](X, y),
});

const tall = { rows: 100_000, columns: 500 };
const binned = { rows: 100_000, columns: 200 };

export default [
  scorer('f-classif', 'fClassif', 'anova', 'scikit-learn', 5, tall),
  scorer('f-regression', 'fRegression', 'linear_fit', 'scikit-learn', 2, { ...tall, target: 'number' }),
  scorer('correlation', 'correlation', 'correlation', 'scikit-learn', 2, { ...tall, target: 'number' }),
  scorer('chi2', 'chi2', 'chi2', 'NumPy sort, searchsorted, bincount', 4, binned),
  scorer('single-rule', 'singleRuleScore', 'single_rule', 'NumPy sort, searchsorted, bincount', 4, binned),
  scorer('gini', 'gini', 'gini', 'SciPy rankdata', undefined, binned),
];
