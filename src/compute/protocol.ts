import type { ErrorCode } from '../error.js';
import { borrow, type Workspace } from './kernel.js';

/**
 * What a `.task.ts` file exports: it sets up from what all items share, and gives the function that does one. An item's
 * arrays are only lent, and may be views on a larger buffer.
 */
export type Start<Shared, Item, Result, Exports> = (
  shared: Shared,
  space: Workspace<Exports>,
) => (item: Item) => Result | Promise<Result>;

/** A started task on one thread. */
export interface Session<Item, Result> {
  run(item: Item): Result | Promise<Result>;
  close(): void;
}

export function startSession<Shared, Item, Result, Exports>(
  start: Start<Shared, Item, Result, Exports>,
  shared: Shared,
  module?: WebAssembly.Module,
): Session<Item, Result> {
  const loan = module && borrow<Exports>(module);
  return { run: start(shared, loan?.space as Workspace<Exports>), close: () => loan?.giveBack() };
}

/** The arrays of a request lie in its `parcel`, which comes back when the item is done or the job is closed. */
export type Request = { job: number; parcel?: ArrayBuffer } & (
  | { type: 'open'; task: number; script?: string; module?: WebAssembly.Module; shared: unknown }
  | { type: 'run'; item: unknown }
  | { type: 'close' }
);

/** A worker answers every request, in order. */
export type Reply = { result: unknown; parcel?: ArrayBuffer } | { error: Error; code?: ErrorCode };
