import { ROLLUPS } from '@tokentab/ledger';
import { logs, request, spending } from '@tokentab/testing';
import { tokentab } from '@tokentab/testing/command';
import { useService } from '@tokentab/testing/service';
import { expect, test } from 'vitest';

const service = useService();
const ALL = { from: '2026-01-01', to: '2026-12-31' };

async function verify(org, ...flags) {
  const { code, stdout, stderr } = await tokentab(['verify', '--url', org.url, '--key', org.key, ...flags]);
  return { status: code, lines: (stdout + stderr).trim().split('\n') };
}
const check = async (org) =>
  (await org.org('rollupCheck { checkedDays nextDay firstOpenDay mismatches { day rollup rows } }'))
    .rollupCheck;

test('finds rows that are wrong, missing or left over, and rebuilds them', async () => {
  // At UTC+14 the first two fall on the next day, and the third on the last moment of its own.
  const [org, other] = [await service.org({ timeZone: 'Pacific/Kiritimati' }), await service.org()];
  const moments = ['2026-11-30T10:00:00Z', '2026-12-01T23:00:00Z', '2026-12-03T09:59:59.999Z'];
  for (const each of [org, other])
    await each.send(logs(moments.map((at, index) => spending(2 ** index, {}, at))));
  await Promise.all([org.settled(), other.settled()]);

  const own = `org_id = ${org.id}`;
  await service.sql(`
    UPDATE org_days SET cost_nanos = cost_nanos + 1 WHERE ${own} AND day = '2026-12-01';
    UPDATE member_days SET day = '2026-06-01' WHERE ${own} AND day = '2026-12-02';
    ${ROLLUPS.map(({ table }) => `DELETE FROM ${table} WHERE ${own} AND day = '2026-12-03'`).join(';')}`);
  expect(await verify(org)).toEqual({
    status: 1,
    lines: [
      'Decided 3 requests afresh. None is stored otherwise.',
      '2026-06-01  member_days: 1 wrong row',
      // The months are held against the days, so both months that the move touched differ too.
      '2026-06-01  member_months: 1 wrong row',
      '2026-12-01  org_days: 1 wrong row',
      '2026-12-02  member_days: 1 wrong row',
      ...ROLLUPS.map(({ table }) => `2026-12-03  ${table}: 1 wrong row`),
      '2026-12-03  member_months: 1 wrong row',
      'Checked 4 days with data. The rollups differ on 4 days. Run again with --rebuild.',
    ],
  });
  expect((await check(other)).mismatches).toEqual([]);

  const rebuilt = await verify(org, '--rebuild');
  expect([rebuilt.status, rebuilt.lines.at(-1)]).toEqual([
    0,
    'Checked 4 days with data. Rebuilt the rollups of 4 days.',
  ]);
  expect((await check(org)).mismatches).toEqual([]);
  expect(await org.total('requests cost', ALL)).toEqual({ requests: '3', cost: '7.00' });
  expect(await org.costs('MEMBER', ALL)).toEqual({ 'dev-01@example.com': '7.00' });
  expect(await (await org.newKey('VIEWER')).refusal('{ org { rollupCheck { checkedDays } } }')).toBe(
    'FORBIDDEN',
  );
});

test('finds a wrong price behind right sums, on a model that is rare, and has it restated', async () => {
  const org = await service.org();
  const rare = request({ model: 'claude-sonnet-5', input_tokens: 1_000_000 });
  await org.send(logs([...Array.from({ length: 100 }, () => spending(1)), rare]));
  await org.settled();
  await service.sql(`UPDATE requests SET cost_nanos = 3.4e9 WHERE org_id = ${org.id} AND cost_nanos = 2e9`);
  await org.data('mutation { rebuildRollups(day: "2026-12-10") }');
  expect(await verify(org)).toEqual({
    status: 1,
    lines: [
      '2026-12-10  requests: 1 of 26 would be priced or attributed otherwise now',
      'Decided 26 requests afresh. Some are wrong on 1 day. Run again with --rebuild.',
      'Checked 1 day with data. The rollups equal the requests.',
    ],
  });
  expect((await verify(org, '--rebuild')).status).toBe(0);
  expect(await org.total('cost')).toEqual({ cost: '102.00' });
});

test('finds a month and a year that have no days under them', async () => {
  const org = await service.org();
  await org.send(logs([spending(1, {}, '2025-03-05T12:00:00Z')]));
  await org.settled();
  await service.sql(
    ['requests', ...ROLLUPS.map(({ table }) => table)]
      .map((table) => `DELETE FROM ${table} WHERE org_id = ${org.id}`)
      .join(';'),
  );
  expect((await check(org)).mismatches.map(({ rollup }) => rollup)).toEqual(['member_months']);
  await verify(org, '--rebuild');
  expect(await org.costs('MEMBER', { from: '2025-01-01', to: '2025-12-31' })).toEqual({});
});

test('skips sealed days, says so, and never rebuilds one', async () => {
  const org = await service.org();
  await org.send(logs([spending(1, {}, '2026-10-31T23:59:59Z'), spending(2, {}, '2026-11-01T00:00:00Z')]));
  await org.settled();
  await service.sql(`
    UPDATE orgs SET sealed_before = '2026-11-01T00:00:00Z' WHERE id = ${org.id};
    DELETE FROM requests WHERE org_id = ${org.id} AND at < '2026-11-01T00:00:00Z'`);
  expect(await verify(org, '--rebuild', '--from', '2026-01-01')).toEqual({
    status: 0,
    lines: [
      'Decided 1 request afresh. None is stored otherwise.',
      'Skipped the days before 2026-11-01: they are sealed, and their requests were purged.',
      'Checked 1 day with data. The rollups equal the requests.',
    ],
  });
  expect(await org.refusal('mutation { rebuildRollups(day: "2026-10-31") }')).toBe('CONFLICT');
  expect(await org.total('cost', ALL)).toEqual({ cost: '3.00' });
});
