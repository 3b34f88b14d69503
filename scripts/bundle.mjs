import { isAbsolute } from 'node:path';
import { build } from 'rolldown';

/**
 * Bundles our own code for Node, and leaves every package to be loaded from node_modules.
 * @param {Record<string, string>} input
 * @param {string} dir
 * @param {import('rolldown').Plugin[]} plugins
 */
export async function bundle(input, dir, plugins = []) {
  await build({
    input,
    plugins,
    platform: 'node',
    tsconfig: 'tsconfig.json',
    external: (id) => !/^(\.|\0|@tokentab\/|@oxc-project\/)/.test(id) && !isAbsolute(id),
    // Nest names GraphQL types after their classes.
    output: { dir, format: 'esm', keepNames: true, sourcemap: true, cleanDir: true },
  });
}
