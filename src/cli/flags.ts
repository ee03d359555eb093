import { type Command, Option } from 'commander';
import { choicesOf, isTextual, kebab, respell, type Texts } from '../catalog.js';
import type { OptionSet } from '../options/option.js';

type Declared = OptionSet[string];

export const flagOf = (name: string): string => `--${kebab(name)}`;

/** What text stands for, where the option's name does not say. */
const PLACEHOLDERS = {
  target: 'column',
  weights: 'column',
  groups: 'column',
  time: 'column',
  validation: 'file',
  out: 'file',
  save: 'file',
  report: 'file',
  plot: 'file',
  decisions: 'file',
};

function placeholder(name: string, { kinds: [kind] }: Declared): string {
  if (kind === 'text') return Reflect.get(PLACEHOLDERS, name) ?? 'text';
  return kind === 'number' ? 'n' : kind === 'names' ? 'a,b' : 'name';
}

function helpOf(option: Declared): string {
  const choices = choicesOf(option);
  const fallback = option.default;
  const usual = ['string', 'number'].includes(typeof fallback) || fallback === true;
  return [
    respell(option.help, flagOf),
    ...(choices.length > 0 ? [`One of ${choices.join(', ')}.`] : []),
    ...(usual ? [`Default: ${fallback === true ? 'on' : fallback}.`] : []),
  ].join(' ');
}

/** An option's flag, which keeps its value under the option's own name. A switch has a second flag that turns it off. */
function flagsOf(name: string, option: Declared): Option[] {
  const flag = (syntax: string, help: string): Option =>
    Object.assign(new Option(syntax, help), { attributeName: () => name });
  if (option.kinds.every((kind) => kind === 'boolean')) {
    const off = flag(`--no-${kebab(name)}`, `The opposite of ${flagOf(name)}.`);
    return [flag(flagOf(name), helpOf(option)), off.hideHelp(option.default === false)];
  }
  const valued = flag(`${flagOf(name)} <${placeholder(name, option)}>`, helpOf(option));
  if (!option.kinds.includes('names')) return [valued];
  return [valued.argParser((names: string, earlier?: string) => (earlier ? `${earlier},${names}` : names))];
}

/** Gives a command the flags of each set of options, under the set's heading. Defaults and checks stay the library's. */
export function addFlags(command: Command, sets: Readonly<Record<string, OptionSet>>): Command {
  for (const [heading, set] of Object.entries(sets)) {
    const textual = Object.entries(set).filter(([, option]) => isTextual(option));
    for (const flag of textual.flatMap(([name, option]) => flagsOf(name, option))) {
      command.addOption(flag.helpGroup(`${heading}:`));
    }
  }
  return command;
}

/** As `addFlags`, but only once the command is chosen: making every method's flags would delay every run. */
export function addFlagsWhenChosen(command: Command, sets: Parameters<typeof addFlags>[1]): void {
  command.parent?.hook('preSubcommand', (_, chosen) => {
    if (chosen === command) addFlags(command, sets);
  });
}

export const examples = (command: Command, lines: readonly string[]): Command =>
  command.addHelpText('after', `\nExamples:\n${lines.map((line) => `  featsift ${line}`).join('\n')}`);

/** What a command was given. The flags that name columns and files are text. */
export type Flags = Texts & Readonly<Partial<Record<keyof typeof PLACEHOLDERS | 'engine', string>>>;
