import { type Checked, option } from '../options/option.js';
import { callback, custom, integer } from '../options/values.js';

/** How far one stage of a call has come. A call goes through several stages, and may repeat one. */
export interface Progress {
  readonly stage: string;
  readonly done: number;
  readonly total: number;
}

export const runOptions = {
  signal: option(
    custom<AbortSignal>('an AbortSignal', (value) => value instanceof AbortSignal),
    'Stops the work, which then rejects with the reason of the signal.',
  ),
  onProgress: option(callback<(progress: Progress) => void>(), 'Called as each stage of the work advances.'),
  threads: option(integer(1), 'The most threads to use, this one included. By default, one for each core.'),
};

/** What every long computation is handed. It can be passed on as the context of a nested fit. */
export type Run = Partial<Checked<typeof runOptions>>;

export const runOf = ({ signal, onProgress, threads }: Run): Run => ({ signal, onProgress, threads });

/** How long work may hold the thread before timers, input and an abort get their turn, in milliseconds. */
const TIME_SLICE = 20;

let lastTurn = 0;

/** Lets the event loop run once. */
export async function nextTurn(): Promise<void> {
  await new Promise<unknown>((resolve) => {
    if (typeof setImmediate === 'function') return void setImmediate(resolve);
    // Browsers hold back a nested timer by 4 ms, but not a message.
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = resolve;
    port2.postMessage(0);
  });
  lastTurn = performance.now();
}

/** Call between steps of long work: it gives other code a turn now and then, and throws once the run is aborted. */
export async function checkpoint(run: Run, progress?: Progress): Promise<void> {
  if (progress) run.onProgress?.(progress);
  if (performance.now() - lastTurn > TIME_SLICE) await nextTurn();
  run.signal?.throwIfAborted();
}
