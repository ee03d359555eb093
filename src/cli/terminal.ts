import { createRequire } from 'node:module';
import type { SingleBar } from 'cli-progress';
import { respell } from '../catalog.js';
import type { Progress } from '../compute/run.js';
import { visible } from '../report/markup.js';
import { flagOf } from './flags.js';

/** Work that ends within this many milliseconds shows no bar. */
const QUIET = 300;

let knownFlags = new Set<string>();
let bar: SingleBar | undefined;

/** From now on, messages name an option by its flag, if it is one of these. */
export function spellOptionsAs(flags: readonly string[]): void {
  knownFlags = new Set(flags);
}

function createBar(): SingleBar {
  const { SingleBar, Presets }: typeof import('cli-progress') = createRequire(import.meta.url)('cli-progress');
  const format = '{bar} {percentage}%  {stage}';
  return new SingleBar({ format, barsize: 24, clearOnComplete: true, linewrap: true }, Presets.shades_classic);
}

/** Keeps a bar on a terminal up to date, until the next thing is printed. */
export function showProgress({ stage, done, total }: Progress): void {
  if (!process.stderr.isTTY || performance.now() < QUIET) return;
  bar ??= createBar();
  const payload = { stage: visible(stage).slice(0, Math.max(0, (process.stderr.columns || 80) - 32)) };
  if (bar.isActive) bar.update(done / total, payload);
  else bar.start(1, done / total, payload);
}

/** Text that may repeat an argument, without the parameters of a Spark address, which can hold a token. */
export const withoutToken = (text: string): string => text.replace(/(sc:\/\/[^/;\s]*)\/?;.*?('?)$/gim, '$1$2');

function say(label: string, message: string): void {
  bar?.stop();
  const spelt = respell(message, (name) => (knownFlags.has(flagOf(name)) ? flagOf(name) : undefined));
  process.stderr.write(`${label}${visible(spelt)}\n`);
}

export const complain = (message: string): void => say('error: ', message);
export const note = (message: string): void => say('note: ', message);
export const inform = (message: string): void => say('', message);

export function print(text: string, stream: NodeJS.WriteStream = process.stdout): void {
  bar?.stop();
  stream.write(`${text}\n`);
}

export const asJson = (value: unknown): string => JSON.stringify(value, null, 2);
