import type { Command } from 'commander';
import { commandOf, parseOptions, scorers } from '../../catalog.js';
import { counted, quote } from '../../error.js';
import { bestFirst } from '../../math/ties.js';
import type { Scorer, Scores } from '../../scorers/scorer.js';
import { spellNonFinite } from '../../selectors/saved.js';
import type { Data } from '../../sources/source.js';
import { addFlagsWhenChosen, examples, type Flags } from '../flags.js';
import { FILE_HELP, inputFlags, rehearse, targetOptions, withInput } from '../input.js';
import { checkOutputs, outputOptions, writeOutputs } from '../outputs.js';
import { asJson, note, print } from '../terminal.js';

const LISTED = 100;
const SKIPPED_NAMED = 5;

async function ranking({ features, scores, pValues, logPValues }: Scores, all: boolean): Promise<string> {
  const { textTable } = await import('../text-table.js');
  const order = bestFirst(logPValues?.map((logP) => -logP) ?? scores).slice(0, all ? Infinity : LISTED);
  const table = textTable({
    header: ['rank', 'column', 'score', ...(pValues ? ['p'] : [])],
    rows: order.map((i, place) => [place + 1, features[i], scores[i], ...(pValues ? [pValues[i] || '< 1e-300'] : [])]),
  });
  const rest = features.length - order.length;
  return rest > 0 ? `${table}\n... and ${counted(rest, 'more column')}, which --all lists` : table;
}

function noteSkipped({ skipped }: Scores): void {
  for (const reason of new Set(skipped.map((column) => column.reason))) {
    const names = skipped.filter((column) => column.reason === reason).map(({ feature }) => quote(feature));
    const rest = names.length > SKIPPED_NAMED ? ` and ${names.length - SKIPPED_NAMED} more` : '';
    note(`Skipped ${names.slice(0, SKIPPED_NAMED).join(', ')}${rest} (${reason}).`);
  }
}

async function score(scorer: Scorer, file: string, flags: Flags): Promise<void> {
  const { target, weights } = flags;
  checkOutputs(flags, file);
  await withInput(file, flags, async (input) => {
    const options = { ...parseOptions(scorer.definition.options, flags), ...input.run, weights };
    const scoreOn = (data: Data): Promise<Scores> => scorer(data, target as string, options as never);
    await rehearse(scoreOn);
    const scores = await scoreOn(await input.read());
    await writeOutputs(flags, { plot: ({ plot }) => plot(scores) });
    print(flags.json ? asJson(spellNonFinite(scores)) : await ranking(scores, flags.all === true));
    if (!flags.json) noteSkipped(scores);
  });
}

export function addScore(program: Command): void {
  const parent = program
    .command('score')
    .summary('rank the columns by a score against the target')
    .description('Rank the columns by a score against the target. Higher is better.')
    .usage('<scorer> <file> --target <column> [options]')
    .commandsGroup('Scorers:')
    .helpCommand(false);
  const [{ target, weights }, { json, all, plot }] = [targetOptions, outputOptions];
  for (const scorer of scorers) {
    const { name, summary, options, accepts } = scorer.definition;
    const command = parent
      .command(commandOf(scorer))
      .summary(summary)
      .description(`${name}: ${summary}.`)
      .argument('<file>', FILE_HELP)
      .action((file, flags) => score(scorer, file, flags));
    const Columns = { target, ...(accepts.weights && { weights }) };
    addFlagsWhenChosen(command, { Columns, Method: options, Output: { json, all, plot }, ...inputFlags });
    examples(command, [`score ${command.name()} loans.csv --target default`]);
  }
  examples(parent, [
    'score f-classif loans.csv --target default',
    'score chi2 loans.csv --target default --n-bins 5 --json',
    'score chi2 --help',
  ]);
}
