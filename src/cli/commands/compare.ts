import type { Command } from 'commander';
import { commandOf, parseOptions, predictionFor, selectorFrom, selectors, splitNames } from '../../catalog.js';
import { counted } from '../../error.js';
import { type Comparison, compare, type SelectorResult } from '../../evaluation/compare.js';
import type { HeldOut } from '../../evaluation/held-out.js';
import type { TargetKind } from '../../models/examples.js';
import { option } from '../../options/option.js';
import { names } from '../../options/values.js';
import { heldOutBasis } from '../../report/findings.js';
import type { Grid } from '../../report/grid.js';
import { spellNonFinite } from '../../selectors/saved.js';
import type { Data } from '../../sources/source.js';
import { addFlags, examples, type Flags } from '../flags.js';
import { FILE_HELP, inputFlags, rehearse, targetOptions, withInput } from '../input.js';
import { checkOutputs, outputOptions, writeOutputs } from '../outputs.js';
import { asJson, note, print } from '../terminal.js';

const LISTED = 20;

const selectorsOption = option(
  names(),
  `Any of ${selectors.map(commandOf).join(', ')}, with its options as in foci:max-features=5. By default, one of each kind.`,
);

/** The percentage of the folds in which each selector chose each column, from the most chosen column down. */
function choices(results: readonly SelectorResult[]): Grid['rows'] {
  const shares = new Map<string, number[]>();
  results.forEach(({ chosen }, i) => {
    for (const { feature, share } of chosen)
      shares.set(feature, (shares.get(feature) ?? results.map(() => 0)).with(i, share));
  });
  const total = (row: number[]): number => row.reduce((sum, share) => sum + share);
  return [...shares]
    .sort(([, a], [, b]) => total(b) - total(a))
    .map(([feature, row]) => [feature, ...row.map((share) => Math.round(100 * share))]);
}

async function summary(comparison: Comparison, all: boolean): Promise<string> {
  const { textTable } = await import('../text-table.js');
  const { selectors: results, scoring, everything, guessing } = comparison;
  const row = (name: string, held: HeldOut, seconds?: number) => [
    name,
    held.score,
    held.standardError,
    held.featureCount,
    seconds,
  ];
  const scores = textTable({
    header: ['selector', scoring, 'standard error', 'columns', 'seconds'],
    rows: [
      ...results.toSorted((a, b) => b.score - a.score).map((result) => row(result.name, result, result.seconds)),
      row('all columns', everything),
      row('guessing', guessing),
    ],
  });
  const chosen = choices(results);
  const rows = all ? chosen : chosen.slice(0, LISTED);
  const rest = chosen.length - rows.length;
  const folds = textTable({ header: ['% of folds that chose', ...results.map(({ name }) => name)], rows });
  const more = rest > 0 ? `\n... and ${counted(rest, 'more column')}, which --all lists` : '';
  return `${folds}${more}\n\n${scores}\n\n${heldOutBasis(comparison)}`;
}

async function run(file: string, flags: Flags): Promise<void> {
  const { target, weights, groups, selectors: named, ...texts } = flags;
  checkOutputs(flags, file);
  await withInput(file, flags, async (input) => {
    const compareOn = (data: Data, predicts: TargetKind): Promise<Comparison> => {
      const entries = splitNames(String(named ?? '')).map((text) => [text, selectorFrom(text, predicts)]);
      const options = parseOptions(compare.definition.options, texts, predicts);
      const chosen = named === undefined ? undefined : Object.fromEntries(entries);
      return compare(data, target as string, { ...options, ...input.run, weights, groups, selectors: chosen });
    };
    await rehearse(async (empty) => compareOn(empty, await predictionFor(flags)));
    const data = await input.read();
    const comparison = await compareOn(data, await predictionFor(flags, data));
    print(flags.json ? asJson(spellNonFinite(comparison)) : await summary(comparison, flags.all === true));
    comparison.notes.forEach(note);
    await writeOutputs(flags, { plot: ({ plot }) => plot(comparison) });
  });
}

export function addCompare(program: Command): void {
  const { summary: line, options } = compare.definition;
  const command = program
    .command('compare')
    .summary(line)
    .description('Fit each selector inside every fold, and score its choice on the rows that it did not see.')
    .argument('<file>', FILE_HELP)
    .action(run);
  const { json, all, plot } = outputOptions;
  const Method = { ...options, selectors: selectorsOption };
  addFlags(command, { Columns: targetOptions, Method, Output: { json, all, plot }, ...inputFlags });
  examples(command, [
    'compare loans.csv --target default --plot comparison.png',
    'compare loans.csv --target default --selectors univariate:selection-mode=fdr,foci --estimator logistic',
    'compare visits.csv --target returned --groups customer',
  ]);
}
