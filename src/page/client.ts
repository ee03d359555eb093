import type { Progress } from '../compute/run.js';
import type { Reply, Request, Session } from './worker.js';

type Outcome<Step extends keyof Session> = Awaited<ReturnType<Session[Step]>>;

/** The page's end of its worker, which does one step at a time. */
export class Client {
  readonly #worker: Worker;
  #id = 0;
  #waiting?: { resolve(result: never): void; reject(error: Error): void };

  constructor(script: string, onProgress: (progress: Progress) => void) {
    this.#worker = new Worker(URL.createObjectURL(new Blob([script], { type: 'text/javascript' })));
    this.#worker.onerror = ({ message }) => this.#waiting?.reject(new Error(`The worker failed: ${message}`));
    this.#worker.onmessage = ({ data: reply }: MessageEvent<Reply>) => {
      if (reply.id !== this.#id) return;
      if ('progress' in reply) onProgress(reply.progress);
      else if ('error' in reply) this.#waiting?.reject(new Error(reply.error));
      else this.#waiting?.resolve(reply.result as never);
    };
  }

  /** Starts a step in place of the running one, whose promise then never settles. */
  ask<Step extends keyof Session>(step: Step, input?: Parameters<Session[Step]>[0]): Promise<Outcome<Step>> {
    return new Promise((resolve, reject) => {
      this.#waiting = { resolve, reject };
      this.#send({ step, input });
    });
  }

  cancel(): void {
    this.#send({});
  }

  #send(request: Omit<Request, 'id'>): void {
    this.#worker.postMessage({ id: ++this.#id, ...request });
  }
}
