/** What went wrong, for a program to act on. Only `INVALID_OPTION` and `UNKNOWN_OPTION` concern the call itself. */
export type ErrorCode =
  | 'INVALID_OPTION'
  | 'UNKNOWN_OPTION'
  | 'UNKNOWN_COLUMN'
  | 'INVALID_DATA'
  | 'AMBIGUOUS_DATA'
  | 'INVALID_TARGET'
  | 'INVALID_SELECTION'
  | 'FILE_ERROR'
  | 'LIMIT_EXCEEDED'
  | 'OUT_OF_MEMORY'
  | 'WORKER_FAILED'
  | 'ENGINE_ERROR'
  | 'MISSING_DEPENDENCY';

/**
 * Anything that a user can get wrong. A message puts the user's text in double quotes (see `quote`) and an option's
 * name in backticks, which the command line respells as a flag.
 */
export class FeatsiftError extends Error {
  override readonly name = 'FeatsiftError';
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

/** A column's name or a cell's value as messages show it. */
export const quote = (text: string | number | boolean | null): string => JSON.stringify(String(text));

/** A count as messages show it, without the start-up cost of `Intl`. */
export const counted = (count: number, noun: string, plural = `${noun}s`): string =>
  `${String(Math.round(count)).replace(/\B(?=(\d{3})+$)/g, ',')} ${count === 1 ? noun : plural}`;

/** A statistic as messages show it. */
export function figure(value: number): string {
  const rounded = Number(value.toPrecision(3));
  return rounded !== 0 && Math.abs(rounded) < 1e-3 ? rounded.toExponential() : String(rounded);
}

/** Turns the platform's report of exhausted memory into ours, and leaves any other error as it is. */
export function explainMemory(error: unknown): unknown {
  const exhausted = error instanceof RangeError && /allocat|memory|invalid (typed )?array length/i.test(error.message);
  const advice = 'Out of memory. Use fewer columns, draw rows with `sample`, or leave the table in DuckDB or Spark.';
  return exhausted ? new FeatsiftError('OUT_OF_MEMORY', advice, { cause: error }) : error;
}
