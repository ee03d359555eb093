import { FeatsiftError } from '../error.js';
import script from '../generated/worker.js';
import { packToLend } from './parcel.js';
import type { Reply, Request } from './protocol.js';

/** An idle worker ends after this many milliseconds, which frees its memory. */
const IDLE_LIFE = 10_000;

interface Port {
  postMessage(message: unknown, transfer: ArrayBuffer[]): void;
  terminate(): unknown;
  ref?(): void;
  unref?(): void;
}

function spawn(onReply: (reply: Reply) => void, onDeath: (cause: unknown) => void): Port {
  const node = globalThis.process?.getBuiltinModule?.('node:worker_threads');
  if (node) {
    const worker = new node.Worker(script, { eval: true, execArgv: [] });
    return worker.on('message', onReply).on('error', onDeath).on('messageerror', onDeath).on('exit', onDeath);
  }
  const url = URL.createObjectURL(new Blob([script], { type: 'text/javascript' }));
  const worker = new Worker(url);
  URL.revokeObjectURL(url);
  return Object.assign(worker, {
    onmessage: (event: MessageEvent<Reply>) => onReply(event.data),
    onerror: onDeath,
    onmessageerror: onDeath,
  });
}

/** One worker, which any number of jobs share. It keeps a process alive only while a job holds it. */
export class Thread {
  /** The tasks whose scripts it has been sent. */
  readonly tasks = new Set<number>();
  readonly #port: Port;
  readonly #waiting: { resolve(result: unknown): void; reject(error: unknown): void }[] = [];
  readonly #parcels: ArrayBuffer[] = [];
  #death?: FeatsiftError;
  #holders = 0;
  #idle?: ReturnType<typeof setTimeout>;

  constructor() {
    this.#port = spawn(
      (reply) => this.#settle(reply),
      (cause) => this.#die(cause),
    );
    this.#rest();
  }

  get holders(): number {
    return this.#holders;
  }

  hold(): void {
    this.#holders++;
    clearTimeout(this.#idle);
    this.#port.ref?.();
  }

  letGo(): void {
    if (--this.#holders === 0) this.#rest();
  }

  ask(request: Request): Promise<unknown> {
    return new Promise((resolve, reject) => {
      if (this.#death) return reject(this.#death);
      if (request.type === 'close') this.#port.postMessage(request, []);
      else {
        const [packed, parcel] = packToLend(request, this.#parcels);
        this.#port.postMessage({ ...packed, parcel }, [parcel]);
      }
      this.#waiting.push({ resolve, reject });
    });
  }

  #rest(): void {
    this.#port.unref?.();
    this.#idle = setTimeout(() => this.#die('idle'), IDLE_LIFE);
    this.#idle.unref?.();
  }

  #settle(reply: Reply): void {
    const waiter = this.#waiting.shift();
    if ('result' in reply && reply.parcel) this.#parcels.push(reply.parcel);
    if ('result' in reply) waiter?.resolve(reply.result);
    else waiter?.reject(reply.code ? new FeatsiftError(reply.code, reply.error.message) : reply.error);
  }

  #die(cause: unknown): void {
    const detail = cause instanceof Error ? ` (${cause.message})` : '';
    const message = `A worker thread died${detail}. If memory ran out, try \`threads\` 1.`;
    this.#death ??= new FeatsiftError('WORKER_FAILED', message, { cause });
    pool.delete(this);
    this.#port.terminate();
    for (const waiter of this.#waiting.splice(0)) waiter.reject(this.#death);
  }
}

const pool = new Set<Thread>();

export const coreCount = (): number => globalThis.navigator?.hardwareConcurrency ?? 1;

/** Up to `count` workers, the least busy first. New ones are started only if `mayStart`. */
export function workers(count: number, mayStart: boolean): Thread[] {
  try {
    while (mayStart && pool.size < count) pool.add(new Thread());
  } catch {
    // Where a policy forbids workers, the calling thread does all the work.
  }
  return [...pool].sort((a, b) => a.holders - b.holders).slice(0, count);
}
