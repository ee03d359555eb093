// FOCI picks five features for a random forest, on Friedman's first function with 20 columns of noise.
import { FOCISelector, Pipeline, RandomForestRegressor } from 'featsift';

// Park and Miller's generator, so that every run has the same table.
let state = 1;
function uniform() {
  state = (state * 48271) % 2147483647;
  return state / 2147483647;
}
const normal = () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());

function friedman(rows) {
  const X = Array.from({ length: rows }, () => Array.from({ length: 25 }, uniform));
  const y = X.map(
    ([a, b, c, d, e]) => 10 * Math.sin(Math.PI * a * b) + 20 * (c - 0.5) ** 2 + 10 * d + 5 * e + normal(),
  );
  return { X, y };
}

const [training, test] = [friedman(4000), friedman(1000)];
const pipeline = new Pipeline([new FOCISelector({ maxFeatures: 5 }), new RandomForestRegressor()]);
const model = await pipeline.fit(training.X, training.y);

console.log(`Selected: ${model.selection.selected.join(', ')}`);
console.log(`R² on new rows: ${model.score(test.X, test.y).toFixed(3)}`);
