import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/spark/*.test.js'],
    globalSetup: 'test/spark/setup.js',
    // The test of cancellation takes every task slot.
    fileParallelism: false,
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
