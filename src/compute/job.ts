import { compile, type Kernel } from './kernel.js';
import { coreCount, type Thread, workers } from './pool.js';
import { type Session, type Start, startSession } from './protocol.js';
import { checkpoint, nextTurn, type Run } from './run.js';

/** Work that any thread can do. An item's result must not depend on which items its thread did before. */
export interface Task<Shared, Item, Result, Exports = unknown> {
  /** From the `.task.ts` file. */
  readonly start: Start<Shared, Item, Result, Exports>;
  /** The same file as the build embeds it for workers. Without it, all items run on the calling thread. */
  readonly script?: string;
  readonly kernel?: Kernel<Exports>;
  /** The memory that each further thread needs, in bytes, where that is more than a few columns. */
  bytes?(shared: Shared): number;
}

/** Items to do. They should take between about 1 and 50 ms each. */
export interface Batch<Item, Result, Kept = Result> {
  /** Names the work in progress reports. Without it there are none. */
  readonly stage?: string;
  readonly count: number;
  /** Roughly how many milliseconds all items take on one core, which decides whether workers pay. */
  readonly cost: number;
  item(index: number): Item;
  /** Reduces each result as it arrives, in no set order. */
  keep?(result: Result, index: number): Kept;
}

/** Starting a worker takes about this many milliseconds, so none starts until that much work has been seen. */
const START_UP = 40;
const ROUND_TRIP = 1.5;
/** Setting a worker up copies the shared input twice. */
const BYTES_PER_MS = 2e6;
/** What the workers of one job may hold together. */
const WORKER_BYTES = 96e6;

let workSeen = 0;
let lastId = 0;
const taskIds = new Map<string, number>();

/** A task with its shared input, which each thread sets up once for any number of batches. */
export class Job<Shared, Item, Result, Exports = unknown> {
  readonly #id = ++lastId;
  readonly #task: Task<Shared, Item, Result, Exports>;
  readonly #shared: Shared;
  readonly #run: Run;
  readonly #module?: WebAssembly.Module;
  readonly #helpers = new Map<Thread, Promise<boolean>>();
  #local?: Session<Item, Result>;
  #cost = 0;

  constructor(task: Task<Shared, Item, Result, Exports>, shared: Shared, run: Run) {
    this.#task = task;
    this.#shared = shared;
    this.#run = run;
    this.#module = task.kernel && compile(task.kernel);
  }

  /** Does the items on this thread and on as many workers as pay, and gives their results in order. */
  async map<Kept = Result>(batch: Batch<Item, Result, Kept>): Promise<Kept[]> {
    const { stage, count, cost, item, keep } = batch;
    const { signal, onProgress } = this.#run;
    signal?.throwIfAborted();
    const results = new Array<Kept>(count);
    if (count === 0) return results;
    const helpers = this.#recruit(count, cost);
    let [next, done] = [0, 0];
    const { promise: finished, resolve, reject } = Promise.withResolvers<void>();
    const fail = (error: unknown): void => {
      [next, done] = [count, Infinity];
      reject(error);
    };
    const doNext = async (perform: (item: Item) => unknown): Promise<void> => {
      const index = next++;
      const result = (await perform(item(index))) as Result;
      if (done > count) return;
      results[index] = keep ? keep(result, index) : (result as unknown as Kept);
      done++;
      if (stage) onProgress?.({ stage, done, total: count });
      if (done === count) resolve();
    };
    // A worker has two lanes, so that an item waits for it while this thread is busy. The last items go to free threads.
    const lane = async (thread: Thread, ready: Promise<boolean>, reserve: number): Promise<void> => {
      if (cost / count < START_UP && !(await ready)) return;
      const there = (item: Item): Promise<unknown> =>
        thread
          .ask({ type: 'run', job: this.#id, item })
          .catch(async (error) => ((await ready) ? Promise.reject(error) : done > count || this.#runHere(item)));
      while (next + reserve < count) await doNext(there);
    };
    const here = async (): Promise<void> => {
      await (helpers.length > 0 ? nextTurn() : checkpoint(this.#run));
      while (next < count) {
        await doNext((item) => this.#runHere(item));
        await (helpers.length > 0 && next < count ? nextTurn() : checkpoint(this.#run));
      }
    };
    const abort = (): void => fail(signal?.reason);
    signal?.addEventListener('abort', abort);
    for (const reserve of [1, helpers.length + 1]) {
      for (const [thread, ready] of helpers) lane(thread, ready, reserve).catch(fail);
    }
    try {
      await Promise.all([finished, here().catch(fail)]);
    } finally {
      signal?.removeEventListener('abort', abort);
    }
    signal?.throwIfAborted();
    return results;
  }

  close(): void {
    this.#local?.close();
    this.#local = undefined;
    for (const thread of this.#helpers.keys()) {
      // A worker that has died holds nothing to free.
      thread.ask({ type: 'close', job: this.#id }).catch(() => {});
      thread.letGo();
    }
    this.#helpers.clear();
  }

  #runHere(item: Item): Result | Promise<Result> {
    this.#local ??= startSession(this.#task.start, this.#shared, this.#module);
    return this.#local.run(item);
  }

  #recruit(count: number, cost: number): [Thread, Promise<boolean>][] {
    const { script } = this.#task;
    if (!script || count < 2 || cost < ROUND_TRIP) return [];
    workSeen += cost;
    this.#cost += cost;
    const bytes = this.#task.bytes?.(this.#shared) ?? 0;
    const affordable = Math.min(Math.max(1, WORKER_BYTES / bytes), this.#cost / (ROUND_TRIP + bytes / BYTES_PER_MS));
    const wanted = Math.floor(Math.min((this.#run.threads ?? coreCount()) - 1, count - 1, affordable));
    for (const thread of workers(wanted, workSeen > START_UP)) {
      if (this.#helpers.size < wanted && !this.#helpers.has(thread))
        this.#helpers.set(thread, this.#open(thread, script));
    }
    return [...this.#helpers];
  }

  /** Resolves to false if the worker cannot set up, and the other threads then do its share. */
  #open(thread: Thread, script: string): Promise<boolean> {
    const task = taskIds.getOrInsert(script, taskIds.size);
    const known = thread.tasks.has(task);
    thread.tasks.add(task);
    thread.hold();
    const request = { job: this.#id, task, script: known ? undefined : script, module: this.#module };
    return thread.ask({ type: 'open', ...request, shared: this.#shared }).then(
      () => true,
      () => false,
    );
  }
}

/** Runs `work` with a job, and closes the job after it. */
export async function withJob<Shared, Item, Result, Exports, T>(
  task: Task<Shared, Item, Result, Exports>,
  shared: Shared,
  run: Run,
  work: (job: Job<Shared, Item, Result, Exports>) => Promise<T>,
): Promise<T> {
  const job = new Job(task, shared, run);
  try {
    return await work(job);
  } finally {
    job.close();
  }
}

/** How many milliseconds of work go into one item when `chunks` groups small pieces. */
const CHUNK_COST = 2;

/** Cuts `count` pieces, which cost `cost` milliseconds in all, into runs [from, to) that are worth a message each. */
export function chunks(count: number, cost: number): [from: number, to: number][] {
  const size = Math.max(1, Math.min(count, Math.round((count * CHUNK_COST) / Math.max(cost, 1e-9))));
  return Array.from({ length: Math.ceil(count / size) }, (_, i) => [i * size, Math.min(count, (i + 1) * size)]);
}

/** Does a batch of small pieces, such as columns, with a task whose item is a list of them. */
export function mapPieces<Shared, Piece, Result, Exports, Kept = Result>(
  task: Task<Shared, Piece[], Result[], Exports>,
  shared: Shared,
  run: Run,
  { stage, count, cost, item, keep }: Batch<Piece, Result, Kept>,
): Promise<Kept[]> {
  const runs = chunks(count, cost);
  const results = new Array<Kept>(count);
  return withJob(task, shared, run, async (job) => {
    await job.map({
      stage,
      cost,
      count: runs.length,
      item(i) {
        const pieces: Piece[] = [];
        for (let j = runs[i][0]; j < runs[i][1]; j++) pieces.push(item(j));
        return pieces;
      },
      keep(pieces, i) {
        for (let j = runs[i][0], k = 0; k < pieces.length; j++, k++)
          results[j] = keep ? keep(pieces[k], j) : (pieces[k] as unknown as Kept);
      },
    });
    return results;
  });
}
