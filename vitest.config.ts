import { readdirSync } from 'node:fs';
import { resolve } from 'node:path';
import { defaultExclude, defineConfig } from 'vitest/config';
import { bundleOwnCode } from './scripts/bundle.mjs';

/** What `npm test` leaves out: the dashboard needs Chromium, and the walk is slow. */
const APART: Record<string, string> = {
  dashboard: 'apps/web/**/*.test.ts',
  access: 'apps/server/test/access/walk.test.ts',
};

// Node loads these as one bundle, since Vitest would transform their files and slow each call between two of them.
const BUNDLE = resolve('.cache/tested');
const entries = {
  server: 'apps/server/src/index.ts',
  cli: 'apps/cli/src/index.ts',
  ...Object.fromEntries(readdirSync('libs').map((lib) => [lib, `libs/${lib}/src/index.ts`])),
};
await bundleOwnCode(entries, BUNDLE);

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
    // Test files that haven't changed are not transformed again.
    experimental: { fsModuleCache: true },
    maxConcurrency: 12,
    execArgv: [
      // With Node's defaults, a fifth of the run goes on collecting garbage and on optimising what runs only briefly.
      '--min-semi-space-size=64',
      '--max-semi-space-size=64',
      '--initial-old-space-size=1024',
      '--single-threaded-gc',
      '--always-sparkplug',
      '--no-flush-bytecode',
      '--max-inlined-bytecode-size-cumulative=200',
      // Later versions have no such flag.
      ...(process.version.startsWith('v20.') ? ['--interrupt-budget=300000'] : []),
      // As in `tuneHeap`.
      '--no-wasm-dynamic-tiering',
      '--no-wasm-tier-up',
    ],
    testTimeout: 60_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 20_000, interval: 40 } },
    alias: [
      { find: new RegExp(`^@tokentab/(${Object.keys(entries).join('|')})$`), replacement: `${BUNDLE}/$1.js` },
      // Nest, Mercurius and our code must share one copy of graphql: the one that Node resolves.
      { find: /^graphql$/, replacement: 'graphql/index.js' },
    ],
    server: { deps: { external: [/\.cache\/tested\//] } },
  },
}));
