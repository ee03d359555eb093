import { Client } from './client.js';
import { element, fieldsOf, offerColumns, textsOf } from './form.js';
import type { Download } from './session.js';

const part = <Kind extends HTMLElement>(selector: string): Kind => document.querySelector(selector) as Kind;
const list = (name: string): HTMLSelectElement => part(`select[name=${name}]`);

const [reading, method] = [part<HTMLFormElement>('#reading'), part<HTMLFormElement>('#method')];
const [choices, run] = [part<HTMLFieldSetElement>('#choices'), part<HTMLButtonElement>('#run')];
const [progress, report] = [part<HTMLProgressElement>('#progress'), part('#report')];
const picker = part<HTMLInputElement>('#file');
const downloads = document.querySelectorAll<HTMLButtonElement>('#downloads button');

const client = new Client(JSON.parse(part('#worker').textContent), ({ stage, done, total }) => {
  part('#stage').textContent = stage;
  progress.value = done / total;
});
const forms = await client.ask('forms');
let file: File | undefined;

function showWorking(stage?: string): void {
  part('#working').hidden = stage === undefined;
  run.hidden = stage !== undefined;
  part('#stage').textContent = stage ?? '';
  progress.removeAttribute('value');
}

/** A report that no longer answers to the form is dimmed, and nothing can be downloaded from it. */
function showStale(stale: boolean): void {
  document.body.classList.toggle('stale', stale);
  for (const button of downloads) button.disabled = stale;
}

function showReport(html?: string): void {
  report.hidden = part('#downloads').hidden = html === undefined;
  part('#welcome').hidden = html !== undefined;
  // A new frame each time, since loading into the old one would add to the browser's history.
  const frame = element('iframe', { title: 'Report', srcdoc: html });
  frame.sandbox.add('allow-scripts');
  report.replaceChildren(html === undefined ? '' : frame);
  showStale(false);
}

/** Shows the progress of a step, and then its error if it fails. */
async function attempt<Result>(stage: string, step: Promise<Result>): Promise<Result | undefined> {
  part('#error').hidden = true;
  showWorking(stage);
  try {
    return await step;
  } catch (error) {
    Object.assign(part('#error'), { hidden: false, textContent: (error as Error).message });
    return undefined;
  } finally {
    showWorking();
  }
}

async function read(chosen = file): Promise<void> {
  if (!chosen) return;
  file = chosen;
  choices.disabled = run.disabled = true;
  showReport();
  part('#file-name').textContent = file.name;
  part('#file-size').textContent = 'not read yet';
  const table = await attempt('reading', client.ask('read', { file, texts: textsOf(reading) }));
  if (!table) return void Object.assign(part('#reading-details'), { open: true });
  part('#file-size').textContent = table.size;
  for (const role of ['target', 'weights', 'groups']) offerColumns(list(role), table.names);
  choices.disabled = run.disabled = false;
}

async function fit(): Promise<void> {
  showStale(true);
  const html = await attempt('selecting', client.ask('fit', textsOf(method)));
  if (html) showReport(html);
}

async function download(kind: Download): Promise<void> {
  const made = await attempt('writing', client.ask('download', kind));
  if (!made) return;
  const href = URL.createObjectURL(made);
  element('a', { href, download: made.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function showSelector(): void {
  const { summary, own } = forms.selectors[list('selector').selectedIndex];
  part('#selector-summary').textContent = `${summary}.`;
  part('#options').replaceChildren(...fieldsOf(own));
}

reading.append(...fieldsOf(forms.reading));
part('#shared-options').append(...fieldsOf(forms.shared));
list('selector').append(...forms.selectors.map(({ command }) => new Option(command)));
showSelector();

picker.addEventListener('change', () => {
  read(picker.files?.[0]);
  // The same file can then be chosen again, after it has been edited.
  picker.value = '';
});
reading.addEventListener('change', () => read());
list('selector').addEventListener('change', showSelector);
// Once there is a result, or one on its way, it follows the form.
method.addEventListener('change', () => (!report.hidden || run.hidden) && fit());
method.addEventListener('submit', (event) => {
  event.preventDefault();
  fit();
});
part('#cancel').addEventListener('click', () => {
  client.cancel();
  showWorking();
});
for (const button of downloads) button.addEventListener('click', () => download(button.value as Download));
for (const type of ['dragover', 'dragleave', 'drop'] as const) {
  document.addEventListener(type, (event) => {
    event.preventDefault();
    document.body.classList.toggle('dragging', type === 'dragover');
    if (type === 'drop' && event.dataTransfer?.files[0]) read(event.dataTransfer.files[0]);
  });
}
// A file that was chosen while the worker was starting.
read(picker.files?.[0]);
