import type { Job } from '../compute/job.js';

/** An item of work that had to be fetched, and roughly how many milliseconds it takes. */
export interface Fetched<Item> {
  readonly item: Item;
  readonly cost: number;
}

/** A wave ends once it has this much work, and an item for each of several threads. */
const [WAVE_COST, FEWEST_ITEMS] = [80, 8];

async function nextWave<T extends Fetched<unknown>>(source: AsyncIterator<T>): Promise<T[]> {
  const wave: T[] = [];
  for (let cost = 0; cost < WAVE_COST || wave.length < FEWEST_ITEMS;) {
    const { done, value } = await source.next();
    if (done) break;
    wave.push(value);
    cost += value.cost;
  }
  return wave;
}

/** Does a stream of items in order and closes the job. Its threads share one wave while the next is fetched. */
export async function* inWaves<T extends Fetched<Item>, Shared, Item, Result, Exports>(
  job: Job<Shared, Item, Result, Exports>,
  source: AsyncGenerator<T>,
): AsyncGenerator<[T, Result]> {
  try {
    for (let wave = await nextWave(source); wave.length > 0;) {
      const cost = wave.reduce((sum, fetched) => sum + fetched.cost, 0);
      const doing = job.map({ count: wave.length, cost, item: (i) => wave[i].item });
      const [results, next] = await Promise.all([doing, nextWave(source)]);
      for (const [i, result] of results.entries()) yield [wave[i], result];
      wave = next;
    }
  } finally {
    job.close();
    await source.return(undefined);
  }
}
