// The main loop of a worker, in Node and in browsers. The build embeds it as a string.
import { FeatsiftError } from '../error.js';
import { packToKeep } from './parcel.js';
import { type Reply, type Request, type Session, type Start, startSession } from './protocol.js';

const port = (globalThis.process?.getBuiltinModule?.('node:worker_threads').parentPort ??
  self) as unknown as MessagePort;
const tasks = new Map<number, Promise<{ start: Start<unknown, unknown, unknown, unknown> }>>();
const sessions = new Map<number, Session<unknown, unknown>>();

async function serve(request: Request): Promise<unknown> {
  const { job } = request;
  if (request.type === 'run') return (sessions.get(job) as Session<unknown, unknown>).run(request.item);
  if (request.type === 'close') {
    sessions.get(job)?.close();
    return sessions.delete(job);
  }
  const { task, script, shared, module } = request;
  if (script) tasks.set(task, import(`data:text/javascript;charset=utf-8,${encodeURIComponent(script)}`));
  const { start } = await (tasks.get(task) ?? Promise.reject(new Error('The task was never sent.')));
  sessions.set(job, startSession(start, shared, module));
  return true;
}

let queue = Promise.resolve();
port.onmessage = ({ data }: MessageEvent<Request>) => {
  queue = queue.then(async () => {
    try {
      const [result, buffers] = packToKeep(await serve(data));
      const parcel = data.type === 'run' ? data.parcel : undefined;
      port.postMessage({ result, parcel } satisfies Reply, parcel ? [...buffers, parcel] : buffers);
    } catch (error) {
      port.postMessage({ error, code: error instanceof FeatsiftError ? error.code : undefined });
    }
  });
};
