export { DecisionTreeClassifier, DecisionTreeRegressor } from '../models/decision-tree.js';
export { RandomForestClassifier, RandomForestRegressor } from '../models/random-forest.js';
