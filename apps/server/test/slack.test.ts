import { dev, dump, logs, spending } from '@tokentab/testing';
import { NOW } from '@tokentab/testing/service';
import { expect, onTestFinished, test } from 'vitest';
import { eventually, now, OUTAGE, useAlerting } from './alerting';

const { service, slack, watched } = useAlerting();

async function alerted(...faults) {
  const subject = await watched({}, ...faults);
  const id = await subject.budget();
  await subject.org.send(logs([spending(90, {}, NOW)]));
  return { ...subject, id };
}

const untilRetrying = (org) =>
  eventually(async () =>
    expect(
      await service.sql('SELECT FROM deliveries WHERE org_id = $1 AND state = $2 AND attempts > 0', [
        org.id,
        'PENDING',
      ]),
    ).not.toEqual([]),
  );

/** "Passed 80%" at $90 of $100, which waits for Slack. */
async function waiting() {
  const subject = await alerted(OUTAGE);
  await untilRetrying(subject.org);
  return subject;
}

/** Of the oldest alert. */
const deliveriesOf = async (org, selection = 'withdrawnReason') =>
  (await org.org(`alerts { deliveries { ${selection} } }`)).alerts.at(-1).deliveries;
const resend = async (org) => {
  const { id } = (await org.org('alerts { id }')).alerts.at(-1);
  return (await org.data(`mutation { resendAlert(id: ${id}) { deliveries { state withdrawnReason } } }`))
    .resendAlert.deliveries;
};
const webhook = async (org, { url }) =>
  (await org.mutate('createSlackDestination', { name: 'other', webhookUrl: url })).id;

test.concurrent('outages and rate limits are waited out, and the message comes once', async () => {
  const { channel, texts } = await alerted(
    { status: 429, headers: { 'retry-after': '2' } },
    { status: 429 },
    'reset',
  );
  expect(await texts()).toHaveLength(1);
  expect(channel.postedAt).toHaveLength(4);
  expect(channel.postedAt[1] - channel.postedAt[0]).toBeGreaterThanOrEqual(2000);
});

test.concurrent('invalid_blocks is recorded, and the message goes again as plain text', async () => {
  const { org, channel, texts } = await alerted({ status: 400, body: 'invalid_blocks' });
  expect(await texts()).toEqual([expect.stringContaining('$90.00 of $100.00')]);
  expect(channel.messages[0].blocks).toBeUndefined();
  expect(await service.sql('SELECT state, last_error FROM deliveries WHERE org_id = $1', [org.id])).toEqual([
    { state: 'DELIVERED', last_error: 'invalid_blocks' },
  ]);
});

test.concurrent('a dead destination is marked, and not tried again', async () => {
  const { org, channel, texts } = await alerted({ status: 410, body: 'channel_is_archived' });
  await texts();
  await org.send(logs([spending(20, {}, NOW)]));
  expect(await texts()).toEqual([]);
  expect(channel.postedAt).toHaveLength(1);
  expect((await org.org('destinations { deadReason }')).destinations).toEqual([
    { deadReason: 'channel_is_archived' },
  ]);
});

test.concurrent(
  'a budget shows that its destination is dead, and the failed message can be sent again',
  async () => {
    const { org, id, destinationIds, rule, texts } = await alerted({
      status: 410,
      body: 'channel_is_archived',
    });
    await texts();
    await rule('QUOTA');
    const REACH = 'reachesSlack destinationFaults { destinationName dead cause }';
    const dead = {
      reachesSlack: false,
      destinationFaults: [{ destinationName: 'alerts', dead: true, cause: 'channel_is_archived' }],
    };
    expect(await org.org(`budgets { ${REACH} } alertRules { ${REACH} }`)).toEqual({
      budgets: [dead],
      alertRules: [dead],
    });
    expect(
      await org.warnings(
        `mutation { updateBudget(id: ${id}, input: { destinationIds: [${destinationIds}] }) { id } }`,
      ),
    ).toMatchObject([expect.stringContaining('channel_is_archived')]);

    expect(await resend(org)).toEqual([{ state: 'PENDING', withdrawnReason: null }]);
    expect(await texts()).toEqual([expect.stringContaining('$90.00 of $100.00')]);
    expect((await org.org(`budgets { ${REACH} }`)).budgets).toEqual([
      { reachesSlack: true, destinationFaults: [] },
    ]);
    await expect(resend(org)).rejects.toThrow('no failed delivery');
  },
);

test.concurrent('a failed message is sent again to the destination that replaced the dead one', async () => {
  const { org, id, update, texts } = await alerted({ status: 404, body: 'no_service' });
  await texts();
  const other = slack.channel();
  await update('Budget', id, { destinationIds: [await webhook(org, other)] });
  await resend(org);
  expect(await texts()).toEqual([]);
  expect(other.messages).toHaveLength(1);
});

test.concurrent('a failed message that has gone stale is not sent again', async () => {
  const { org, id, update, texts } = await alerted({ status: 404, body: 'no_service' });
  await texts();
  await update('Budget', id, { limit: '1000' });
  expect(await resend(org)).toEqual([{ state: 'FAILED', withdrawnReason: 'The limit was changed.' }]);
  expect(await texts()).toEqual([]);
});

test.concurrent.for([
  [{ limit: '1000' }, 'The limit was changed.'],
  [{ paused: true }, 'The budget was paused.'],
  [{ scope: 'EACH_TEAM' }, "The budget doesn't cover this spend any more."],
  [{ measure: 'NARRATION_COST' }, 'What the budget counts was changed.'],
  [{ repositories: ['api'] }, 'What the budget counts was changed.'],
  [{ period: 'DAY', limit: '1000' }, "The budget's period was changed."],
  [{ thresholdPercents: [100] }, 'The threshold was taken off the budget.'],
  [{ destinationIds: [] }, 'The destination was taken off its budget or rule.'],
])('a waiting message is withdrawn when its budget gets %j', async ([change, withdrawnReason]) => {
  const { org, id, update, recovered } = await waiting();
  await update('Budget', id, change);
  expect(await deliveriesOf(org)).toEqual([{ withdrawnReason }]);
  expect(await recovered()).toEqual([]);
});

test.concurrent(
  "a deleted budget's message is withdrawn, in a state that released programs know",
  async () => {
    const { org, id, recovered } = await waiting();
    await org.data(`mutation { deleteBudget(id: ${id}) }`);
    expect(
      await org.org('alerts { deliveries { state lastError } deliveryCounts { pending failed withdrawn } }'),
    ).toEqual({
      alerts: [
        {
          deliveries: [{ state: 'FAILED', lastError: 'Withdrawn. The budget was deleted.' }],
          deliveryCounts: { pending: 0, failed: 1, withdrawn: 1 },
        },
      ],
    });
    expect(await recovered()).toEqual([]);
  },
);

test.concurrent(
  "the message of a budget that an older release deleted is withdrawn, and a live one's goes",
  async () => {
    const { org, id, budget, recovered } = await waiting();
    await budget({ name: 'Live' });
    await service.sql(
      `WITH rules AS (DELETE FROM alert_rules WHERE budget_id = $1 RETURNING id),
      raised AS (DELETE FROM alerts WHERE rule_id IN (SELECT id FROM rules))
    DELETE FROM budgets WHERE id = $1`,
      [id],
    );
    expect(await recovered()).toEqual([expect.stringContaining('“Live” passed 80%')]);
    expect(await deliveriesOf(org)).toEqual([{ withdrawnReason: 'The budget was deleted.' }]);
  },
);

test.concurrent(
  'a message about spend that was corrected is withdrawn, and comes when it is true',
  async () => {
    const { org, budget, recovered, texts } = await watched({ defaultBillingMode: 'TOKEN' }, OUTAGE);
    await budget({ measure: 'TOKEN_BILLED_COST' });
    await org.send(logs([now(90)]));
    await untilRetrying(org);
    await org.mutate('updateOrg', { defaultBillingMode: 'SUBSCRIPTION' });
    await org.settled();
    expect(await recovered()).toEqual([]);
    expect(await deliveriesOf(org)).toEqual([
      { withdrawnReason: 'The spend was corrected, and is below the threshold.' },
    ]);
    await org.send(logs([now(85, { 'anthropic.provider': 'vertex' })]));
    expect(await texts()).toEqual([expect.stringContaining('$85.00 of $100.00')]);
  },
);

test.concurrent('an edit that leaves a waiting message true leaves it waiting', async () => {
  const { org, id, update, recovered } = await waiting();
  await update('Budget', id, { limit: '100', thresholdPercents: [50, 80] });
  expect(await recovered()).toHaveLength(1);
  expect(await deliveriesOf(org)).toEqual([{ withdrawnReason: null }]);
});

test.concurrent('what was withdrawn for a pause comes after it', async () => {
  const { id, update, recovered } = await waiting();
  await update('Budget', id, { paused: true });
  await update('Budget', id, { paused: false });
  expect(await recovered()).toEqual([expect.stringContaining('$90.00 of $100.00')]);
});

test.concurrent(
  'what still holds under a new limit is told anew, to those alone who went without',
  async () => {
    const { org, channel, destinationIds, budget, update, recovered } = await watched({}, OUTAGE);
    const other = slack.channel();
    const id = await budget({ destinationIds: [...destinationIds, await webhook(org, other)] });
    await org.send(logs([now(90)]));
    await eventually(async () =>
      expect(await deliveriesOf(org, 'attempts').catch(() => [])).toEqual([{ attempts: 1 }, { attempts: 1 }]),
    );
    await update('Budget', id, { limit: '105' });
    expect(await recovered()).toEqual([expect.stringContaining('$90.00 of $105.00')]);
    expect([channel.messages.length, other.messages.length]).toEqual([1, 1]);
  },
);

test.concurrent(
  "an exception takes one member out of a waiting message, and leaves the other's",
  async () => {
    const { org, destinationIds, budget, update, recovered } = await watched({}, OUTAGE);
    const { token, people } = slack.workspace('dev-01@example.com', 'dev-02@example.com');
    const [first, second] = people.values();
    first.faults.push(OUTAGE);
    const direct = await org.mutate('createSlackDestination', {
      name: 'direct',
      botToken: token,
      directMessages: true,
    });
    await org.send(logs([now(95), now(90, dev(2))]));
    await org.settled();
    const id = await budget({ scope: 'EACH_MEMBER', destinationIds: [...destinationIds, direct.id] });
    await eventually(async () =>
      expect(await deliveriesOf(org, 'attempts').catch(() => [])).toEqual([
        { attempts: 1 },
        { attempts: 1 },
        { attempts: 0 },
      ]),
    );
    const memberId = await org.memberId('dev-01@example.com', { from: '2026-12-25', to: '2026-12-25' });
    await update('Budget', id, { exceptions: [{ memberId, limit: '500' }] });
    const texts = await recovered();
    expect(texts).toEqual([expect.stringContaining('dev-02@example.com: $90.00')]);
    expect(texts[0]).not.toContain('dev-01');
    expect([first.messages.length, second.messages.length]).toEqual([0, 1]);
  },
);

test.concurrent.for([
  ['updateAlertRule(id: ID, input: { paused: true }) { id }', 'The rule was paused.', 0],
  [
    'updateAlertRule(id: ID, input: { settings: { hourlyLimit: "500" } }) { id }',
    "The rule's settings were changed.",
    0,
  ],
  [
    'updateAlertRule(id: ID, input: { settings: { hourlyLimit: "60" } }) { id }',
    "The rule's settings were changed.",
    1,
  ],
  ['updateAlertRule(id: ID, input: { settings: { hourlyLimit: "50" } }) { id }', null, 1],
  ['deleteAlertRule(id: ID)', 'The rule was deleted.', 0],
])("a rule's waiting message after %s", async ([change, withdrawnReason, posted]) => {
  const { org, rule, recovered } = await watched({}, OUTAGE);
  await org.send(logs([now(90)]));
  await org.settled();
  const id = await rule('RUNAWAY_MEMBER', { hourlyLimit: '50' });
  await untilRetrying(org);
  await org.data(`mutation { ${change.replace('ID', id)} }`);
  expect(await recovered()).toHaveLength(posted);
  expect(await deliveriesOf(org)).toEqual([{ withdrawnReason }]);
});

test.concurrent('a redirect is not followed', async () => {
  const elsewhere = slack.channel();
  const { texts } = await alerted({ status: 307, headers: { location: elsewhere.url } });
  expect(await texts()).toHaveLength(1);
  expect(elsewhere.postedAt).toEqual([]);
});

test.concurrent('names stay text', async () => {
  const { org, channel, budget, texts } = await watched();
  await budget({ name: `<!channel> ${'&'.repeat(150)}`, scope: 'EACH_MEMBER' });
  await org.send(logs([spending(90, { 'user.email': '<!here>*x*@example.com' }, NOW)]));
  expect(await texts()).toEqual([expect.stringContaining('&lt;!here&gt;*x*@example.com')]);
  expect(JSON.stringify(channel.messages)).not.toContain('<!');
  expect(channel.messages[0].blocks[0].text.text).toMatch(/^Budget “&lt;!channel&gt; (&amp;)+…$/);
});

test.concurrent('an address that is not Slack is refused as a destination', async () => {
  const org = await service.org();
  const create =
    'mutation ($webhookUrl: String) { createSlackDestination(input: {name: "x", webhookUrl: $webhookUrl}) { id } }';
  for (const webhookUrl of [
    'https://hooks.example.com/services/x',
    'http://hooks.slack.com/services/x',
    'https://127.0.0.1@hooks.example.com/x',
    'file:///x',
    'not a url',
  ])
    expect(await org.refusal(create, { webhookUrl }), webhookUrl).toBe('BAD_USER_INPUT');
});

test('a message outlasts a restart, OUTBOUND_HOSTS binds at sending, and the webhook is never stored or logged in the clear', async () => {
  const { org, texts } = await waiting();
  const resume = await service.stopWorking();
  const next = await service.sibling({ OUTBOUND_HOSTS: 'localhost', ROLES: 'worker' }).start();
  onTestFinished(() => next.stop());
  await service.sql('UPDATE destinations SET not_before = NULL WHERE org_id = $1', [org.id]);
  await next.sweep('deliveries');
  await eventually(async () =>
    expect(await service.sql('SELECT last_error FROM deliveries WHERE org_id = $1', [org.id])).toEqual([
      { last_error: expect.stringContaining('OUTBOUND_HOSTS') },
    ]),
  );
  await next.stop();
  resume();
  expect(await texts()).toHaveLength(1);
  expect((await dump(service.databaseUrl)) + service.logged + next.logged).not.toContain('webhook-secret');
});
