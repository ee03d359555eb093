import { commandOf, parseOptions, predictionFor, selectors, type Texts } from '../catalog.js';
import type { Run } from '../compute/run.js';
import { counted } from '../error.js';
import { copyBytes, readBytes } from '../formats/index.js';
import { readOptions } from '../formats/options.js';
import { commandFor, flagWords } from '../report/command.js';
import { decisionsCsv, report } from '../report/index.js';
import { outputColumns } from '../report/output-columns.js';
import type { Selection } from '../selectors/selection.js';
import { roleOptions } from '../sources/roles.js';
import type { Table } from '../table/table.js';
import { formFields } from './fields.js';

export type Download = 'csv' | 'parquet' | 'selection' | 'decisions' | 'report';

let opened: { file: File; reading: Record<string, unknown>; table: Table; notes: string[] };
let fitted: { selection: Selection; html: string };

/** What the page can ask of its worker. Each step needs the one before it, and one that is aborted changes nothing. */
export const session = {
  async forms() {
    const everywhere = (name: string): boolean => selectors.every(({ definition }) => name in definition.options);
    return {
      reading: formFields(readOptions),
      shared: formFields(selectors[0].definition.options).filter(({ name }) => everywhere(name)),
      selectors: selectors.map(({ definition: { command, summary, options } }) => ({
        command,
        summary,
        own: formFields(options).filter(({ name }) => !everywhere(name)),
      })),
    };
  },

  async read({ file, texts }: { file: File; texts: Texts }, run: Run) {
    const [reading, notes] = [parseOptions(readOptions, texts), [] as string[]];
    const table = await readBytes(file, { ...reading, ...run, onNote: (note) => notes.push(note) });
    run.signal?.throwIfAborted();
    opened = { file, reading, table, notes };
    return { names: table.names, size: `${counted(table.numRows, 'row')}, ${counted(table.names.length, 'column')}` };
  },

  async fit(texts: Texts, run: Run) {
    const { file, reading, table, notes } = opened;
    const [Chosen] = selectors.filter((selector) => commandOf(selector) === texts.selector);
    const selector = new Chosen(parseOptions(Chosen.definition.options, texts, await predictionFor(texts, table)));
    const { target, weights, groups } = texts as Record<string, string | undefined>;
    const selection = await selector.fit(table, target, { weights, groups, ...run });
    const command = commandFor(
      selection,
      file.name,
      flagWords({ ...roleOptions, ...readOptions }, { weights, groups, ...reading }),
    );
    const html = await report(selection, { data: table, weights, file: file.name, command, readingNotes: notes });
    run.signal?.throwIfAborted();
    fitted = { selection, html };
    return html;
  },

  async download(kind: Download, run: Run): Promise<File> {
    const [{ file, reading, table }, { selection, html }] = [opened, fitted];
    const named = (content: Blob | string, ending: string): File =>
      new File([content], `${file.name.replace(/\.\w+(\.gz)?$/i, '')}-${ending}`);
    if (kind === 'selection') return named(JSON.stringify(selection, null, 2), 'selection.json');
    if (kind === 'decisions') return named(await decisionsCsv(selection), 'decisions.csv');
    if (kind === 'report') return named(html, 'report.html');
    const options = { ...reading, ...run, fields: selection.columns, outFormat: kind };
    return named(await copyBytes(file, outputColumns(selection, table.names), options), `kept.${kind}`);
  },
};
