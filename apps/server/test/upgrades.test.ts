import { adoptRules, OutdatedRules, registerRules, takeLedgerTurn } from '@tokentab/ledger';
import { createLog, Database } from '@tokentab/platform';
import { PRICE_LIST } from '@tokentab/pricing';
import { logs, request, spending } from '@tokentab/testing';
import { useOwnService } from '@tokentab/testing/service';
import { expect, test } from 'vitest';

// The release before is played by what it left in the database. `npm run chaos` upgrades between two real builds.

const service = useOwnService();
const NOVEMBER = { from: '2026-11-01', to: '2026-11-30' };

const million = (model, day, attributes = {}) =>
  request({ model, input_tokens: 1_000_000, ...attributes }, `2026-11-${day}T12:00:00Z`);
const restated = async (org) =>
  (await org.org('restatements { reason doneRequests }')).restatements.map(
    ({ reason, doneRequests }) => `${doneRequests}: ${reason}`,
  );

/** Leaves an organisation as a worker with older rules would have. */
async function writtenUnderOlderRules(org, priceList, changes, days) {
  await org.settled();
  await service.whilePaused(async () => {
    const [{ version }] = await service.sql(
      'INSERT INTO rule_sets SELECT min(version) - 1, max(release), $1 FROM rule_sets RETURNING version',
      [JSON.stringify(priceList)],
    );
    await service.sql(
      `${changes.replaceAll('$org', `org_id = ${org.id}`)}; UPDATE orgs SET rules_version = ${version} WHERE id = ${org.id}`,
    );
    for (const day of days) await org.data(`mutation { rebuildRollups(day: "2026-11-${day}") }`);
    expect((await org.org('pendingBatches')).pendingBatches).toBe(1);
    expect((await org.org('statement(month: "2026-11") { restating }')).statement.restating).toBe(true);
  });
}

test('a new price restates the requests that it touches, and no others', async () => {
  const org = await service.org();
  const twenty = Array.from({ length: 20 }, () => million('claude-sonnet-5', '20'));
  await org.send(logs([...twenty, million('claude-sonnet-5', '02'), million('claude-opus-5', '20')]));
  const older = [
    ...PRICE_LIST,
    { models: ['claude-sonnet-5'], from: '2026-11-15', rates: { input: 3.4, output: 9 } },
  ];
  const changes = `UPDATE requests SET cost_nanos = 3.4e9 WHERE $org AND day = '2026-11-20' AND cost_nanos = 2e9`;
  await writtenUnderOlderRules(org, older, changes, ['20']);

  expect(await org.costs('MODEL', { ...NOVEMBER, from: '2026-11-15' })).toEqual({
    'claude-sonnet-5': '40.00',
    'claude-opus-5': '5.00',
  });
  expect(await restated(org)).toEqual(["20: This release's price list differs."]);
});

test('history follows a change to the categories or to the names of models', async () => {
  const org = await service.org();
  await org.send(
    logs([
      million('claude-opus-5', '10', { query_source: 'agent_summary' }),
      million('us.anthropic.claude-opus-5', '10'),
      million('claude-sonnet-5', '10'),
    ]),
  );
  const changes = `
    UPDATE profiles SET source_reading = 'OTHER' WHERE $org AND source = 'agent_summary';
    UPDATE requests SET category = 'OTHER' WHERE $org AND category = 'NARRATION';
    UPDATE profiles SET model_reading = 'claude-sonnet-5 regional' WHERE $org AND model = 'claude-sonnet-5';
    UPDATE requests SET cost_nanos = 2.2e9 WHERE $org AND cost_nanos = 2e9`;
  await writtenUnderOlderRules(org, PRICE_LIST, changes, ['10']);

  expect(await org.costs('CATEGORY', NOVEMBER)).toEqual({ MAIN: '7.50', NARRATION: '5.00' });
  expect(await restated(org)).toEqual([
    '1: This release reads the names of models differently.',
    "1: This release's categories differ.",
  ]);
});

test('a batch in a newer format waits, and holds up no other', async () => {
  const org = await service.org();
  await service.whilePaused(async () => {
    await org.send(logs([spending(1)]));
    await service.sql('UPDATE inbox SET version = version + 1 WHERE org_id = $1', [org.id]);
    await org.send(logs([spending(2)]));
  });
  const waiting = () => service.sql('SELECT lane, failures FROM inbox WHERE org_id = $1', [org.id]);
  await expect.poll(waiting).toEqual([{ lane: 'LIVE', failures: 0 }]);

  await service.sql('UPDATE inbox SET version = version - 1 WHERE org_id = $1', [org.id]);
  expect(await org.total('cost')).toEqual({ cost: '3.00' });
});

// Last, since the service's worker stands back for good.
test('a worker that is behind writes nothing, until its rules are adopted', async () => {
  const org = await service.org();
  await service.sql('INSERT INTO rule_sets SELECT max(version) + 1, max(release) + 1, $1 FROM rule_sets', [
    JSON.stringify(PRICE_LIST),
  ]);
  await org.send(logs([spending(1)]));
  await expect.poll(() => service.logged).toContain('A worker with newer rules has started');
  expect(await service.sql('SELECT failures FROM inbox WHERE org_id = $1', [org.id])).toEqual([
    { failures: 0 },
  ]);

  const database = service.server.app.get(Database);
  const setup = { log: createLog('silent'), clock: { now: () => service.now }, retryMs: 0 };
  const startAndWork = async () =>
    takeLedgerTurn(database, Number(org.id), { ...setup, rulesVersion: await registerRules(database) });
  await expect(startAndWork()).rejects.toThrow(OutdatedRules);
  expect([await adoptRules(database), await adoptRules(database)]).toEqual([true, false]);
  await startAndWork();
  expect(await org.total('cost')).toEqual({ cost: '1.00' });
});
