const workload = (name, python, baseline, goal, table, run) => ({
  name,
  baseline,
  goal,
  table,
  python: `neighbours.${python}`,
  run,
});

const reliefF = (options) => (featsift, X, y) => featsift.reliefF(X, y, options);
const mutualInfo = (featsift, X, y) => featsift.mutualInfo(X, y);
const foci = (featsift, X, y) => new featsift.FOCISelector().fit(X, y);
const mrmr = (featsift, X, y) => new featsift.MRMR({ maxFeatures: 20 }).fit(X, y);

const tall = { rows: 20_000, columns: 100 };
const friedman = { rows: 10_000, columns: 30, shape: 'friedman', target: 'number' };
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
  workload('foci', 'foci', 'a loop over SciPy cKDTree', 4, friedman, foci),
  workload('mutual-info', 'information_with_classes', 'scikit-learn', 15, tall, mutualInfo),
  workload(
    'mutual-info-number',
    'information_with_number',
    'scikit-learn',
    15,
    { ...tall, target: 'number' },
    mutualInfo,
  ),
  workload('mrmr', 'mrmr', 'scikit-learn F and NumPy products', undefined, { rows: 20_000, columns: 500 }, mrmr),
];
