/** The time of the first call and of the fastest, in seconds. It repeats for about `seconds`, and at least once more if a call is short. */
export async function timeCalls(call, seconds = 2) {
  const times = [];
  const spent = () => times.reduce((a, b) => a + b, 0);
  while (times.length < 15 && (spent() < seconds || (times.length < 3 && spent() < 4 * seconds))) {
    const start = performance.now();
    await call();
    times.push((performance.now() - start) / 1000);
  }
  return { first: times[0], fastest: Math.min(...times) };
}
