import { defineConfig } from 'vitest/config';

// No test asserts on time; the limit only ends one that hangs.
const patience = { testTimeout: 600_000, hookTimeout: 600_000 };

export default defineConfig({
  test: {
    projects: [
      { test: { name: 'unit', include: ['test/**/*.test.js'], exclude: ['test/judges/**'], ...patience } },
      { test: { name: 'judges', include: ['test/judges/**/*.test.js'], ...patience } },
    ],
  },
});
