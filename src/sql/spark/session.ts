import { randomUUID } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import { Client, type ClientReadableStream, credentials, Metadata, type ServiceError, status } from '@grpc/grpc-js';
import { tableFromIPC } from 'apache-arrow';
import { FeatsiftError } from '../../error.js';
import { closedError, type Row } from '../engine.js';
import type { Address } from './address.js';
import { INTERRUPT_BY_OPERATION, type Method, procedure, type Response } from './protocol.js';

/** How long to wait for the server to answer an interrupt or the end of a session. */
const FAREWELL_MS = 5000;
const REPEAT_MS = 100;
/** Pings find a connection that was lost in silence. By default a server allows one every five minutes. */
const KEEPALIVE_MS = 330_000;

export interface Session {
  /** Resolves once the server has reported the plan done and `visit` has seen every row. */
  run(plan: object, signal?: AbortSignal, visit?: (row: Row) => void): Promise<void>;
  close(): Promise<void>;
}

/** The error has no cause, since gRPC's own holds the server's words unfiltered. */
function explain({ code, details = '' }: ServiceError, { authority, token }: Address): FeatsiftError {
  const words = (token ? details.replaceAll(token, '[token]') : details).replace(
    /;?\s*\n(== SQL|\s*'?\w+ [[(]).*/s,
    '',
  );
  const problem =
    code === status.UNAUTHENTICATED || code === status.PERMISSION_DENIED
      ? `Spark at ${authority} refused ${token ? 'the token' : 'a call without a token'}`
      : code === status.UNAVAILABLE || code === status.CANCELLED
        ? `Spark at ${authority} cannot be reached, or the connection was lost`
        : 'Spark';
  return new FeatsiftError('ENGINE_ERROR', `${problem}: ${words.trim()}`);
}

function visitRows(data: Uint8Array, visit: (row: Row) => void): void {
  const table = tableFromIPC(data);
  const columns = table.schema.fields.map((_, j) => Array.from(table.getChildAt(j) ?? []));
  for (let i = 0; i < table.numRows; i++) {
    visit(columns.map((cells) => (typeof cells[i] === 'bigint' ? Number(cells[i]) : cells[i])));
  }
}

/** A session of its own on a Spark Connect server. The token stays in this closure, where no inspection shows it. */
export function openSession(address: Address, ca?: string): Session {
  const { authority, encrypted, token, userId = 'featsift', headers } = address;
  const security = encrypted ? credentials.createSsl(ca ? Buffer.from(ca) : null) : credentials.createInsecure();
  const client = new Client(`dns:${authority}`, security, {
    'grpc.max_receive_message_length': -1,
    'grpc.keepalive_time_ms': KEEPALIVE_MS,
    // A proxy is another machine, so it may carry a token only under TLS.
    'grpc.enable_http_proxy': Number(encrypted || !token),
  });
  const metadata = new Metadata();
  for (const [name, value] of headers) metadata.set(name, value);
  if (token) metadata.set('authorization', `Bearer ${token}`);
  const session = { sessionId: randomUUID(), user: { id: userId } };
  const running = new Set<() => Promise<void>>();
  let closed: Promise<void> | undefined;

  /** A failure is not reported: the server is gone or will time the session out, and an earlier error says more. */
  const tell = (method: Method, request: object): Promise<void> =>
    new Promise((resolve) => {
      const options = { deadline: Date.now() + FAREWELL_MS };
      client.makeUnaryRequest(...procedure(method), { ...session, ...request }, metadata, options, () => resolve());
    });

  const interrupt = (operationId: string): Promise<void> =>
    tell('Interrupt', { operationId, interruptType: INTERRUPT_BY_OPERATION });

  /**
   * Spark carries on with a job whose call has merely ended, ignores an interrupt that overtakes its job, and fails to
   * release a session whose job is still ending. So this repeats the interrupt until the server itself ends the call.
   */
  async function stop(
    call: ClientReadableStream<Response>,
    operationId: string,
    ended: Promise<unknown>,
  ): Promise<void> {
    const deadline = Date.now() + FAREWELL_MS;
    do await interrupt(operationId);
    while (Date.now() < deadline && (await Promise.race([ended.then(() => false), setTimeout(REPEAT_MS, true)])));
    call.cancel();
  }

  async function follow(call: AsyncIterable<Response>, operationId: string, visit?: (row: Row) => void): Promise<void> {
    try {
      for await (const { arrowBatch } of call) if (arrowBatch && visit) visitRows(arrowBatch.data, visit);
    } catch (error) {
      // If it was the connection that failed, the job is still running.
      await interrupt(operationId);
      throw error instanceof Error && 'details' in error ? explain(error as ServiceError, address) : error;
    }
  }

  return {
    async run(plan, signal, visit) {
      signal?.throwIfAborted();
      if (closed) throw closedError();
      const operationId = randomUUID();
      const request = { ...session, plan, operationId };
      const call = client.makeServerStreamRequest(...procedure('ExecutePlan'), request, metadata);
      const ended = Promise.allSettled([follow(call, operationId, visit)]);
      const cancel = (): Promise<void> => stop(call, operationId, ended);
      signal?.addEventListener('abort', cancel);
      running.add(cancel);
      const [outcome] = await ended;
      signal?.removeEventListener('abort', cancel);
      running.delete(cancel);
      signal?.throwIfAborted();
      if (outcome.status === 'rejected') throw closed ? closedError() : outcome.reason;
    },

    close() {
      closed ??= Promise.all(Array.from(running, (cancel) => cancel()))
        .then(() => tell('ReleaseSession', {}))
        .then(() => client.close());
      return closed;
    },
  };
}
