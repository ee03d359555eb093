import { defineModel } from './model.js';
import { trainForest } from './trees/forest.js';
import { classOptions, treeOptions } from './trees/options.js';

const ONE_TREE = { nEstimators: 1, bootstrap: false, maxSamples: undefined };

/** A CART tree that predicts classes. It takes gaps and categories as they are. */
export const DecisionTreeClassifier = defineModel({
  name: 'DecisionTreeClassifier',
  command: 'tree',
  summary: 'one decision tree',
  predicts: 'classes',
  options: { ...treeOptions('all'), ...classOptions },
  train: (examples, options, run) => trainForest(examples, { ...options, ...ONE_TREE }, run),
});

/** A CART tree that predicts a number, by least squares. It takes gaps and categories as they are. */
export const DecisionTreeRegressor = defineModel({
  name: 'DecisionTreeRegressor',
  command: 'tree',
  summary: 'one decision tree',
  predicts: 'number',
  options: treeOptions('all'),
  train: (examples, options, run) => trainForest(examples, { ...options, ...ONE_TREE }, run),
});
