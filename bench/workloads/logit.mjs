export default [
  {
    name: 'stepwise',
    baseline: 'a loop over scikit-learn',
    goal: 8,
    table: { rows: 20_000, columns: 40 },
    python: 'logit.stepwise',
    run: (featsift, X, y) => new featsift.AUCStepwiseLogit().fit(X, y),
  },
  {
    name: 'logistic',
    baseline: 'scikit-learn',
    table: { rows: 50_000, columns: 100 },
    python: 'logit.logistic',
    // scikit-learn's default tolerance.
    run: (featsift, X, y) => new featsift.LogisticRegression({ tol: 1e-4 }).fit(X, y),
  },
  {
    name: 'linear',
    baseline: 'scikit-learn',
    table: { rows: 50_000, columns: 100, target: 'number' },
    python: 'logit.linear',
    run: (featsift, X, y) => new featsift.LinearRegression().fit(X, y),
  },
  {
    name: 'information-value',
    baseline: 'NumPy sort, searchsorted, bincount',
    table: { rows: 100_000, columns: 200 },
    python: 'logit.information_value',
    run: (featsift, X, y) => featsift.informationValue(X, y),
  },
];
