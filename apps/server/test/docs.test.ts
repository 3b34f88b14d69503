import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { packagePath, SETTING_NAMES } from '@tokentab/platform';
import { logs, spending } from '@tokentab/testing';
import { slack, useService } from '@tokentab/testing/service';
import { expect, test } from 'vitest';

const service = useService();

const read = (page) => readFileSync(packagePath(page), 'utf8');
const DOCS = readdirSync(packagePath('docs')).flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : []));
const PAGES = ['README.md', ...DOCS];

const anchorsOf = (page) =>
  [...read(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

test('every link leads somewhere, and the README lists every page', () => {
  const broken = PAGES.flatMap((page) =>
    [...read(page).matchAll(/\]\((?!http)([^)#]*)(?:#([^)]*))?\)/g)].flatMap(([link, path, anchor]) => {
      const target = path ? join(dirname(page), path) : page;
      return existsSync(packagePath(target)) && (!anchor || anchorsOf(target).includes(anchor))
        ? []
        : `${page}: ${link}`;
    }),
  );
  expect(broken).toEqual([]);
  expect(DOCS.filter((page) => !read('README.md').includes(`(${page})`))).toEqual([]);
});

test('every setting is documented', () => {
  const text = read('docs/operations.md') + read('docs/limits.md');
  expect(SETTING_NAMES.filter((name) => !text.includes(`\`${name}\``))).toEqual([]);
});

test.for(PAGES.filter((page) => read(page).includes('```graphql')))(
  'the examples in %s run',
  async (page) => {
    const org = await service.org();
    await org.send(
      logs([spending(3), spending(1, { query_source: 'agent_summary' }, '2026-11-10T12:00:00Z')]),
    );
    await org.settled();
    let madeId;
    for (const [, example] of read(page).matchAll(/^```graphql\n([^]*?)^```/gm)) {
      // A page's examples build on each other, and write "ID" for what the one before has made.
      const query = example.replaceAll('"ID"', `"${madeId}"`);
      const { data, errors } = await org.ask(
        query.replaceAll('https://hooks.slack.com', new URL(slack.apiUrl).origin),
      );
      expect(errors, example).toBeUndefined();
      madeId ??= Object.values(data)[0].id;
    }
  },
);

test('the page on stored data lists every column of every table', async () => {
  const columns = await service.sql(`
    SELECT relname || '.' || attname AS name FROM pg_class JOIN pg_attribute ON attrelid = pg_class.oid
    WHERE relnamespace = 'public'::regnamespace AND relkind IN ('r', 'p') AND NOT relispartition
      AND relname <> '_prisma_migrations' AND attnum > 0 AND NOT attisdropped AND attname <> 'org_id'`);
  const listed = [...read('docs/stored-data.md').matchAll(/^\| `(\w+)` +\|[^|]*\|([^|]*)\|/gm)].flatMap(
    ([, table, cell]) => [...cell.matchAll(/`(\w+)`/g)].map(([, column]) => `${table}.${column}`),
  );
  expect(listed.sort()).toEqual(columns.map(({ name }) => name).sort());
});
