import { createRequire } from 'node:module';
import { Command } from 'commander';
import { visible } from '../report/markup.js';
import { addApply } from './commands/apply.js';
import { addCompare } from './commands/compare.js';
import { addDescribe } from './commands/describe.js';
import { addScore } from './commands/score.js';
import { addSelect } from './commands/select.js';
import { addUi } from './commands/ui.js';
import { examples } from './flags.js';
import { spellOptionsAs, withoutToken } from './terminal.js';

function version(): string {
  const manifest = createRequire(import.meta.url)('featsift/package.json');
  return manifest.version;
}

export function featsift(): Command {
  const program = new Command('featsift')
    .description('Learn which columns of a table to keep, and why.')
    .exitOverride()
    .enablePositionalOptions()
    .configureHelp({ subcommandTerm: (command) => command.name() })
    .configureOutput({
      outputError: (message, write) => write(withoutToken(message).split('\n').map(visible).join('\n')),
    })
    .option('-V, --version', 'Print the version.')
    .on('option:version', () => {
      console.log(version());
      process.exit();
    })
    .helpOption('-h, --help', 'Print this help.')
    .helpCommand('help [command]', 'print the help of a command')
    .hook('preAction', (_, command) => spellOptionsAs(command.options.flatMap(({ long }) => long ?? [])));
  for (const add of [addSelect, addScore, addApply, addCompare, addDescribe, addUi]) add(program);
  return examples(program, [
    'select loans.csv --target default',
    'select correlated loans.csv --target default --out kept.csv --save selection.json',
    'apply selection.json new.csv --out kept.parquet',
    'score f-classif loans.csv --target default',
    'select correlated --help',
  ]);
}
