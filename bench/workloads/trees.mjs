const friedman = { rows: 20_000, columns: 30, shape: 'friedman', target: 'number' };

const model = (name, python, table, make, goal) => ({
  name,
  baseline: 'scikit-learn',
  goal,
  table,
  python: `trees.${python}`,
  run: (featsift, X, y) => make(featsift).fit(X, y),
});

export default [
  model('forest', 'forest_regressor', friedman, (f) => new f.RandomForestRegressor({ nEstimators: 30 }), 3),
  model('forest-classes', 'forest_classifier', { rows: 10_000, columns: 100 }, (f) => new f.RandomForestClassifier()),
  model('tree', 'tree_classifier', { rows: 20_000, columns: 30 }, (f) => new f.DecisionTreeClassifier()),
  model(
    'rfe',
    'elimination',
    { rows: 2000, columns: 100 },
    (f) => new f.RecursiveFeatureElimination({ cv: 3, step: 0.1, scoring: 'accuracy' }),
    3,
  ),
  {
    ...model('boruta', 'boruta', { rows: 1000, columns: 50 }, (f) => new f.Boruta({ maxIter: 20 })),
    baseline: 'a loop over scikit-learn, with impurity importances',
  },
];
