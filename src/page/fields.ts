import { choicesOf, isTextual, respell } from '../catalog.js';
import type { OptionSet } from '../options/option.js';
import { heading } from '../report/grid.js';

/** An option as a form asks for it. Unlike the option, it can pass between threads. */
export interface FormField {
  readonly name: string;
  readonly label: string;
  readonly help: string;
  readonly input: 'choice' | 'share' | 'number' | 'text';
  /** Each as its text and its label. */
  readonly choices: readonly (readonly [string, string])[];
  /** The default as text, or nothing. */
  readonly usual: string;
}

const SWITCH = [
  ['true', 'yes'],
  ['false', 'no'],
] as const;

/** A message that names options as the form does. */
export const inWords = (message: string): string => respell(message, (option) => `“${heading(option)}”`);

function inputOf({ kinds, min, max }: OptionSet[string], choices: number): FormField['input'] {
  if (kinds.includes('text') || kinds.includes('names')) return 'text';
  if (!kinds.includes('number')) return 'choice';
  if (choices > 0) return 'text';
  return min === 0 && max === 1 ? 'share' : 'number';
}

export function formFields(set: OptionSet): FormField[] {
  return Object.entries(set)
    .filter(([, option]) => isTextual(option))
    .map(([name, option]) => {
      const choices = option.kinds.includes('boolean')
        ? SWITCH
        : choicesOf(option).map((word) => [word, word] as const);
      const help = `${inWords(option.help)}${option.kinds.includes('names') ? ' Put commas between them.' : ''}`;
      const usual = String(option.default ?? '');
      return { name, label: heading(name), help, input: inputOf(option, choices.length), choices, usual };
    });
}
