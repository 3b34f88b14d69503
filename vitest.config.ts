import { defaultExclude, defineConfig } from 'vitest/config';

/** What `npm test` leaves out: the dashboard needs Chromium, and the walk would take it past three minutes. */
const APART: Record<string, string> = {
  dashboard: 'apps/web/**/*.test.ts',
  access: 'apps/server/test/access/walk.test.ts',
};

export default defineConfig(({ mode }) => ({
  resolve: { tsconfigPaths: true },
  test: {
    include: [APART[mode] ?? '{apps,libs,scripts}/**/*.test.ts'],
    exclude: [...defaultExclude, ...Object.values(APART).filter((files) => files !== APART[mode])],
    // As `tokentab serve` runs.
    env: { NODE_ENV: 'production' },
    globalSetup: 'testing/src/global-setup.ts',
    // Loading Nest takes longer than most test files, and the files of a worker share a service.
    isolate: false,
    maxWorkers: 2,
    maxConcurrency: 12,
    // With Node's default, a tenth of the run goes on collecting garbage.
    // The others are as in `tuneHeap`.
    execArgv: ['--max-semi-space-size=64', '--no-wasm-dynamic-tiering', '--no-wasm-tier-up'],
    testTimeout: 60_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 20_000, interval: 40 } },
    // Nest, Mercurius and our code must share one copy of graphql: the one that Node resolves.
    alias: [{ find: /^graphql$/, replacement: 'graphql/index.js' }],
  },
}));
