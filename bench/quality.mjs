// How AutoSelector does on your tables, over repeated folds: node bench/quality.mjs FILE:TARGET...
import { basename } from 'node:path';
import { AutoSelector, compare } from '../dist/index.js';
import { readTable } from '../dist/node.js';

const SEEDS = [1, 2, 3];
const mean = (values) => values.reduce((a, b) => a + b) / values.length;

console.log('| Table | Rows × columns | Measure | All columns | Chosen | Columns chosen | Seconds |');
console.log('| --- | --- | --- | --- | --- | --- | --- |');
for (const argument of process.argv.slice(2)) {
  const [, path, target] = /^(.*):(.*)$/.exec(argument);
  const table = await readTable(path);
  const runs = [];
  for (const randomState of SEEDS) {
    runs.push(await compare(table, target, { selectors: [new AutoSelector()], randomState }));
  }
  const auto = (field) => mean(runs.map(({ selectors }) => selectors[0][field]));
  const cells = [
    ...[basename(path), `${table.numRows} × ${table.names.length - 1}`, runs[0].scoring],
    ...[mean(runs.map(({ everything }) => everything.score)).toFixed(3), auto('score').toFixed(3)],
    ...[auto('featureCount').toFixed(1), auto('seconds').toFixed(1)],
  ];
  console.log(`| ${cells.join(' | ')} |`);
}
