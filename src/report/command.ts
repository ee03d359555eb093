import { commandOf, joinNames, kebab, models, scorers, selectors } from '../catalog.js';
import type { OptionSet } from '../options/option.js';
import type { Selection } from '../selectors/selection.js';

const quoted = (word: string): string => (/^[\w%+,./:=@-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

/** A line for a POSIX shell. */
export const commandLine = (words: readonly string[]): string => ['featsift', ...words].map(quoted).join(' ');

/** A recorded value as a flag takes it, unless it came from code that the command does not have. */
function spelt(value: unknown, { kinds, choices }: OptionSet[string]): string | undefined {
  if (Array.isArray(value)) return kinds.includes('names') ? joinNames(value) : undefined;
  if (typeof value === 'string' && !kinds.includes('text') && !choices?.includes(value)) {
    const scorer = kinds.includes('scorer') ? scorers.find(({ name }) => name === value) : undefined;
    return scorer && commandOf(scorer);
  }
  if (typeof value !== 'object' || value === null) return String(value);
  const model = models.find(({ name }) => name === Reflect.get(value, 'name'));
  const settings = model && changed(model.definition.options, Reflect.get(value, 'options'));
  return model && settings && [kebab(model.name), ...settings.map(([flag, text]) => `${flag}=${text}`)].join(':');
}

/** The flag and the text of each option that differs from its default, if text can say them all. */
function changed(set: OptionSet, options: Readonly<Record<string, unknown>>): [string, string][] | undefined {
  const settings = Object.entries(set)
    .filter(([name, option]) => options[name] !== undefined && options[name] !== option.default)
    .map(([name, option]) => [kebab(name), spelt(options[name], option)]);
  return settings.every(([, text]) => text !== undefined) ? (settings as [string, string][]) : undefined;
}

/** The words for options, such as a reader's, that `set` declares. */
export function flagWords(set: OptionSet, options: Readonly<Record<string, unknown>>): string[] | undefined {
  const switches = new Set(
    Object.keys(set)
      .filter((name) => set[name].kinds.join() === 'boolean')
      .map(kebab),
  );
  return changed(set, options)?.flatMap(([flag, text]) =>
    switches.has(flag) ? `--${text === 'true' ? '' : 'no-'}${flag}` : [`--${flag}`, text],
  );
}

/** The command that makes a selection again from `file`, unless the selection rests on a user's own code. */
export function commandFor(selection: Selection, file: string, further: readonly string[] = []): string | undefined {
  const { definition } = selectors.find(({ name }) => name === selection.selector) ?? {};
  const words = definition && flagWords(definition.options, selection.options);
  const target = selection.target === null ? [] : ['--target', selection.target];
  return words && commandLine(['select', definition.command, file, ...target, ...words, ...further]);
}
