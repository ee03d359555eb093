const workload = (name, python, baseline, goal, table, run) => ({
  name,
  baseline,
  goal,
  table,
  python: `neighbours.${python}`,
  run,
});

const reliefF = (options) => (featsift, X, y) => featsift.reliefF(X, y, options);

const wide = { rows: 5000, columns: 200 };

export default [
  workload('relief-f', 'pairwise_distances', 'SciPy pdist alone', 8, wide, reliefF()),
  workload('relief-f-number', 'pairwise_distances', 'SciPy pdist alone', 8, { ...wide, target: 'number' }, reliefF()),
  workload(
    'relief-f-sampled',
    'sampled_distances',
    'SciPy cdist alone',
    undefined,
    { rows: 1_000_000, columns: 20 },
    reliefF({ nSamples: 200 }),
  ),
];
