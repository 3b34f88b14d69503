import { DAY, dev, logs, spending } from '@tokentab/testing';
import { jsonLines } from '@tokentab/testing/export-files';
import { expect, test } from 'vitest';
import { now, useAlerting } from './alerting';

const { service, watched } = useAlerting();

const add = (attribute) => `mutation { addTag(attribute: ${JSON.stringify(attribute)}) { dimension } }`;
const remove = (attribute) => `mutation { removeTag(attribute: "${attribute}") }`;
const storedValues = async (org) =>
  JSON.stringify(await service.sql('SELECT tag1, tag2, tag3 FROM tag_sets WHERE org_id = $1', [org.id]));

async function tagged(...attributes) {
  const org = await service.org();
  for (const attribute of attributes) await org.data(add(attribute));
  return org;
}

test.concurrent('spend is sliced by provider, key and effort, and a key can be voided', async () => {
  const org = await service.org();
  const leaked = await org.newKey('INGEST', { name: 'Leaked' });
  await org.send(logs([spending(1, { 'anthropic.provider': 'vertex', effort: 'high' }), spending(2)]));
  await leaked.export(logs([spending(4, { 'anthropic.provider': 'firstParty', effort: 'high' })]));
  expect(await org.costs('PROVIDER')).toEqual({ vertex: '1.00', '(none)': '2.00', firstParty: '4.00' });
  expect(await org.costs('KEY', { efforts: ['high'] })).toEqual({
    'First ingest key': '1.00',
    Leaked: '4.00',
  });
  await org.data(
    `mutation { voidRequests(filter: { from: "${DAY}", to: "${DAY}", keyIds: [${leaked.id}] }, reason: "Forged") { id } }`,
  );
  expect(await org.costs('EFFORT')).toEqual({ high: '1.00', '(none)': '2.00' });
});

test.concurrent('only named tags are read, from then on, and only from the resource', async () => {
  const org = await service.org();
  await org.send(logs([spending(1)], { env: 'too-early' }));
  await org.data(add('env'));
  await org.data(add('prompt'));
  const resource = { env: 'prod', unnamed: 'not-read' };
  await org.ingest.export(logs([spending(2, { prompt: 'my private prompt' })], resource), 'protobuf');
  await org.send(logs([spending(4, { env: 'on-the-record', prompt: 'my private prompt' })], resource));
  await org.upload(
    jsonLines([logs([spending(8)], { env: 7 }), logs([spending(16, { env: 'on-the-record' })])]),
  );

  expect(await org.costs('TAG_1')).toEqual({ prod: '6.00', 7: '8.00', '(none)': '17.00' });
  expect(await org.total('cost', { tag1: ['prod', '7'] })).toEqual({ cost: '14.00' });
  expect(await storedValues(org)).not.toMatch(/private|not-read|too-early|record/);
  const csv = await (await org.fetch(`/v1/reports/requests.csv?from=${DAY}&to=${DAY}&tag1=7`)).text();
  expect(
    csv
      .trim()
      .split(/\r?\n/)
      .map((line) => line.split(',').slice(-4, -1)),
  ).toEqual([
    ['tag1', 'tag2', 'tag3'],
    ['7', '', ''],
  ]);
});

test.concurrent('there are three places, and a removed tag leaves nothing to the next', async () => {
  const org = await tagged('a', 'b', 'c');
  const refusals = await Promise.all(
    ['d', 'a', 'a=b', '', 'process.command_line'].map((name) => org.refusal(add(name))),
  );
  expect(refusals).toEqual([
    'LIMIT_EXCEEDED',
    'CONFLICT',
    'BAD_USER_INPUT',
    'BAD_USER_INPUT',
    'BAD_USER_INPUT',
  ]);
  await org.send(logs([spending(1)], { a: 'kept', b: 'same' }));
  await org.settled();
  await org.data(remove('b'));
  expect(await org.refusal(remove('b'))).toBe('NOT_FOUND');
  expect(await org.data(add('d'))).toEqual({ addTag: { dimension: 'TAG_2' } });
  await org.send(logs([spending(2)], { a: 'kept', d: 'same' }));
  expect([await org.costs('TAG_1'), await org.costs('TAG_2')]).toEqual([
    { kept: '3.00' },
    { same: '2.00', '(none)': '1.00' },
  ]);
});

test.concurrent('a value for each job adds no row to a rollup', async () => {
  const org = await tagged('ci.job');
  const ci = await org.newKey('INGEST', { workload: 'CI' });
  const jobs = Array.from({ length: 50 }, (_, n) =>
    logs([spending(1, { 'session.id': n }), spending(1, { 'session.id': n })], { 'ci.job': `job-${n}` }),
  );
  await ci.upload(jsonLines(jobs));
  expect(await org.total('cost', { tag1: ['job-7'] })).toEqual({ cost: '2.00' });
  const rows = async (table) =>
    (await service.sql(`SELECT FROM ${table} WHERE org_id = $1`, [org.id])).length;
  expect(await Promise.all(['profiles', 'member_days', 'profile_days', 'session_days'].map(rows))).toEqual([
    1, 1, 1, 50,
  ]);
});

test.concurrent('a budget counts by a tag, which then stays', async () => {
  const { org, budget, texts } = await watched();
  await org.data(add('project'));
  await budget({
    limit: '10',
    thresholdPercents: [100],
    filter: [{ dimension: 'TAG_1', names: ['apollo'] }],
  });
  await org.send(logs([now(50)], { project: 'borealis' }), logs([now(11)], { project: 'apollo' }));
  const [text, ...others] = await texts();
  expect(others).toEqual([]);
  expect(text).toMatch(/\$11.00 of \$10.00[^]*the project apollo/);
  expect(await org.refusal(remove('project'))).toBe('CONFLICT');
  expect(await org.costs('TAG_1', { from: '2026-12-25', to: '2026-12-25' })).toEqual({
    apollo: '11.00',
    borealis: '50.00',
  });
});

test.concurrent('in aggregate-only mode a tag shows no person, under a workload either', async () => {
  const org = await tagged('actor');
  const ci = await org.newKey('INGEST', { workload: 'CI' });
  await ci.export(logs([spending(32)], { actor: 'dev-01' }));
  await org.send(logs([spending(16)], { actor: 'dev-01-at-home' }));
  await org.send(
    ...['web', 'api'].map((actor, place) =>
      logs(
        [2, 3, 4].map((n) => spending(2 - place, dev(n + 3 * place))),
        { actor },
      ),
    ),
  );
  const memberIds = [await org.memberId('CI')];
  await org.mutate('updatePrivacy', { privacyMode: 'AGGREGATE_ONLY', minGroupSize: 3 });

  expect(await org.costs('TAG_1')).toEqual({ web: '6.00' });
  expect(await org.org('knownNames(of: TAG_1)')).toEqual({ knownNames: ['web'] });
  for (const filter of [{ tag1: ['dev-01'] }, { tag1: ['dev-01'], memberIds }])
    await expect(org.total('cost', filter)).rejects.toThrow('GROUP_TOO_SMALL');
  await expect(org.costs('TAG_1', { memberIds })).rejects.toThrow('GROUP_TOO_SMALL');
});

test('an erasure takes the values that name a person or that they alone sent, also from the inbox', async () => {
  const org = await tagged('actor', 'staff', 'project');
  const ci = await org.newKey('INGEST', { workload: 'CI' });
  await org.send(
    logs([spending(1)], { staff: 'E1234', project: 'apollo' }),
    logs([spending(2, dev(2))], { project: 'apollo' }),
  );
  await ci.export(logs([spending(4)], { actor: 'Dev-01@example.com' }));
  const id = await org.memberId('dev-01@example.com');
  expect(await org.org(`erasurePreview(memberId: ${id}) { tagValues }`)).toEqual({
    erasurePreview: { tagValues: 2 },
  });
  await service.whilePaused(async () => {
    await ci.export(logs([spending(8)], { actor: 'by dev-01' }));
    await org.data(`mutation { eraseMember(id: ${id}) { id } }`);
  });
  expect(await org.costs('TAG_1')).toEqual({ '(erased)': '12.00', '(none)': '3.00' });
  expect(await org.costs('TAG_3')).toEqual({ apollo: '3.00', '(none)': '12.00' });
  expect(await storedValues(org)).not.toMatch(/dev-01|E1234/i);
});
