export { DecisionTreeClassifier, DecisionTreeRegressor } from '../models/decision-tree.js';
export { RandomForestClassifier, RandomForestRegressor } from '../models/random-forest.js';
export { Boruta, type BorutaFigures } from '../selectors/boruta.js';
export {
  type EliminationDetails,
  type EliminationFigures,
  RecursiveFeatureElimination,
} from '../selectors/recursive-elimination.js';
