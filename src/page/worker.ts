import type { Progress } from '../compute/run.js';
import { explainMemory } from '../error.js';
import { inWords } from './fields.js';
import { session } from './session.js';

export type Session = typeof session;
/** Without a step, it only stops the one that is running. */
export type Request = { readonly id: number; readonly step?: keyof Session; readonly input?: unknown };
export type Reply = { readonly id: number } & ({ progress: Progress } | { result: unknown } | { error: string });

/** The least time between two reports of progress, in milliseconds. */
const FRAME = 40;

let running: AbortController | undefined;

self.addEventListener('message', async ({ data: { id, step, input } }: MessageEvent<Request>) => {
  running?.abort();
  if (!step) return;
  running = new AbortController();
  const reply = (message: Reply): void => self.postMessage(message);
  let reported = 0;
  const onProgress = (progress: Progress): void => {
    if (performance.now() - reported < FRAME) return;
    reported = performance.now();
    reply({ id, progress });
  };
  try {
    reply({ id, result: await session[step](input as never, { signal: running.signal, onProgress }) });
  } catch (error) {
    reply({ id, error: inWords((explainMemory(error) as Error).message) });
  }
});
