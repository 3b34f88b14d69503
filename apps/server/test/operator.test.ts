import { Client, logs, OrgClient, spending, temporaryFolder } from '@tokentab/testing';
import { tokentab } from '@tokentab/testing/command';
import { freshDatabase, OPERATOR_TOKEN, useOwnService } from '@tokentab/testing/service';
import { expect, test } from 'vitest';

const service = useOwnService({ CREATE_FIRST_ORG: 'false' });

async function run(args, env = {}) {
  const { code, stdout, stderr } = await tokentab(args, {
    TOKENTAB_URL: service.url,
    TOKENTAB_KEY: OPERATOR_TOKEN,
    ...env,
  });
  return { status: code, text: (stdout + stderr).trim() };
}
const audit = async (org) => (await org.org('auditLog { actor summary }')).auditLog;

test('a first start can make no organisation, and the operator then makes, lists and deletes one', async () => {
  expect([service.server.firstOrg, await service.operator.data('{ orgs { id } }')]).toEqual([
    undefined,
    { orgs: [] },
  ]);
  const made = JSON.parse((await run(['orgs', 'create', 'Example', '--json'])).text);
  const admin = new Client(service.url, made.adminKey);
  const send = () => new Client(service.url, made.ingestKey).export(logs([spending(1), spending(2)]));
  await send();
  await admin.settled();
  await service.whilePaused(async () => {
    await send();
    expect((await run(['orgs'])).text.split('\n').map((line) => line.split(/ {2,}/))).toEqual([
      ['Organisation', 'Id', 'Members', 'Requests in 30 days', 'Backlog', 'Last export (UTC)'],
      ['Example', made.id, '1', '2', expect.stringMatching(/^1 batch, \d s$/), expect.stringMatching(/^20/)],
    ]);
  });

  const remove = (name) => `mutation { removeOrg(orgId: ${made.id}, name: "${name}") }`;
  expect(await service.operator.refusal(remove('Other'))).toBe('BAD_USER_INPUT');
  expect(await run(['orgs', 'delete', made.id, 'Example'])).toEqual({
    status: 0,
    text: 'Deleted "Example".',
  });
  expect(await admin.refusal('{ org { name } }')).toBe('UNAUTHENTICATED');
  expect(await service.operator.refusal(remove('Example'))).toBe('NOT_FOUND');
  expect(await service.operator.data('{ orgs { id } }')).toEqual({ orgs: [] });
});

test("the operator's call makes an organisation with two keys, just as the other tests' shortcut does", async () => {
  const stored = async (org) => {
    const [{ row }] = await service.sql(
      "SELECT to_jsonb(orgs) - 'id' - 'created_at' AS row FROM orgs WHERE id = $1",
      [org.id],
    );
    const { keys } = await org.org('keys { name role }');
    expect(keys).toEqual([
      { name: 'First admin key', role: 'ADMIN' },
      { name: 'First ingest key', role: 'INGEST' },
    ]);
    return row;
  };
  for (const settings of [{}, { name: 'Other', timeZone: 'Asia/Seoul', defaultBillingMode: 'TOKEN' }]) {
    const made = await OrgClient.create(service.operator, settings);
    expect(await stored(made)).toEqual(await stored(await service.org(settings)));
  }
});

test("a new admin key works, and is in the organisation's audit log", async () => {
  const org = await service.org();
  const issue = (id) => `mutation { issueAdminKey(orgId: ${id}) { secret } }`;
  const admin = new Client(service.url, (await service.operator.data(issue(org.id))).issueAdminKey.secret);
  expect(await audit(admin)).toEqual([
    { actor: 'The operator', summary: 'Created the admin key "From the operator".' },
  ]);
  expect([await org.refusal(issue(org.id)), await service.operator.refusal(issue(999999))]).toEqual([
    'FORBIDDEN',
    'NOT_FOUND',
  ]);
});

test('a suspended organisation is refused, keeps its data, and later sees what it lost', async () => {
  const [org, other] = [await service.org(), await service.org()];
  const change = (verb) =>
    service.operator.refusal(`mutation { ${verb}Org(orgId: ${org.id}) { suspendedAt } }`);
  await org.send(logs([spending(1)]));
  const { url } = (await org.data('mutation { createSignInLink { url } }')).createSignInLink;
  const open = async () =>
    (
      await fetch(`${service.url}/auth/sign-in`, {
        method: 'POST',
        headers: { 'content-type': 'application/json', 'x-tokentab-page': '1' },
        body: JSON.stringify({ secret: /tt_\w+/.exec(url)[0] }),
      })
    ).status;
  expect([await change('resume'), await change('suspend'), await change('suspend')]).toEqual([
    'CONFLICT',
    undefined,
    'CONFLICT',
  ]);
  expect((await org.ingest.export(logs([spending(2)]))).status).toBe(403);
  expect((await org.ask('{ org { name } }')).errors[0].message).toContain('suspended');
  expect(await open()).toBe(403);
  await other.send(logs([spending(4)]));

  expect(await change('resume')).toBeUndefined();
  expect(await open()).toBe(200);
  expect(await org.total('cost')).toEqual({ cost: '1.00' });
  const { statement } = await org.org('statement(month: "2026-12") { caveats { kind } }');
  expect(statement.caveats).toContainEqual({ kind: 'REFUSED_EXPORTS' });
  expect(await org.org('refusedExports(from: "2026-12-01", to: "2026-12-31") { cause count }')).toEqual({
    refusedExports: [{ cause: 'SUSPENDED', count: '1' }],
  });
  expect((await audit(org)).slice(0, 2).map(({ summary }) => summary)).toEqual([
    'Resumed the organisation.',
    'Suspended the organisation.',
  ]);
});

test('migrate brings a database up to date, and adopts no rules where no worker has run', async () => {
  const env = { DATABASE_URL: await freshDatabase(), DATA_DIR: temporaryFolder() };
  expect(await run(['migrate'], env)).toEqual({ status: 0, text: 'The database is up to date.' });
  expect(await run(['migrate', '--adopt-rules'], env)).toEqual({
    status: 1,
    text: expect.stringContaining('No worker has ever run'),
  });
});

test('on a full disk the service is not ready', async () => {
  const ready = async () => (await fetch(`${service.url}/health/ready`)).status;
  await service.sql(`
    CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE disk_full; END $$;
    CREATE TRIGGER no_room BEFORE INSERT ON inbox FOR EACH ROW EXECUTE FUNCTION no_room()`);
  expect(await ready()).toBe(503);
  await service.sql('DROP TRIGGER no_room ON inbox');
  expect(await ready()).toBe(200);
  expect(await service.sql('SELECT FROM inbox WHERE org_id = 0')).toEqual([]);
});
