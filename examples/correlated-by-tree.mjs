// Keeps the best of each group of correlated columns, as judged by a decision tree on each column alone.
import { fileURLToPath } from 'node:url';
import { DecisionTreeClassifier, SmartCorrelatedSelection } from 'featsift';
import { readTable } from 'featsift/node';

const loans = await readTable(fileURLToPath(new URL('loans.csv', import.meta.url)));

const selection = await new SmartCorrelatedSelection({
  selectionMethod: 'model_performance',
  estimator: new DecisionTreeClassifier({ maxDepth: 3 }),
  scoring: 'roc_auc',
}).fit(loans, 'default');

for (const { kept, dropped } of selection.groups) console.log(`${kept} stands for ${dropped.join(', ')}`);
