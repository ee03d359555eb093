import type { Texts } from '../catalog.js';
import type { FormField } from './fields.js';

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** A number from 0 to 1, with a slider beside it. */
function share(name: string, usual: string): HTMLElement[] {
  const range = { min: '0', max: '1', step: '0.01', value: usual };
  const slider = element('input', { type: 'range', ...range });
  const box = element('input', { type: 'number', name, ...range });
  slider.addEventListener('input', () => Object.assign(box, { value: slider.value }));
  box.addEventListener('input', () => Object.assign(slider, { value: box.value }));
  return [slider, box];
}

function controls({ name, input, choices, usual }: FormField): HTMLElement[] {
  if (input === 'share') return share(name, usual);
  if (input === 'number') return [element('input', { type: 'number', name, step: 'any', value: usual })];
  if (input === 'text') return [element('input', { type: 'text', name, value: usual, spellcheck: false })];
  const options = choices.map(([value, label]) => new Option(label, value, false, value === usual));
  return [element('select', { name }, ...(usual === '' ? [new Option('not set', '')] : []), ...options)];
}

export const fieldsOf = (fields: readonly FormField[]): HTMLElement[] =>
  fields.map((field) =>
    element(
      'label',
      { className: 'field' },
      element('span', {}, field.label),
      ...controls(field),
      element('small', {}, field.help),
    ),
  );

/** Offers the columns in a list, whose choice stays if the new table has that column too. */
export function offerColumns(list: HTMLSelectElement, names: readonly string[]): void {
  const chosen = list.value;
  list.replaceChildren(new Option('none', ''));
  for (const name of names) list.add(new Option(name, name, false, name === chosen));
}

/** What is filled in. */
export const textsOf = (form: HTMLFormElement): Texts =>
  Object.fromEntries([...new FormData(form)].filter(([, text]) => text !== '')) as Texts;
