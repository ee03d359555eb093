// Builds a credit scorecard: encode, cluster, then run the stepwise logit against a validation set.
import { fileURLToPath } from 'node:url';
import { AUCStepwiseLogit, CorrVarClus, Pipeline, Selection, WoeEncoder } from 'featsift';
import { readTable } from 'featsift/node';

const loans = await readTable(fileURLToPath(new URL('loans.csv', import.meta.url)));
const rows = (from, to) => loans.take(Array.from({ length: to - from }, (_, i) => from + i));
const [training, validation, test] = [rows(0, 360), rows(360, 480), rows(480, 600)];

const scorecard = await new Pipeline([
  new WoeEncoder({ nBins: 5 }),
  new CorrVarClus({ maxCorrelation: 0.5 }),
  new AUCStepwiseLogit({ enforceCoefSign: true }),
]).fit(training, 'default', { validation: { X: validation } });

for (const [i, feature] of scorecard.order.entries()) {
  console.log(`${feature}: coefficient ${scorecard.coefficients[i].toFixed(2)}`);
}

// The saved selection holds the encodings and the coefficients, so it scores raw rows by itself.
const saved = Selection.fromJSON(JSON.parse(JSON.stringify(scorecard)));
console.log(`AUC on new rows: ${saved.score(test, 'default').toFixed(3)}`);
