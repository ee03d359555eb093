#!/usr/bin/env node
import { CommanderError } from 'commander';
import { explainMemory, FeatsiftError } from '../error.js';
import { featsift } from './program.js';
import { complain } from './terminal.js';

const EXIT = { data: 1, usage: 2, interrupted: 130 };

/** Says what went wrong in one message, and gives the exit status. */
function explain(thrown: unknown): number {
  if (thrown instanceof CommanderError) return thrown.exitCode === 0 ? 0 : EXIT.usage;
  const error = explainMemory(thrown);
  if (error instanceof Error && error.name === 'AbortError') return EXIT.interrupted;
  if (error instanceof Error && Reflect.get(Object(error.cause), 'code') === 'EPIPE') return 0;
  if (process.env.FEATSIFT_DEBUG) console.error(error);
  if (error instanceof FeatsiftError) {
    complain(error.message);
    return error.code === 'INVALID_OPTION' || error.code === 'UNKNOWN_OPTION' ? EXIT.usage : EXIT.data;
  }
  complain(`${error}. This was not foreseen: FEATSIFT_DEBUG=1 shows where it happened.`);
  return EXIT.data;
}

// A reader that has seen enough, such as `head`, closes the pipe. That is no failure, and files still get written.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') process.exit(explain(new FeatsiftError('FILE_ERROR', `Cannot print: ${error.message}.`)));
});
process.stderr.on('error', () => {});
process.on('uncaughtException', (error) => process.exit(explain(error)));

featsift()
  .parseAsync()
  .catch((error) => {
    process.exitCode = explain(error);
  });
