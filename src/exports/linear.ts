export type { Estimator, Model } from '../models/estimator.js';
export type { GivenFolds } from '../models/folds.js';
export type { MetricFunction, MetricName, Scoring } from '../models/metrics.js';
export type { FittedClassifier, FittedModel } from '../models/model.js';
