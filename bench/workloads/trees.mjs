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
];
