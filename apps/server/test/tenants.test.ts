import { createLog, Database, migrate } from '@tokentab/platform';
import { Client, costMetric, event, logs, spending } from '@tokentab/testing';
import { useService } from '@tokentab/testing/service';
import { describe, expect, onTestFinished, test } from 'vitest';

const service = useService();

describe('organisations', () => {
  test("not even the database's owner can make a row refer to another organisation's", async () => {
    const [a, b] = [await service.org(), await service.org()];
    await b.send(logs([spending(1)]));
    const memberId = await b.memberId('dev-01@example.com');
    const point = (org) =>
      service.sql('UPDATE access_keys SET member_id = $1 WHERE org_id = $2', [memberId, org.id]);
    await expect(point(a)).rejects.toThrow('violates foreign key');
    await point(b);
  });

  test("an export belongs to its key's organisation, whatever it says", async () => {
    const [a, b] = [await service.org(), await service.org()];
    await a.send(logs([spending(1, { 'organization.id': b.id })], { 'organization.id': b.id }));
    expect(await a.total('cost')).toEqual({ cost: '1.00' });
    expect(await b.total('cost')).toEqual({ cost: '0.00' });
  });

  test("another organisation's ids name nothing", async () => {
    const [a, b] = [await service.org(), await service.org()];
    await a.send(logs([spending(1)]));
    const key = await a.newKey('VIEWER');
    const destination = await a.mutate('createSlackDestination', {
      name: 'a',
      webhookUrl: 'http://127.0.0.1:1/hook',
    });
    expect(await b.total('cost', { memberIds: [await a.memberId('dev-01@example.com')] })).toEqual({
      cost: '0.00',
    });
    expect(await b.refusal(`mutation { revokeKey(id: ${key.id}) { id } }`)).toBe('NOT_FOUND');
    expect(await b.refusal(`mutation { rotateKey(id: ${key.id}) { id } }`)).toBe('NOT_FOUND');
    expect(
      await b.refusal(
        `mutation { createBudget(input: {name: "b", measure: TOTAL_COST, limit: "1", destinationIds: [${destination.id}]}) { id } }`,
      ),
    ).toBe('NOT_FOUND');
  });

  test("row-level security holds when the application's checks are left out", async () => {
    const [a, b] = [await service.org(), await service.org()];
    for (const org of [a, b]) {
      await org.send(
        logs([
          spending(1, { 'event.sequence': 0 }),
          event('subagent_completed', { 'session.id': 's', duration_ms: 1 }),
        ]),
        costMetric([{ dollars: 1 }]),
      );
      await org.settled();
    }
    const database = new Database(
      service.databaseUrl,
      await migrate(service.databaseUrl),
      createLog('silent'),
    );
    onTestFinished(() => database.close());
    const asA = (text) => database.forOrg(Number(a.id), ({ tx }) => tx.$queryRawUnsafe(text));

    const tables = await service.sql(`
      SELECT relname, relrowsecurity AND relforcerowsecurity AS secured FROM pg_class
      WHERE relnamespace = 'public'::regnamespace AND relkind IN ('r', 'p') AND relname <> '_prisma_migrations'`);
    expect(tables.filter(({ secured }) => !secured)).toEqual([]);
    // Also of those that are empty here.
    const unconfined = await service.sql(`
      SELECT tablename FROM pg_tables WHERE schemaname = 'public' AND tablename <> '_prisma_migrations'
      EXCEPT SELECT tablename FROM pg_policies WHERE policyname = 'tenant' AND qual ~ '^\\((org_)?id = .*tokentab.org'`);
    // It holds the releases' price lists, and nothing of any organisation.
    expect(unconfined).toEqual([{ tablename: 'rule_sets' }]);
    const others = await service.sql(`
      SELECT tablename, policyname FROM pg_policies
      WHERE policyname <> 'tenant' AND coalesce(qual, with_check) !~ 'tokentab.scope.* = ''service''' ORDER BY 1`);
    expect(others).toEqual([
      { tablename: 'members', policyname: 'signing_in' },
      { tablename: 'rule_sets', policyname: 'anyone' },
    ]);
    for (const { relname } of tables.filter((table) => table.relname !== 'rule_sets')) {
      expect(
        await asA(`SELECT 1 FROM ${relname} WHERE ${relname === 'orgs' ? 'id' : 'org_id'} <> ${a.id}`),
        relname,
      ).toEqual([]);
    }
    expect(await asA('SELECT org_id FROM requests')).toEqual([{ org_id: Number(a.id) }]);
    expect(
      await database.acrossOrgs((tx) => tx.$queryRaw`SELECT 1 FROM requests UNION ALL SELECT 1 FROM members`),
    ).toEqual([]);
    await expect(asA('SELECT 1 FROM partitions.requests_2026_12')).rejects.toThrow('permission denied');
    await expect(asA(`UPDATE members SET org_id = ${b.id}, handle = 'moved'`)).rejects.toThrow(
      'row-level security',
    );
  });
});

describe('roles', () => {
  test('the schema is closed to a stranger', async () => {
    const response = await new Client(service.url, '').fetch('/graphql?query={__schema{types{name}}}');
    expect([response.status, response.headers.get('www-authenticate')]).toEqual([401, 'Bearer']);
  });

  test('a member sees their own spend alone', async () => {
    const org = await service.org();
    const member = await org.newKey('MEMBER', { memberEmail: 'DEV-02@example.com' });
    await org.send(logs([spending(1), spending(2, { 'user.email': 'dev-02@example.com' })]));
    expect(await member.costs('MEMBER')).toEqual({ 'dev-02@example.com': '2.00' });
    expect(
      await member.spend(
        'total { cost } trend { spend { cost } } breakdown(by: MODEL, top: 0) { other { cost } }',
      ),
    ).toEqual({
      total: { cost: '2.00' },
      trend: [{ spend: { cost: '2.00' } }],
      breakdown: { other: { cost: '2.00' } },
    });
    expect(await member.total('cost', { memberIds: [await org.memberId('dev-01@example.com')] })).toEqual({
      cost: '0.00',
    });
    expect(await org.refusal('mutation { createKey(input: {name: "k", role: MEMBER}) { id } }')).toBe(
      'BAD_USER_INPUT',
    );
  });
});

test('a process starts while another is changing a table', async () => {
  await service.holding('ALTER TABLE sources SET (fillfactor = 99)');
  const role = await migrate(service.databaseUrl);
  expect(
    await service.sql(`SELECT has_table_privilege($1, '_prisma_migrations', 'SELECT') AS reads`, [role]),
  ).toEqual([{ reads: false }]);
});
