// An app to bundle. The table is large enough for workers to take part.
import { SmartCorrelatedSelection } from 'featsift';

const column = (j) => Float64Array.from({ length: 4000 }, (_, i) => Math.sin(i * (1 + (j % 60)) * 0.7311));
const X = Object.fromEntries(Array.from({ length: 120 }, (_, j) => [`x${j}`, column(j)]));
new SmartCorrelatedSelection({ method: 'kendall' })
  .fit(X, null, { threads: 2 })
  .then(({ selected }) => console.log(`kept ${selected.length}`));
