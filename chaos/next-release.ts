import { appendFileSync, cpSync, mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { packagePath } from '@tokentab/platform';

export const NEXT_PRICE_FACTOR = 2;

/** By file: what to find, and what to put there. */
const EDITS: Record<string, [RegExp, (found: string, number: string) => string][]> = {
  'rules/version.ts': [[/version: (\d+),/, (_, version) => `version: ${Number(version) + 1},`]],
  'price-list.json': [
    [
      /(?<="claude-opus-5-5"\], "rates": \{ "input": )(\d+)/,
      (_, rate) => String(Number(rate) * NEXT_PRICE_FACTOR),
    ],
  ],
  // Today's reader takes a batch with this mark for a damaged one.
  'inbox/format.ts': [
    [/INBOX_VERSION = (\d+)/, (_, version) => `INBOX_VERSION = ${Number(version) + 1}`],
    [/JSON\.stringify\(packed\)/, (found) => `'next' + ${found}`],
    [/JSON\.parse\(piece\)/, () => `JSON.parse(piece.replace(/^next/, ''))`],
  ],
};

/** Builds this source as a later release, with another price, inbox format and migration. It returns the command's file. */
export async function buildNextRelease(): Promise<string> {
  const folder = packagePath('.cache/next-release');
  rmSync(folder, { recursive: true, force: true });
  for (const part of ['package.json', 'prisma/migrations', 'dist/web'])
    cpSync(packagePath(part), join(folder, part), { recursive: true });
  const migration = join(folder, 'prisma/migrations/30000101000000_next');
  mkdirSync(migration);
  appendFileSync(
    join(migration, 'migration.sql'),
    'ALTER TABLE inbox ADD COLUMN note text; ALTER TABLE requests ADD COLUMN note text;',
  );

  const unmade = new Set(Object.values(EDITS).flat());
  const edited = (code: string, file: string): string | undefined =>
    Object.entries(EDITS)
      .find(([name]) => file.endsWith(name))?.[1]
      .reduce((text, edit) => {
        if (edit[0].test(text)) unmade.delete(edit);
        return text.replace(...edit);
      }, code);
  const transform = (source: string, file: string): { code: string; map: null } | undefined => {
    const code = edited(source, file);
    return code === undefined ? undefined : { code, map: null };
  };
  // By its path, since it must stay out of this program's own bundle.
  const { bundleCommand } = await import(pathToFileURL(packagePath('scripts/bundle.mjs')).href);
  await bundleCommand(join(folder, 'dist/node'), [{ name: 'next-release', transform }]);
  if (unmade.size > 0) throw new Error(`The source no longer has ${[...unmade][0]?.[0]}.`);
  return join(folder, 'dist/node/tokentab.js');
}
