import { isAbsolute } from 'node:path';
import { build } from 'rolldown';
import { licences } from './licences.mjs';

/** @type {import('rolldown').InputOptions} */
const FOR_NODE = { platform: 'node', tsconfig: 'tsconfig.json' };

// Nest names GraphQL types after their classes.
/** @type {import('rolldown').OutputOptions} */
const MODULES = { format: 'esm', keepNames: true, sourcemap: true, cleanDir: true };

/**
 * Bundles the `tokentab` command with its packages. It then starts in half the time, and holds 15 MB less.
 * @param {string} dir
 * @param {import('rolldown').Plugin[]} plugins
 */
export async function bundleCommand(dir, plugins = []) {
  await build({
    ...FOR_NODE,
    input: { tokentab: 'apps/cli/src/main.ts' },
    plugins: [licences, ...plugins],
    // Its CommonJS build asks for its own files in a way that no bundler can follow.
    resolve: { alias: { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' } },
    // Nest names the packages of features that we don't use.
    onLog: (level, log, report) => {
      if (!log.id?.includes('node_modules')) report(level, log);
    },
    // Node keeps the source in memory, at twice the size if it has one character past Latin-1.
    output: {
      ...MODULES,
      dir,
      charset: 'ascii',
      comments: { legal: true, annotation: false, jsdoc: false },
      sourcemapExcludeSources: true,
    },
  });
}

/**
 * Bundles our own code, and leaves every package to be loaded from node_modules.
 * @param {Record<string, string>} input
 * @param {string} dir
 */
export async function bundleOwnCode(input, dir) {
  await build({
    ...FOR_NODE,
    input,
    external: (id) => !/^(\.|\0|@tokentab\/|@oxc-project\/)/.test(id) && !isAbsolute(id),
    output: { ...MODULES, dir },
  });
}
