import { costMetric, dev, event, logs, spending } from '@tokentab/testing';
import { useService } from '@tokentab/testing/service';
import { expect, test } from 'vitest';

const service = useService();

const PERSON = {
  'user.email': 'Dev-07@Example.com',
  'user.id': 'laptop-seven',
  'user.account_uuid': 'account-seven',
};
const TRACES = /dev-07|laptop-seven|account-seven|desktop-seven|Seventh/i;
const ERASE = 'mutation ($id: ID!) { eraseMember(id: $id) { id label email name erased } }';

async function rowsOf(orgId) {
  const tables = await service.sql(
    `SELECT table_name FROM information_schema.columns WHERE table_schema = 'public' AND column_name = 'org_id'`,
  );
  const selects = tables.map(
    ({ table_name }) => `SELECT '${table_name} ' || t::text AS text FROM ${table_name} t WHERE org_id = $1`,
  );
  return (await service.sql(selects.join(' UNION ALL '), [orgId])).map(({ text }) => text);
}

test('erasing a member removes their identity everywhere, failed batches too, and keeps the totals', async () => {
  const org = await service.org();
  const withoutId = logs([spending(1, { ...PERSON, request_id: undefined })]);
  await org.send(
    withoutId,
    logs([spending(2, { 'user.email': undefined, 'user.id': 'desktop-seven' }), spending(100)]),
  );
  await org.send(costMetric([{ dollars: 1, attributes: PERSON }]));
  const id = await org.memberId('dev-07@example.com');
  const desktop = await org.memberId('installation desktop-seven');
  await org.data(
    `mutation { mergeMember(id: ${desktop}, intoId: ${id}) { id } nameMember(id: ${id}, name: "Seventh") { id } }`,
  );
  const ownKey = await org.newKey('MEMBER', { name: 'Seventh at home', memberEmail: 'dev-07@example.com' });
  await org.settled();

  const late = logs([
    spending(4, { ...PERSON, request_id: undefined, 'event.sequence': 5 }),
    spending(8, PERSON),
    spending(200),
  ]);
  await service.whilePaused(async () => {
    await org.send(withoutId, late, logs([spending(16, PERSON)]));
    await service.sql(`UPDATE inbox SET lane = 'SET_ASIDE' WHERE org_id = $1`, [org.id]);
    await service.sql(`UPDATE inbox SET version = 99 WHERE id = (SELECT max(id) FROM inbox)`);
  });

  const label = `erased member ${id}`;
  expect((await org.data(ERASE, { id: desktop })).eraseMember).toEqual({
    id,
    label,
    email: null,
    name: null,
    erased: true,
  });
  expect((await rowsOf(org.id)).filter((row) => TRACES.test(row))).toEqual([]);
  expect(await ownKey.refusal('{ org { id } }')).toBe('UNAUTHENTICATED');

  await service.sql('DELETE FROM inbox WHERE version = 99');
  await org.data('mutation { retryFailedBatches }');
  expect(await org.costs('MEMBER')).toEqual({ [label]: '15.00', 'dev-01@example.com': '300.00' });
  expect((await rowsOf(org.id)).filter((row) => TRACES.test(row))).toEqual([]);

  await org.send(withoutId, late);
  expect(await org.total('cost')).toEqual({ cost: '315.00' });
});

/** All that a client sends of one request: events with their numbers, and the cost metric. */
const exportsOf = (person, session) => [
  logs(
    [
      event('user_prompt', { ...person, 'session.id': session, 'event.sequence': 0 }),
      spending(1, { ...person, 'session.id': session, 'event.sequence': 1 }),
    ],
    { 'team.id': `team-${session}` },
  ),
  costMetric([{ dollars: 1, attributes: { ...person, 'session.id': session } }]),
];
const fileOf = (exports) => exports.map((message) => JSON.stringify(message)).join('\n');

test('a duplicate brings nobody back, from a file that has grown or from a retried export', async () => {
  const org = await service.org();
  const theirs = exportsOf(PERSON, 'first');
  // Its request comes without a number at first, as it does in a trace.
  const traced = { ...PERSON, 'session.id': 'second', request_id: 'traced' };
  await org.upload(fileOf([...theirs, logs([spending(2, traced)])]));
  const id = await org.memberId('dev-07@example.com');
  await org.data(ERASE, { id });

  const again = await org.upload(fileOf([...theirs, ...exportsOf(dev(1), 'third')]));
  await org.send(...theirs, logs([spending(2, { ...traced, 'event.sequence': 0 })]));
  expect(await org.costs('MEMBER')).toEqual({
    [`erased member ${id}`]: '3.00',
    'dev-01@example.com': '1.00',
  });
  expect(await org.org(`upload(id: ${again.id}) { new }`)).toEqual({ upload: { new: '2' } });
  expect((await rowsOf(org.id)).filter((row) => TRACES.test(row))).toEqual([]);
});

test('nor does one that overtakes its original in the inbox', async () => {
  const org = await service.org();
  await org.send(logs([spending(4, PERSON)]));
  const id = await org.memberId('dev-07@example.com');
  const theirs = exportsOf(PERSON, 'waiting');
  const upload = await service.whilePaused(async () => {
    const waiting = await org.upload(fileOf(theirs));
    await org.data(ERASE, { id });
    // Live exports are taken before uploads.
    await org.send(...theirs);
    await service.sql(`UPDATE inbox SET lane = 'SET_ASIDE' WHERE org_id = $1 AND lane = 'UPLOAD'`, [org.id]);
    return waiting;
  });
  await expect
    .poll(() => service.sql(`SELECT FROM inbox WHERE org_id = $1 AND lane = 'LIVE'`, [org.id]))
    .toEqual([]);
  await org.data('mutation { retryFailedBatches }');

  expect(await org.costs('MEMBER')).toEqual({ [`erased member ${id}`]: '5.00' });
  expect(await org.org(`upload(id: ${upload.id}) { new }`)).toEqual({ upload: { new: '2' } });
  expect((await rowsOf(org.id)).filter((row) => TRACES.test(row))).toEqual([]);
});

test('an erasure says who goes with the member, and which names are left', async () => {
  const org = await service.org();
  await org.send(logs([spending(1, PERSON), spending(2, { 'user.email': undefined, 'user.id': 'desktop' })]));
  const [id, desktop] = [
    await org.memberId('dev-07@example.com'),
    await org.memberId('installation desktop'),
  ];
  await org.data(
    `mutation { mergeMember(id: ${desktop}, intoId: ${id}) { id } nameMember(id: ${id}, name: "Seventh") { id } }`,
  );
  for (const name of ["Dev-07's cap", 'Cap of dev-01'])
    await org.mutate('createBudget', { name, measure: 'TOTAL_COST', limit: '10' });
  await org.newKey('VIEWER', { name: 'Lent to Seventh' });
  await org.newKey('MEMBER', { name: 'Seventh at home', memberEmail: 'dev-07@example.com' });
  await org.upload(fileOf([logs([spending(1)])]), '?name=dev-07.jsonl');

  const preview = 'members { label } keys { name } leftovers { kind name renamable }';
  const { erasurePreview } = await org.org(`erasurePreview(memberId: ${desktop}) { ${preview} }`);
  expect(erasurePreview.members.map(({ label }) => label).sort()).toEqual([
    'dev-07@example.com',
    'installation desktop',
  ]);
  expect(erasurePreview).toMatchObject({
    keys: [{ name: 'Seventh at home' }],
    leftovers: [
      { kind: 'BUDGET', name: "Dev-07's cap", renamable: true },
      { kind: 'KEY', name: 'Lent to Seventh', renamable: true },
      { kind: 'UPLOAD', name: 'dev-07.jsonl', renamable: false },
    ],
  });
  expect(await org.warnings(ERASE, { id })).toEqual([
    `The budget "Dev-07's cap" may still name them. Rename it.`,
    'The key "Lent to Seventh" may still name them. Rename it.',
    `The uploaded file "dev-07.jsonl" may still name them. It can't be renamed.`,
  ]);
});

test('a name with an accented capital goes too, and a short id damages no figure', async () => {
  const org = await service.org();
  const person = { 'user.email': 'DÉV-08@example.com', 'user.id': '42' };
  await org.send(logs([spending(1, person)]));
  const id = await org.memberId('dév-08@example.com');
  await service.whilePaused(async () => {
    await org.send(logs([spending(2, { ...person, 'user.id': undefined })]), logs([spending(16.8)]));
    await service.sql(`UPDATE inbox SET version = 99 WHERE id = (SELECT max(id) FROM inbox)`);
    await org.data(ERASE, { id });
    await service.sql('UPDATE inbox SET version = 1');
  });
  expect(await org.costs('MEMBER')).toEqual({
    [`erased member ${id}`]: '3.00',
    'dev-01@example.com': '16.80',
  });
  expect((await rowsOf(org.id)).filter((row) => /v-08/i.test(row))).toEqual([]);
});

test("an erased member can't be named again", async () => {
  const org = await service.org();
  await org.send(logs([spending(1, PERSON), spending(2)]));
  const [id, other] = [await org.memberId('dev-07@example.com'), await org.memberId('dev-01@example.com')];
  await org.data(ERASE, { id });
  for (const change of [
    `nameMember(id: ${id}, name: "Seventh")`,
    `mergeMember(id: ${id}, intoId: ${other})`,
    `mergeMember(id: ${other}, intoId: ${id})`,
  ]) {
    expect(await org.refusal(`mutation { ${change} { id } }`)).toBe('CONFLICT');
  }
});

test('deleting an organisation removes all of it, and nothing of another', async () => {
  const [org, other] = [await service.org({ name: 'Going' }), await service.org()];
  for (const each of [org, other]) {
    await each.send(logs([spending(1, { 'event.sequence': 1 })]), costMetric([{ dollars: 1 }]));
    await each.mutate('createBudget', {
      name: 'Cap',
      scope: 'ORG',
      measure: 'TOTAL_COST',
      period: 'MONTH',
      limit: '0.50',
    });
    await each.settled();
  }
  expect(await org.refusal('mutation { deleteOrg(name: "going") }')).toBe('BAD_USER_INPUT');
  expect(await org.data('mutation { deleteOrg(name: "Going") }')).toEqual({ deleteOrg: true });
  expect(await org.refusal('{ org { id } }')).toBe('UNAUTHENTICATED');
  expect((await org.ingest.export(logs([spending(1)]))).status).toBe(401);

  await service.sql(`UPDATE orgs SET deleted_at = deleted_at - interval '1 minute' WHERE id = $1`, [org.id]);
  await service.sweep('purge');
  await expect.poll(() => service.sql('SELECT name FROM orgs WHERE id = $1', [org.id])).toEqual([]);
  expect(await rowsOf(org.id)).toEqual([]);
  expect(await other.total('cost')).toEqual({ cost: '1.00' });
});
