// The main loop of a worker, in Node and in browsers. The build embeds it as a string.
import { FeatsiftError } from '../error.js';
import { packToKeep } from './parcel.js';
import { type Reply, type Request, type Session, type Start, startSession } from './protocol.js';

const port = (globalThis.process?.getBuiltinModule?.('node:worker_threads').parentPort ??
  self) as unknown as MessagePort;
const tasks = new Map<number, Promise<{ start: Start<unknown, unknown, unknown, unknown> }>>();
const sessions = new Map<number, Session<unknown, unknown> & { parcel?: ArrayBuffer }>();

async function serve(request: Request): Promise<{ result?: unknown; parcel?: ArrayBuffer }> {
  const { job, parcel } = request;
  const session = sessions.get(job);
  if (request.type === 'run') return { result: await (session as Session<unknown, unknown>).run(request.item), parcel };
  if (request.type === 'close') {
    session?.close();
    sessions.delete(job);
    return { parcel: session?.parcel };
  }
  const { task, script, shared, module } = request;
  if (script) tasks.set(task, import(`data:text/javascript;charset=utf-8,${encodeURIComponent(script)}`));
  const { start } = await (tasks.get(task) ?? Promise.reject(new Error('The task was never sent.')));
  sessions.set(job, { ...startSession(start, shared, module), parcel });
  return {};
}

let queue = Promise.resolve();
port.onmessage = ({ data }: MessageEvent<Request>) => {
  queue = queue.then(async () => {
    try {
      const { result: own, parcel } = await serve(data);
      const [result, buffers] = packToKeep(own);
      port.postMessage({ result, parcel } satisfies Reply, parcel ? [...buffers, parcel] : buffers);
    } catch (error) {
      port.postMessage({ error, code: error instanceof FeatsiftError ? error.code : undefined });
    }
  });
};
