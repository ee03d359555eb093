import type { ErrorCode } from '../error.js';
import { borrow, type Workspace } from './kernel.js';

/** What a `.task.ts` file exports: it sets up from what all items share, and gives the function that does one. */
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

export type Request =
  | { type: 'open'; job: number; task: number; script?: string; module?: WebAssembly.Module; shared: unknown }
  | { type: 'run'; job: number; item: unknown }
  | { type: 'close'; job: number };

/** A worker answers every request, in order. */
export type Reply = { result: unknown } | { error: Error; code?: ErrorCode };

/**
 * Prepares a message with a movable copy of each typed array in it. Cloning would copy twice, and would copy the whole
 * buffer behind a small view.
 */
export function pack<T>(message: T): [T, ArrayBuffer[]] {
  const buffers: ArrayBuffer[] = [];
  const visit = (value: unknown): unknown => {
    if (typeof value !== 'object' || value === null) return value;
    if (ArrayBuffer.isView(value)) {
      if (value.buffer[Symbol.toStringTag] === 'SharedArrayBuffer') return value;
      // Not `value.slice`, which on one of Node's buffers makes no copy.
      const copy = Uint8Array.prototype.slice.call(value);
      buffers.push(copy.buffer);
      return copy;
    }
    if (Array.isArray(value)) return value.map(visit);
    if (Object.getPrototypeOf(value) !== Object.prototype) return value;
    return Object.fromEntries(Object.entries(value).map(([key, entry]) => [key, visit(entry)]));
  };
  return [visit(message) as T, buffers];
}
