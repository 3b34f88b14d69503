import { dev, dump, logs } from '@tokentab/testing';
import { expect, test } from 'vitest';
import { eventually, now, OUTAGE, useAlerting } from './alerting';

const { service, slack, watched } = useAlerting();

const destination = async (org, input) =>
  (await org.mutate('createSlackDestination', { name: 'bot', ...input })).id;
const sendTest = (org, id) => org.data(`mutation { sendTestMessage(destinationId: ${id}) { id } }`);
const stateOf = async (org, id) =>
  (await org.org('destinations { id state deadReason pendingDeliveries }')).destinations.find(
    (one) => one.id === id,
  );

test.concurrent('a bot posts to a channel, through a 429 and an error that comes as a 200', async () => {
  const { org, budget, texts } = await watched();
  const channel = slack.channel(
    { status: 200, body: '{"ok":false,"error":"internal_error"}' },
    { status: 429, headers: { 'retry-after': '1' } },
  );
  await budget({
    destinationIds: [await destination(org, { botToken: slack.workspace().token, channel: channel.id })],
  });
  await org.send(logs([now(90)]));
  await texts();
  expect(channel.messages).toMatchObject([
    { text: expect.stringContaining('$90.00 of $100.00'), blocks: expect.any(Array) },
  ]);
  expect(await org.org('alerts { kind deliveries { state attempts } }')).toEqual({
    alerts: [{ kind: 'BUDGET_THRESHOLD', deliveries: [{ state: 'DELIVERED', attempts: 3 }] }],
  });
});

test.concurrent(
  'each member gets a direct message about themselves, and one who is not in Slack stops no other',
  async () => {
    const { org, budget, texts } = await watched();
    const { token, people } = slack.workspace('dev-01@example.com', 'dev-02@example.com');
    const id = await destination(org, { botToken: token, directMessages: true });
    await expect(budget({ destinationIds: [id] })).rejects.toThrow('concern no one member');
    await budget({ scope: 'EACH_MEMBER', destinationIds: [id] });
    await org.send(logs([now(81), now(102, dev(2)), now(103, dev(3))]));
    await texts();

    const [first, second] = [...people.values()].map(({ messages }) => messages.map(({ text }) => text));
    expect(first).toEqual([
      expect.stringMatching(/passed 80%\ndev-01@example.com: \$81.00 of \$100.00.*\nBilling: \$81.00/),
    ]);
    expect(second).toEqual([
      expect.stringMatching(/passed 100%\ndev-02@example.com: \$102.00 of \$100.00.*\nBilling: \$102.00/),
    ]);
    const [alert] = (
      await org.org('alerts { deliveryCounts { delivered failed } deliveries { memberLabel lastError } }')
    ).alerts;
    expect(alert.deliveryCounts).toEqual({ delivered: 2, failed: 1 });
    expect(alert.deliveries[0]).toEqual({ memberLabel: 'dev-03@example.com', lastError: 'users_not_found' });
    expect((await stateOf(org, id)).state).toBe('WORKING');
  },
);

test.concurrent('a test message shows a bad token, and a new token brings the destination back', async () => {
  const { org, update, texts } = await watched();
  const channel = slack.channel();
  const id = await destination(org, { botToken: 'xoxb-revoked', channel: channel.id });
  await sendTest(org, id);
  await texts();
  expect(await stateOf(org, id)).toMatchObject({ state: 'DEAD', deadReason: 'invalid_auth' });
  await update('SlackDestination', id, { botToken: slack.workspace().token });
  await sendTest(org, id);
  await texts();
  expect(channel.messages).toMatchObject([{ text: expect.stringContaining('A test from Tokentab') }]);
  expect(await stateOf(org, id)).toMatchObject({ state: 'WORKING', deadReason: null });
});

test.concurrent(
  'a test to someone who is not in Slack shows the error, until a message arrives',
  async () => {
    const { org, texts } = await watched();
    await org.send(logs([now(1), now(1, dev(2))]));
    const id = await destination(org, {
      botToken: slack.workspace('dev-01@example.com').token,
      directMessages: true,
    });
    const afterTestTo = async (email) => {
      const memberId = await org.memberId(email, { from: '2026-12-25', to: '2026-12-25' });
      await org.data(`mutation { sendTestMessage(destinationId: ${id}, memberId: ${memberId}) { id } }`);
      await texts();
      return (await org.org('destinations { state lastError }')).destinations[1];
    };
    expect(await afterTestTo('dev-02@example.com')).toEqual({
      state: 'RETRYING',
      lastError: 'users_not_found',
    });
    expect(await afterTestTo('dev-01@example.com')).toEqual({ state: 'WORKING', lastError: null });
  },
);

test.concurrent(
  'one slow destination delays no other, and a deleted one gives up what waits',
  async ({ expect }) => {
    const { org, channel, destinationIds, budget, texts } = await watched();
    const slow = slack.channel('hang');
    const down = slack.channel({ status: 503, headers: { 'retry-after': '3000' } });
    const [slowId, downId] = [
      await destination(org, { webhookUrl: slow.url }),
      await destination(org, { webhookUrl: down.url }),
    ];
    await sendTest(org, slowId);
    await eventually(() => expect(slow.postedAt.length).toBe(1));
    const id = await budget({ destinationIds: [downId, ...destinationIds] });
    await org.send(logs([now(90)]));
    await eventually(() => expect(channel.messages.length).toBe(1));
    await eventually(async () =>
      expect(await stateOf(org, downId)).toMatchObject({ state: 'RETRYING', pendingDeliveries: 1 }),
    );
    expect(slow.messages).toEqual([]);

    await org.data(
      `mutation { down: deleteDestination(id: ${downId}) slow: deleteDestination(id: ${slowId}) }`,
    );
    await texts();
    expect(
      await org.org(`budget(id: ${id}) { destinationIds } alerts(first: 1) { deliveries { state } }`),
    ).toEqual({
      budget: { destinationIds },
      alerts: [{ deliveries: [{ state: 'FAILED' }, { state: 'DELIVERED' }] }],
    });
  },
);

test.concurrent('a part that the first release stored as words still shows, and is still sent', async () => {
  const { org, budget, recovered } = await watched();
  const { token, people } = slack.workspace('dev-01@example.com');
  const [person] = people.values();
  person.faults.push(OUTAGE);
  const destinationIds = [await destination(org, { botToken: token, directMessages: true })];
  await budget({ scope: 'EACH_MEMBER', destinationIds });
  await org.send(logs([now(90)]));
  await eventually(async () =>
    expect(await stateOf(org, destinationIds[0])).toMatchObject({ state: 'RETRYING' }),
  );
  const member = await org.newKey('MEMBER', { memberEmail: 'dev-01@example.com' });
  const id = Number(await org.memberId('dev-01@example.com', { from: '2026-12-25', to: '2026-12-25' }));
  const lines = [{ subject: { kind: 'member', id }, text: 'as it was worded' }];
  const notice = { title: 'Old', lines, facts: [], contributors: [], action: 'Act.', page: '/budgets' };
  await service.sql('UPDATE alert_parts SET payload = NULL, notice = $2 WHERE org_id = $1', [org.id, notice]);
  await recovered();
  expect(person.messages[0].text).toContain('Old\ndev-01@example.com: as it was worded\nAct.');
  expect(await member.org('alerts { title }')).toEqual({ alerts: [{ title: 'Old' }] });
});

test.concurrent.for([
  [{}, 'needs a webhookUrl'],
  [{ botToken: 'xoxb-1' }, 'channel or directMessages'],
  [{ botToken: 'xoxb-1\nx: y', channel: 'C1' }, 'must be a Slack token'],
  [{ botToken: 'xoxb-1', channel: 'C1', directMessages: true }, 'no channel'],
  [{ webhookUrl: 'http://127.0.0.1/x', channel: 'C1' }, 'A webhook has its own'],
])('%j is refused', async ([input, cause]) => {
  await expect(destination(await service.org(), input)).rejects.toThrow(cause);
});

test("a bot's token is never stored or logged in the clear", async () => {
  await destination(await service.org(), { botToken: 'xoxb-bot-secret', channel: 'C1' });
  expect((await dump(service.databaseUrl)) + service.logged).not.toContain('bot-secret');
});
