import { dev, emailOf, logs, request, spending } from '@tokentab/testing';
import { useService } from '@tokentab/testing/service';
import { expect, test } from 'vitest';

const service = useService();
const ALL = { from: '2026-01-01', to: '2026-12-31' };
const on = (day) => `2026-${day}T12:00:00Z`;

const done = async (org) => {
  await org.settled();
  return (await org.org('restatements { doneRequests }')).restatements.map(({ doneRequests }) =>
    Number(doneRequests),
  );
};
const merge = async (org, id, intoId) =>
  org.data(`mutation { mergeMember(id: ${id}, intoId: ${intoId}) { id } }`);
const idsOf = async (org) =>
  Object.fromEntries(
    (await org.org('members { id label }')).members.map(({ id, label }) => [Number(label.slice(4, 6)), id]),
  );

test('a merge restates the requests of two, a second one waits beside it, and no other month waits', async () => {
  const org = await service.org();
  const others = Array.from({ length: 30 }, (_, index) =>
    spending(1, dev(5 + (index % 3)), on(`${10 + (index % 2)}-10`)),
  );
  await org.send(logs([...[1, 2, 3, 4].map((n) => spending(n, dev(n), on('11-10'))), ...others]));
  await org.settled();
  const ids = await idsOf(org);
  await service.whilePaused(async () => {
    await merge(org, ids[2], ids[1]);
    await merge(org, ids[4], ids[3]);
    expect(
      await org.org(
        'october: statement(month: "2026-10") { restating } november: statement(month: "2026-11") { restating }',
      ),
    ).toEqual({
      october: { restating: false },
      november: { restating: true },
    });
    expect((await org.fetch('/v1/statements/2026-10.csv')).status).toBe(200);
  });
  expect(await done(org)).toEqual([2, 2]);
  expect(await org.costs('MEMBER', ALL)).toMatchObject({ [emailOf(1)]: '3.00', [emailOf(3)]: '7.00' });
});

test("a key's default, a discount, a source's category and the roster each restate their own", async () => {
  const org = await service.org();
  const key = await org.newKey('INGEST');
  await key.export(logs([spending(1, dev(1), on('03-10'))]));
  await org.send(
    logs([
      spending(2, { ...dev(1), 'session.id': undefined }, on('06-10')),
      spending(4, { ...dev(2), query_source: 'novel:a' }, on('09-10')),
      request({ ...dev(3), model: 'claude-sonnet-5', input_tokens: 4_000_000 }, on('12-10')),
    ]),
  );
  await org.settled();
  await org.data(`mutation { updateKey(id: ${key.id}, input: { defaultBillingMode: TOKEN }) { id } }`);
  await org.mutate('setDiscount', { percent: 50, model: 'claude-sonnet-*' });
  await org.data('mutation { mapSource(source: "novel", category: TOOL) { source } }');
  await org.postFile('/v1/roster', `email,team,start\n${emailOf(1)},web,2026-05-01`);

  expect(await done(org)).toEqual([1, 1, 1, 1]);
  expect(await org.total('cost tokenBilledCost', ALL)).toEqual({ cost: '11.00', tokenBilledCost: '1.00' });
  expect(await org.costs('TEAM', ALL)).toEqual({ web: '2.00', '(none)': '9.00' });
  expect(await org.costs('CATEGORY', ALL)).toEqual({ MAIN: '7.00', TOOL: '4.00' });
});

test('a scope reaches a day with more sessions than one step takes', async () => {
  const org = await service.org();
  const crowd = Array.from({ length: 1010 }, (_, index) =>
    spending(0.02, { 'session.id': `s${index}` }, on('11-11')),
  );
  await org.send(logs([spending(2, {}, on('11-10')), ...crowd, spending(4, {}, on('11-12'))]));
  await org.settled();
  await org.mutate('setDiscount', { percent: 50, model: 'claude-opus-5-5' });
  expect(await done(org)).toEqual([1012]);
  expect(await org.total('cost', ALL)).toEqual({ cost: '13.10' });
});

test('an admin can ask for one, and is told of a name or an id that matches nothing', async () => {
  const org = await service.org();
  await org.send(
    logs([
      spending(1, dev(1), on('11-10')),
      spending(2, dev(2), on('11-10')),
      spending(4, dev(1), on('11-20')),
    ]),
  );
  await org.settled();
  const input = { from: '2026-11-01', to: '2026-11-15', memberIds: [(await idsOf(org))[1]] };
  expect(await org.mutate('restate', input, 'reason scope totalRequests')).toEqual({
    reason: 'An admin asked for it, from 2026-11-01 through 2026-11-15.',
    scope: 'The requests of 1 member',
    totalRequests: '1',
  });
  expect(await done(org)).toEqual([1]);
  expect((await org.org('auditLog { summary }')).auditLog[0].summary).toBe(
    `Asked for a restatement, from 2026-11-01 through 2026-11-15: members ${emailOf(1)}.`,
  );
  expect(await org.warnings('mutation { restate(input: { models: ["opus 5.5"] }) { id } }')).toEqual([
    expect.stringContaining('Did you mean'),
  ]);
  for (const list of ['memberIds', 'keyIds'])
    expect(await org.refusal(`mutation { restate(input: { ${list}: [999999] }) { id } }`)).toBe('NOT_FOUND');
});

test('two members who are merged after their days were sealed are one person everywhere', async () => {
  const org = await service.org();
  const days = { from: '2026-06-01', to: '2026-06-30' };
  await org.send(logs([spending(1, dev(1), on('06-10')), spending(2, dev(2), on('06-10'))]));
  await org.settled();
  await service.sql(
    `UPDATE orgs SET sealed_before = '2026-07-01' WHERE id = ${org.id}; DELETE FROM requests WHERE org_id = ${org.id}`,
  );
  const ids = await idsOf(org);
  await org.data('mutation { closeMonth(month: "2026-06") { month } }');
  await merge(org, ids[2], ids[1]);
  expect(await org.costs('MEMBER', days)).toEqual({ [emailOf(1)]: '3.00' });
  expect(await org.total('cost', { ...days, memberIds: [ids[1]] })).toEqual({ cost: '3.00' });

  await org.mutate('updatePrivacy', { privacyMode: 'AGGREGATE_ONLY', minGroupSize: 2 });
  const refusals = () =>
    Promise.all(
      [
        'spend(filter: { from: "2026-06-01", to: "2026-06-30" }) { total { cost } }',
        'statement(month: "2026-06") { total { cash } }',
      ].map((field) => org.refusal(`{ org { ${field} } }`)),
    );
  expect(await refusals()).toEqual(['GROUP_TOO_SMALL', 'GROUP_TOO_SMALL']);
  await org.data(`mutation { unmergeMember(id: ${ids[2]}) { id } }`);
  expect(await refusals()).toEqual([undefined, undefined]);
});
