import { basename } from 'node:path';
import type { Command } from 'commander';
import { commandOf, DEFAULT_SELECTOR, parseOptions, predictionFor, selectors, unknownMethod } from '../../catalog.js';
import { counted } from '../../error.js';
import type { TargetKind } from '../../models/examples.js';
import { option } from '../../options/option.js';
import { text } from '../../options/values.js';
import { commandLine } from '../../report/command.js';
import { type AnySelection, basis, byMerit, conclusion, evidenceOf, OUTCOMES } from '../../report/findings.js';
import type { Selection } from '../../selectors/selection.js';
import type { SelectorClass } from '../../selectors/selector.js';
import { sourceOf } from '../../sources/roles.js';
import type { Data } from '../../sources/source.js';
import { addFlags, addFlagsWhenChosen, examples, type Flags } from '../flags.js';
import { FILE_HELP, inputFlags, rehearse, targetOptions, withInput } from '../input.js';
import { checkOutputs, outputOptions, writeOutputs } from '../outputs.js';
import { asJson, note, print, withoutToken } from '../terminal.js';

/** A table of up to this many columns is listed whole. */
const LISTED_WHOLE = 100;
/** Of a wider table, the kept or the dropped columns are the news, whichever are fewer. */
const [LISTED_OF_FEWER, LISTED_OF_OTHERS] = [60, 10];

const roleOptions = {
  ...targetOptions,
  validation: option(text(), 'Rows on which to judge, for a selector that takes them.'),
};

async function summary(selection: AnySelection, all: boolean): Promise<string> {
  const { textTable } = await import('../text-table.js');
  const decisions = byMerit(selection);
  const fewer = selection.dropped.length < selection.selected.length ? 'dropped' : 'kept';
  const rows = OUTCOMES.flatMap((outcome) => {
    const most = outcome === fewer ? LISTED_OF_FEWER : LISTED_OF_OTHERS;
    const alike = decisions.filter((decision) => decision.outcome === outcome);
    const shown = all || decisions.length <= LISTED_WHOLE ? alike : alike.slice(0, most);
    const rest = alike.length - shown.length;
    return [
      ...shown.map(({ feature, reason }) => [feature, outcome, reason]),
      ...(rest > 0 ? [['...', outcome, `${counted(rest, 'more column')}, which --all lists`]] : []),
    ];
  });
  const evidence = evidenceOf(selection);
  return [
    textTable({ header: ['column', 'outcome', 'reason'], rows }),
    ...(evidence ? [textTable(evidence.grid), evidence.caption.join('\n')] : []),
    `${conclusion(selection)} (${basis(selection)}).`,
  ].join('\n\n');
}

async function select(Chosen: SelectorClass, file: string, flags: Flags): Promise<void> {
  const { target, weights, groups, validation, out } = flags;
  checkOutputs(flags, file, [validation]);
  await withInput(file, flags, async (input, readingNotes) => {
    const fit = async (data: Data, X: Data | undefined, predicts: TargetKind) => {
      const weighted = X && sourceOf(X).fields.some(({ name }) => name === weights);
      const selector = new Chosen(parseOptions(Chosen.definition.options, flags, predicts));
      const context = {
        ...input.run,
        weights,
        groups,
        validation: X && { X, weights: weighted ? weights : undefined },
      };
      return selector.fit(data, target, context);
    };
    await rehearse(async (empty) =>
      fit(empty, validation === undefined ? undefined : empty, await predictionFor(flags)),
    );
    const data = await input.read();
    const judged = validation === undefined ? undefined : await input.readAlso(validation);
    const selection: Selection = await fit(data, judged, await predictionFor(flags, data));

    if (flags.json) print(asJson(selection));
    else print(await summary(selection, flags.all === true), out === '-' ? process.stderr : process.stdout);
    selection.notes.forEach(note);
    await writeOutputs(flags, {
      save: () => `${asJson(selection)}\n`,
      decisions: ({ decisionsCsv }) => decisionsCsv(selection),
      report: ({ report }) =>
        report(selection, {
          data,
          weights,
          file: basename(file),
          command: commandLine(process.argv.slice(2).map(withoutToken)),
          readingNotes,
        }),
      plot: ({ plot }) => plot(selection, { data, weights }),
    });
    if (out !== undefined) await input.write(selection, out);
  });
}

const flagsFor = ({ definition }: SelectorClass) => ({
  Columns: roleOptions,
  Method: definition.options,
  Output: outputOptions,
  ...inputFlags,
});

function addSelector(parent: Command, Chosen: SelectorClass): Command {
  const { command: name, summary } = Chosen.definition;
  const command = parent
    .command(name, { isDefault: name === DEFAULT_SELECTOR })
    .summary(summary)
    .description(`${Chosen.name}: ${summary}.`)
    .argument('<file>', FILE_HELP)
    .action((file, flags) => select(Chosen, file, flags));
  addFlagsWhenChosen(command, flagsFor(Chosen));
  return examples(command, [`select ${name} loans.csv --target default --out kept.csv`]);
}

export function addSelect(program: Command): void {
  const command = program
    .command('select')
    .summary('choose the columns to keep, with a reason for each')
    .description(`Choose the columns to keep. The selector is ${DEFAULT_SELECTOR} when none is named.`)
    .usage('[selector] <file> [options]')
    .commandsGroup('Selectors:')
    .helpCommand(false)
    .hook('preSubcommand', ({ args: [first, second] }, chosen) => {
      // Two words, of which the first is neither a selector nor like a file.
      if (first !== chosen.name() && /^\w[\w-]*$/.test(first) && /^[^-]|^-$/.test(second ?? ''))
        throw unknownMethod('selector', first, selectors.map(commandOf));
    });
  const [usual] = selectors.map((Chosen) => addSelector(command, Chosen));
  command.addHelpText('after', () => `\n${addFlags(usual, flagsFor(selectors[0])).helpInformation().trimEnd()}`);
  examples(command, [
    'select loans.csv --target default --report report.html',
    'select univariate loans.csv --target default --selection-mode fdr',
    'select correlated loans.csv --target default --threshold 0.9 --out kept.csv --save selection.json',
    'select univariate "events/*.parquet" --target label --engine duckdb',
    'select correlated --help',
  ]);
}
