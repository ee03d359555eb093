import { expect, test } from 'vitest';
import { withJob } from '../src/compute/job.js';
import { withKernel } from '../src/compute/kernel.js';
import { explainMemory } from '../src/error.js';
import kernel from '../src/generated/moments.kernel.js';
import { fill } from './support/tables.js';

/** A task that doubles its item here, and does `body` in a worker. */
const task = (body) => ({
  start: () => (item) => item.map((value) => 2 * value),
  script: `export const start = () => (item) => { ${body} };`,
});
const doubling = task('return item.map((value) => 2 * value);');

/** Each item is said to be long, so that the workers get theirs at once. */
const map = (work, run = {}) =>
  withJob(work, undefined, { threads: 3, ...run }, (job) =>
    job.map({
      stage: 'test',
      count: 12,
      cost: 1e4,
      item: (i) => Float64Array.of(0, i).subarray(1),
      keep: ([value]) => value,
    }),
  );
const doubled = fill(12, (i) => 2 * i);

test('workers take a share of the items', async () => {
  const results = await map(task('return [-1];'));
  expect(results).toContain(-1);
  expect(results.every((value, i) => value === -1 || value === 2 * i)).toBe(true);
});

test('with one thread no worker is used', async () => {
  expect(await map(task('return [-1];'), { threads: 1 })).toEqual(doubled);
});

test('concurrent jobs share the pool, and each gets its results in order', async () => {
  expect(await Promise.all(fill(5, () => map(doubling)))).toEqual(fill(5, () => doubled));
});

test('progress counts every item', async () => {
  const reports = [];
  await map(doubling, { onProgress: ({ done }) => reports.push(done) });
  expect(reports).toEqual(fill(12, (i) => i + 1));
});

test.each([
  ['dies', 'process.exit(1);', { code: 'WORKER_FAILED' }],
  ['throws', 'throw new TypeError("broken");', { message: 'broken' }],
])('a worker that %s rejects the call, and the pool works on', async (_, body, error) => {
  await expect(map(task(body))).rejects.toMatchObject(error);
  expect(await map(doubling)).toEqual(doubled);
});

test('an abort rejects with its reason, and the pool works on', async () => {
  const controller = new AbortController();
  await expect(map(doubling, { signal: controller.signal, onProgress: () => controller.abort('stop') })).rejects.toBe(
    'stop',
  );
  expect(await map(doubling)).toEqual(doubled);
});

test('where a worker cannot load its script, this thread does the work', async () => {
  expect(await map({ ...doubling, script: 'not a script' })).toEqual(doubled);
});

test('a kernel that runs out of memory gives a clear error', () => {
  const exhaust = () => {
    try {
      withKernel(kernel, (space) => space.allocate(Float64Array, 1e9));
    } catch (error) {
      return explainMemory(error);
    }
  };
  expect(exhaust()).toMatchObject({ name: 'FeatsiftError', code: 'OUT_OF_MEMORY' });
});
