import { defineModel } from './model.js';
import { trainForest } from './trees/forest.js';
import { classOptions, forestOptions, treeOptions } from './trees/options.js';

/** Breiman's random forest for classes, with out-of-bag permutation importances. */
export const RandomForestClassifier = defineModel({
  name: 'RandomForestClassifier',
  command: 'forest',
  summary: 'a random forest',
  predicts: 'classes',
  options: { ...forestOptions, ...treeOptions('sqrt'), ...classOptions },
  train: trainForest,
});

/** Breiman's random forest for a number, with out-of-bag permutation importances. */
export const RandomForestRegressor = defineModel({
  name: 'RandomForestRegressor',
  command: 'forest',
  summary: 'a random forest',
  predicts: 'number',
  options: { ...forestOptions, ...treeOptions('all') },
  train: trainForest,
});
