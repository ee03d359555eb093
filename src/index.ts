export type { Progress } from './compute/run.js';
export { type ErrorCode, FeatsiftError } from './error.js';
export { AutoSelector } from './evaluation/auto.js';
export { type Comparison, compare } from './evaluation/compare.js';
export { crossValidate } from './evaluation/cross-validate.js';
export { DecisionTreeClassifier, DecisionTreeRegressor } from './models/decision-tree.js';
export type { Estimator, Model } from './models/estimator.js';
export type { GivenFolds } from './models/folds.js';
export { LinearRegression } from './models/linear-regression.js';
export { LogisticRegression } from './models/logistic-regression.js';
export type { MetricFunction, MetricName, Scoring } from './models/metrics.js';
export type { FittedClassifier, FittedModel } from './models/model.js';
export { RandomForestClassifier, RandomForestRegressor } from './models/random-forest.js';
export { chi2 } from './scorers/chi2.js';
export { chi2Counts } from './scorers/chi2-counts.js';
export { codec } from './scorers/codec.js';
export { correlation } from './scorers/correlation.js';
export { fClassif } from './scorers/f-classif.js';
export { fRegression } from './scorers/f-regression.js';
export { gini } from './scorers/gini.js';
export { informationValue } from './scorers/information-value.js';
export { mutualInfo } from './scorers/mutual-info.js';
export { reliefF } from './scorers/relief-f.js';
export type { ScorerFunction, Scores, TestScores } from './scorers/scorer.js';
export { singleRuleScore } from './scorers/single-rule-score.js';
export { Boruta, type BorutaFigures } from './selectors/boruta.js';
export { CorrVarClus } from './selectors/corr-var-clus.js';
export { DropConstantFeatures } from './selectors/drop-constant.js';
export { DropDuplicateFeatures } from './selectors/drop-duplicate.js';
export { FOCISelector } from './selectors/foci.js';
export { MRMR } from './selectors/mrmr.js';
export { type FittedPipeline, Pipeline } from './selectors/pipeline.js';
export {
  type EliminationDetails,
  type EliminationFigures,
  RecursiveFeatureElimination,
} from './selectors/recursive-elimination.js';
export { type Decision, Selection } from './selectors/selection.js';
export type { FitContext, SelectionOf, Selector } from './selectors/selector.js';
export { SmartCorrelatedSelection } from './selectors/smart-correlated.js';
export { AUCStepwiseLogit } from './selectors/stepwise.js';
export { UnivariateFeatureSelector } from './selectors/univariate.js';
export { VifSelector } from './selectors/vif.js';
export { WoeEncoder } from './selectors/woe-encoder.js';
export type { Data, Source } from './sources/source.js';
export type { Column, ColumnType, Field } from './table/column.js';
export type { SparseMatrix } from './table/sparse.js';
export { Table } from './table/table.js';
