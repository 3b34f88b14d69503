import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { dev, type Json, logs } from '@tokentab/testing';
import { Webhook } from 'standardwebhooks';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { CASH, eventually, NARRATION, now, OUTAGE, SEAT, useAlerting } from './alerting';

const { service, watched } = useAlerting();

interface Post {
  body: string;
  headers: Record<string, string>;
}
interface Answer {
  status: number;
  headers?: Record<string, string>;
}

const endpoints = new Map<string, { posts: Post[]; answers: Answer[] }>();
const receiver = createServer(async (request, response) => {
  const endpoint = endpoints.get(request.url as string);
  endpoint?.posts.push({ body: await text(request), headers: request.headers as Post['headers'] });
  const { status, headers } = endpoint?.answers.shift() ?? { status: 204 };
  response.writeHead(status, headers).end();
});
beforeAll(async () => void (await once(receiver.listen(0, '127.0.0.1'), 'listening')));
afterAll(() => receiver.close().closeAllConnections());

function endpoint(...answers: Answer[]): { url: string; posts: Post[] } {
  const path = `/private-path/${endpoints.size}`;
  const posts: Post[] = [];
  endpoints.set(path, { posts, answers });
  return { url: `http://127.0.0.1:${(receiver.address() as AddressInfo).port}${path}`, posts };
}

const verified = (secret: string, { body, headers }: Post): Json => new Webhook(secret).verify(body, headers);

/** An organisation whose budgets and rules go to a signed webhook, beside its Slack channel. */
async function hooked(...answers: Answer[]) {
  const subject = await watched();
  const { org } = subject;
  const { url, posts } = endpoint(...answers);
  const { id, secret } = await org.mutate('createWebhookDestination', { name: 'Pager', url }, 'id secret');
  subject.destinationIds.push(id);
  const events = async (): Promise<Json[]> => {
    await subject.texts();
    return posts.map((post) => verified(secret, post));
  };
  const sendTest = async (): Promise<void> => {
    await org.data(`mutation { sendTestMessage(destinationId: ${id}) { id } }`);
    await subject.texts();
  };
  const state = async (): Promise<Json> =>
    (await org.org('destinations { name kind state deadReason }')).destinations[1];
  const spend = async (...records: object[]): Promise<void> => {
    await org.send(logs(records));
    await org.settled();
  };
  return { ...subject, id, secret, posts, events, sendTest, state, spend };
}

const inGroups = (org) => org.mutate('updatePrivacy', { privacyMode: 'AGGREGATE_ONLY', minGroupSize: 3 });
const DECEMBER = { from: '2026-12-01', to: '2026-12-31' };

test.concurrent("the library verifies an alert, which has the budget's figures", async () => {
  const { org, budget, events, spend, state, secret } = await hooked();
  await spend(now(80.25, CASH), now(10, { ...CASH, ...NARRATION }));
  const budgetId = await budget({ name: 'R&D <ü>', measure: 'TOKEN_BILLED_COST', thresholdPercents: [80] });

  const [event, ...others] = await events();
  const [{ id, ruleId, createdAt }] = (await org.org('alerts { id ruleId createdAt }')).alerts;
  expect(others).toEqual([]);
  expect(secret).toMatch(/^whsec_[\w+/]{43}=$/);
  expect(event).toEqual({
    type: 'alert.budget_threshold',
    timestamp: createdAt,
    data: {
      ...{ version: 1, id, orgId: String(org.id), ruleId, budgetId },
      title: 'Budget “R&D <ü>” passed 80%',
      action: expect.any(String),
      url: `${service.url}/budgets?budget=${budgetId}&day=2026-12-01`,
      terms: {
        timeZone: 'UTC',
        budget: { name: 'R&D <ü>', measure: 'TOKEN_BILLED_COST', limit: '100.00', countsOnly: [] },
        periods: [DECEMBER],
        highestPercent: 80,
      },
      lines: [
        {
          subject: { kind: 'org', id: null, memberId: null, name: expect.any(String) },
          text: expect.stringContaining('$90.25 of $100.00'),
          figures: { days: DECEMBER, spent: '90.25', limit: '100.00', percent: 80 },
        },
      ],
      moreLines: 0,
      withheldLines: 0,
      totals: {
        billing: { tokenBilledCost: '90.25', subscriptionValue: '0.00', unknownBillingCost: '0.00' },
        narration: { narrationCost: '10.00', sourcedCost: '90.25' },
        unpricedRequests: 0,
        uncountedUnknownBilling: '0.00',
      },
      facts: expect.arrayContaining([{ label: 'Billing', text: '$90.25 token-billed' }]),
      contributors: expect.arrayContaining([
        {
          subject: expect.objectContaining({ kind: 'member', name: 'dev-01@example.com' }),
          text: '$90.25',
          figures: { cost: '90.25' },
        },
      ]),
    },
  });
  expect(await state()).toMatchObject({ kind: 'SIGNED_WEBHOOK', state: 'WORKING' });
});

test.concurrent("a retry waits for Retry-After, keeps its id, and has its own try's time", async () => {
  const { sendTest, events, posts } = await hooked({ status: 429, headers: { 'retry-after': '1' } });
  await sendTest();
  await sendTest();
  expect(await events()).toMatchObject(Array(3).fill({ type: 'alert.test', data: { terms: null } }));
  const [first, retry, next] = posts.map(({ headers }) => headers) as Json[];
  expect(retry['webhook-id']).toBe(first['webhook-id']);
  expect(next['webhook-id']).not.toBe(first['webhook-id']);
  expect(Number(retry['webhook-timestamp'])).toBeGreaterThan(Number(first['webhook-timestamp']));
});

test.concurrent('410 is dead until it has a new address, and the secret stays', async () => {
  const { id, secret, sendTest, state, update } = await hooked({ status: 410 });
  await sendTest();
  expect(await state()).toMatchObject({ state: 'DEAD', deadReason: 'HTTP 410' });
  await update('WebhookDestination', id, { name: 'On call', url: null });
  expect(await state()).toMatchObject({ name: 'On call', state: 'DEAD' });

  const { url, posts } = endpoint();
  expect(await update('WebhookDestination', id, { url }, 'state')).toEqual({ state: 'UNTRIED' });
  await sendTest();
  expect(verified(secret, posts[0] as Post).type).toBe('alert.test');
});

test.concurrent(
  'the old secret signs until its overlap ends, and no secret or path is kept in the clear',
  async () => {
    const { org, id, secret, sendTest, posts, update } = await hooked();
    const rotate = async (more = ''): Promise<string> =>
      (await org.data(`mutation { it: rotateWebhookSecret(id: ${id} ${more}) { secret } }`)).it.secret;
    const secrets = [secret, await rotate()];
    const signers = async (): Promise<boolean[]> => {
      await sendTest();
      const tries = await Promise.allSettled(
        secrets.map(async (each) => verified(each, posts.at(-1) as Post)),
      );
      return tries.map(({ status }) => status === 'fulfilled');
    };
    expect(await signers()).toEqual([true, true]);
    await service.sql("UPDATE destinations SET overlap_ends_at = now() - interval '1s' WHERE id = $1", [id]);
    expect(await signers()).toEqual([false, true]);
    secrets.push(await rotate('overlapHours: 0'));
    expect(await signers()).toEqual([false, false, true]);

    await update('WebhookDestination', id, { url: endpoint().url });
    const { auditLog } = await org.org('auditLog { summary details }');
    expect(auditLog.map(({ summary }) => summary)).toEqual(
      expect.arrayContaining([
        'Created the signed webhook "Pager".',
        'Rotated the secret of the signed webhook "Pager", with an overlap of 24 hours.',
        'Changed the signed webhook "Pager": new url.',
      ]),
    );
    const stored = () => service.sql('SELECT * FROM destinations WHERE id = $1', [id]);
    expect(JSON.stringify([auditLog, await stored()])).not.toMatch(/whsec_|private-path/);

    await rotate();
    await org.data(`mutation { deleteDestination(id: ${id}) }`);
    expect(await stored()).toMatchObject([
      { sealed_secret: '', sealed_signing_secret: null, sealed_old_signing_secret: null },
    ]);
  },
);

test.concurrent(
  "an unlisted host, another kind's mutation and another organisation are refused",
  async () => {
    const { org, id, destinationIds } = await hooked();
    const { url } = endpoint();
    const unlisted = url.replace('127.0.0.1', 'localhost');
    for (const [mutation, message] of [
      [`createWebhookDestination(input: { name: "a", url: "${unlisted}" })`, 'OUTBOUND_HOSTS'],
      ['createWebhookDestination(input: { name: "a", url: "" })', 'not a URL'],
      [`updateWebhookDestination(id: ${id}, input: { url: "${unlisted}" })`, 'OUTBOUND_HOSTS'],
      [`updateWebhookDestination(id: ${destinationIds[0]}, input: { url: "${url}" })`, 'a Slack destination'],
      [`updateSlackDestination(id: ${id}, input: { webhookUrl: "${url}" })`, 'a signed webhook'],
      [`rotateWebhookSecret(id: ${destinationIds[0]})`, 'Only a signed webhook'],
      [`rotateWebhookSecret(id: ${id}, overlapHours: -1)`, 'from 0 to 720'],
    ])
      expect((await org.ask(`mutation { ${mutation} { id } }`)).errors, mutation).toMatchObject([
        { message: expect.stringContaining(message as string), extensions: { code: 'BAD_USER_INPUT' } },
      ]);
    const other = await service.org();
    expect(await other.refusal(`mutation { rotateWebhookSecret(id: ${id}) { id } }`)).toBe('NOT_FOUND');
  },
);

test.concurrent(
  'aggregate-only mode sends no figure of a person, a small group or a small part',
  async () => {
    const { org, budget, events, spend, rule } = await hooked();
    const teams = ['Core', 'Core', 'Core', 'Web', 'Web', 'Web', 'Ops'];
    await spend(
      ...teams.map((team, index) =>
        now(91 + index, { ...dev(index + 1), 'team.id': team, ...(index === 0 ? SEAT : CASH) }),
      ),
      now(0, { ...dev(2), 'team.id': 'Core', ...CASH, model: 'house-model', cost_usd: 7.77 }),
    );
    await inGroups(org);
    const next = async (made: Promise<string>): Promise<Json> => {
      await made;
      return (await events()).at(-1).data;
    };

    const whole = await next(budget());
    expect(whole.lines).toMatchObject([{ figures: { spent: '665.77' } }]);
    expect(whole.totals).toMatchObject({ billing: null, unpricedRequests: null });

    const ofTeams = await next(budget({ scope: 'EACH_TEAM' }));
    expect(ofTeams).toMatchObject({ withheldLines: 1, contributors: [] });
    expect(ofTeams.lines.map(({ subject, figures }) => `${subject.name} ${figures.spent}`).sort()).toEqual([
      'Core 283.77',
      'Web 285.00',
    ]);
    expect(ofTeams.totals).toEqual({ billing: null, narration: null, unpricedRequests: null });

    expect(await next(budget({ scope: 'EACH_MEMBER' }))).toMatchObject({ lines: [], withheldLines: 7 });
    expect((await next(rule('UNPRICED_MODEL'))).lines).toMatchObject([
      { subject: { kind: 'model', name: 'house-model' }, figures: null },
    ]);
    expect(JSON.stringify(await events())).not.toMatch(/dev-0|"people"|\b9[1-7]\.00|\b7\.77/);
  },
);

test.concurrent('a message that waits loses the name of a person who is erased meanwhile', async () => {
  const { org, budget, spend, posts, recovered, events } = await hooked(OUTAGE);
  await spend(now(96));
  await budget({ scope: 'EACH_MEMBER' });
  await eventually(async () =>
    expect((await org.org('destinations { state }')).destinations[1].state).toBe('RETRYING'),
  );
  const { memberId, name } = JSON.parse((posts[0] as Post).body).data.lines[0].subject;
  expect(name).toBe('dev-01@example.com');
  await org.data(`mutation { eraseMember(id: ${memberId}) { id } }`);
  await recovered();
  const [, retried] = await events();
  expect(retried.data.lines).toMatchObject([{ figures: { spent: '96.00' } }]);
  expect(JSON.stringify(retried)).not.toContain('dev-01');
});

test.concurrent('a message that the first release stored has its words, and null figures', async () => {
  const { org, id, events } = await hooked();
  const lines = [{ subject: { kind: 'org' }, text: '$81.00 of $100.00 in total cost' }];
  const notice = { title: 'Old', lines, facts: [], contributors: [], action: 'Act.', page: '/budgets' };
  await service.sql(
    `WITH message AS (
       INSERT INTO alert_messages (org_id, kind, notice, created_at) VALUES ($1, 'BUDGET_THRESHOLD', $2, now()) RETURNING id)
     INSERT INTO deliveries (org_id, message_id, destination_id) SELECT $1, id, $3 FROM message`,
    [org.id, notice, id],
  );
  expect(await events()).toMatchObject([
    {
      type: 'alert.budget_threshold',
      data: { title: 'Old', terms: null, totals: null, lines: [{ text: lines[0]?.text, figures: null }] },
    },
  ]);
});
