// CART by its definition: every column, every threshold and both sides for the gaps, with each impurity summed afresh.

const total = (rows, value) => rows.reduce((sum, row) => sum + value(row), 0);
const weightOf = (rows) => total(rows, ({ w }) => w);

/** The mean, or the shares of `classes`. */
function answer(rows, classes) {
  const share = (value) => total(rows, (row) => row.w * value(row)) / weightOf(rows);
  return classes ? classes.map((label) => share(({ y }) => Number(y === label))) : share(({ y }) => y);
}

function impurity(rows, { classes, criterion }) {
  const centre = answer(rows, classes);
  if (!classes) return total(rows, ({ y, w }) => w * (y - centre) ** 2);
  const term = criterion === 'entropy' ? (p) => (p > 0 ? -p * Math.log2(p) : 0) : (p) => p * (1 - p);
  return weightOf(rows) * total(centre, term);
}

function* rules(rows, j) {
  const values = [...new Set(rows.map(({ x }) => x[j]).filter(Number.isFinite))].sort((a, b) => a - b);
  const thresholds = values.slice(1).map((value, i) => (values[i] + value) / 2);
  const hasGaps = rows.some(({ x }) => Number.isNaN(x[j]));
  if (hasGaps) {
    for (const threshold of [-Infinity, ...thresholds]) yield (x) => x[j] > threshold;
    for (const threshold of thresholds) yield (x) => !(x[j] <= threshold);
    return;
  }
  for (const threshold of thresholds) {
    const gapsRight = 2 * weightOf(rows.filter(({ x }) => x[j] > threshold)) >= weightOf(rows);
    yield (x) => (Number.isNaN(x[j]) ? gapsRight : x[j] > threshold);
  }
}

/** Takes rows of { x, y, w }, and gives the function from x to a prediction. */
export function naiveTree(rows, options, depth = 0) {
  const { classes, maxDepth = Infinity, minSamplesLeaf = 1, minSamplesSplit = 2 } = options;
  const leaf = () => answer(rows, classes);
  if (depth >= maxDepth || weightOf(rows) < minSamplesSplit || rows.every(({ y }) => y === rows[0].y)) return leaf;
  const margin = 1e-12 * impurity(rows, options);
  let best = { remaining: Infinity };
  for (const j of rows[0].x.keys()) {
    for (const goesRight of rules(rows, j)) {
      const sides = [false, true].map((side) => rows.filter(({ x }) => goesRight(x) === side));
      if (sides.some((side) => weightOf(side) < minSamplesLeaf)) continue;
      const remaining = total(sides, (side) => impurity(side, options));
      if (remaining < best.remaining - margin) best = { remaining, goesRight, sides };
    }
  }
  if (!best.sides) return leaf;
  const children = best.sides.map((side) => naiveTree(side, options, depth + 1));
  return (x) => children[Number(best.goesRight(x))](x);
}
