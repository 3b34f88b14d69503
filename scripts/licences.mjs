import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/**
 * Puts the licences of the bundled packages beside the bundle, since their own folders are not shipped.
 * @type {import('rolldown').Plugin}
 */
export const licences = {
  name: 'licences',
  generateBundle() {
    const folders = [...this.getModuleIds()].flatMap(
      (id) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(id)?.[0] ?? [],
    );
    const notices = [...new Set(folders)].sort().map((folder) => {
      const read = (/** @type {string} */ file) => readFileSync(join(folder, file), 'utf8');
      const { name, version, license } = JSON.parse(read('package.json'));
      const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notice)/i.test(file));
      return [`${name} ${version} (${license})`, ...files.map(read)].join('\n\n');
    });
    this.emitFile({ type: 'asset', fileName: 'LICENCES.txt', source: notices.join(`\n${'-'.repeat(80)}\n`) });
  },
};
