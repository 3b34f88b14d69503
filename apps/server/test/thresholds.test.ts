import { dev, logs, spending } from '@tokentab/testing';
import { useService } from '@tokentab/testing/service';
import { expect, onTestFinished, test } from 'vitest';
import { CASH, NARRATION, eventually, now, SEAT, useAlerting } from './alerting';

// A rule gathers until `texts` ends its wait, so no test races it.
const { service, watched } = useAlerting(useService({ gatherMs: 600_000, gatherInARunMs: 600_000 }));

test.concurrent(
  'a passed threshold says who, how much of what, over which days, and how it was billed',
  async () => {
    const { org, budget, texts } = await watched({ defaultBillingMode: 'TOKEN' });
    await budget({ measure: 'TOKEN_BILLED_COST', scope: 'EACH_MEMBER' });
    await org.send(logs([now(79), now(70, { 'user.email': 'dev-02@example.com' })]));
    expect(await texts()).toEqual([]);
    await org.send(logs([now(2.5)]));
    expect(await texts()).toEqual([
      expect.stringContaining(
        'dev-01@example.com: $81.50 of $100.00 in token-billed cost, 2026-12-01 to 2026-12-31, past 80%',
      ),
    ]);
  },
);

/** The one message that a budget of $1 on each measure sends about these requests. */
async function alertsOn(measures, requests) {
  const { org, budget, texts } = await watched();
  await org.send(logs(requests));
  await org.settled();
  for (const measure of measures) await budget({ name: measure, measure, limit: '1' });
  const all = await texts();
  expect(all).toHaveLength(measures.length);
  return measures.map((measure) => all.find((text) => text.includes(`“${measure}”`)));
}

test.concurrent('each measure counts its own part', async () => {
  const table = [
    ['TOKEN_BILLED_COST', '$3.00 of $1.00 in token-billed cost', '$3.00 token-billed'],
    [
      'SUBSCRIPTION_VALUE',
      '$12.00 of $1.00 in subscription value (quota, not cash)',
      '$12.00 subscription value',
    ],
    [
      'TOTAL_COST',
      '$31.00 of $1.00 in total cost',
      '$3.00 token-billed, $12.00 subscription value, $16.00 of unknown billing',
    ],
    ['NARRATION_COST', '$6.00 of $1.00 in narration cost', '$2.00 token-billed, $4.00 subscription value'],
    ['OVERHEAD_COST', '$14.00 of $1.00 in overhead cost', '$2.00 token-billed, $12.00 subscription value'],
  ];
  const texts = await alertsOn(
    table.map(([measure]) => measure),
    [
      now(1, CASH),
      now(2, { ...CASH, ...NARRATION }),
      now(4, { ...SEAT, ...NARRATION }),
      now(8, { ...SEAT, query_source: 'compact' }),
      now(16),
    ],
  );
  for (const [row, [, figure, split]] of table.entries()) {
    expect(texts[row]).toContain(figure);
    expect(texts[row]).toContain(`Billing: ${split}\n`);
  }
});

test.concurrent("narration's share in an alert is of a total that the message shows", async () => {
  const shares = {
    // $2 of the $8 in token-billed cost, where all narration is $6 of $40.
    TOKEN_BILLED_COST: '25% of cost ($2.00)',
    SUBSCRIPTION_VALUE: '12.5% of cost ($4.00)',
    TOTAL_COST: '15% of cost ($6.00)',
    NARRATION_COST: '15% of the $40.00 spent in all ($6.00)',
  };
  const requests = [
    now(6, CASH),
    now(2, { ...CASH, ...NARRATION }),
    now(28, SEAT),
    now(4, { ...SEAT, ...NARRATION }),
  ];
  expect(await alertsOn(Object.keys(shares), requests)).toEqual(
    Object.values(shares).map((share) => expect.stringContaining(`\nNarration: ${share}\n`)),
  );
});

test.concurrent('a threshold that was passed under both limits is not news', async () => {
  const { org, budget, update, texts } = await watched();
  await org.send(logs([now(105)]));
  await org.settled();
  const id = await budget({ limit: '120', scope: 'EACH_MEMBER' });
  await texts();
  const memberId = await org.memberId('dev-01@example.com', { from: '2026-12-25', to: '2026-12-25' });
  for (const change of [{ limit: '125' }, { limit: '110' }, { exceptions: [{ memberId, limit: '130' }] }]) {
    await update('Budget', id, change);
    expect(await texts()).toHaveLength(1);
  }
  await update('Budget', id, { exceptions: [{ memberId, limit: '104' }] });
  expect((await texts()).slice(1)).toEqual([expect.stringMatching(/passed 100%\n.*\$105.00 of \$104.00/)]);
});

test.concurrent.for([
  ['RUNAWAY_MEMBER', { hourlyLimit: '20' }, { hourlyLimit: '22' }],
  ['NARRATION_SHARE', { percent: 20 }, { percent: 22 }],
])('nor is what a %s rule finds under both', async ([kind, before, after]) => {
  const { org, rule, update, texts } = await watched();
  await org.send(logs([now(18), now(6, NARRATION)]));
  await org.settled();
  const id = await rule(kind, before);
  expect(await texts()).toHaveLength(1);
  await update('AlertRule', id, { settings: after });
  await org.send(logs([now(1, NARRATION)]));
  expect(await texts()).toHaveLength(1);
});

test.concurrent('an alert links to its budget, its member and its period', async () => {
  const { org, budget, texts } = await watched();
  await org.send(logs([now(90, { 'team.id': 'Core' }), now(1, { ...dev(2), 'team.id': 'Web' })]));
  const memberId = await org.memberId('dev-01@example.com', { from: '2026-12-25', to: '2026-12-25' });
  const teams = await budget({ scope: 'EACH_TEAM', limit: '1000' });
  const id = await budget({ scope: 'EACH_MEMBER', period: 'WEEK' });
  expect((await texts())[0].split('\n').at(-1)).toBe(
    `${service.url}/budgets?budget=${id}&amp;of=${memberId}&amp;day=2026-12-21`,
  );
  const web = (await org.org('teams { id name }')).teams.find(({ name }) => name === 'Web');
  expect(
    await org.org(
      `alerts { path } budget(id: ${teams}) { status(teamId: ${web.id}) { standings { label } } }`,
    ),
  ).toEqual({
    alerts: [{ path: `/budgets?budget=${id}&of=${memberId}&day=2026-12-21` }],
    budget: { status: { standings: [{ label: 'Web' }] } },
  });
});

test.concurrent('100 more requests after a $20 budget is passed send no further message', async () => {
  const { org, budget, texts } = await watched();
  await budget({ limit: '20' });
  await org.send(logs([now(21)]));
  expect(await texts()).toEqual([expect.stringContaining('passed 100%')]);
  for (let count = 0; count < 100; count++) await org.send(logs([now(1)]));
  expect(await texts()).toHaveLength(1);
});

test.concurrent('a weekly budget in Seoul prints the bounds that were used', async () => {
  const { org, budget, texts } = await watched({ timeZone: 'Asia/Seoul' });
  await budget({ period: 'WEEK' });
  // Monday the 21st begins at 15:00 UTC on the 20th.
  await org.send(logs([spending(500, {}, '2026-12-20T14:59:59Z'), spending(85, {}, '2026-12-20T15:00:00Z')]));
  const [text] = await texts();
  expect(text).toContain('$85.00 of $100.00 in total cost, 2026-12-21 to 2026-12-27');
  expect(text).toContain('Asia/Seoul');
});

test.concurrent(
  '200 members crossing at once are one message, trimmed, with a count of the rest',
  async () => {
    const { org, channel, budget, texts } = await watched();
    await budget({ scope: 'EACH_MEMBER', limit: '1' });
    await org.send(
      logs(
        Array.from({ length: 200 }, (_, index) =>
          now(2 + index, { 'user.email': `dev-${index}@example.com` }),
        ),
      ),
    );
    const [text, ...more] = await texts();
    expect(more).toEqual([]);
    expect(text).toContain('dev-199@example.com: $201.00');
    expect(text.match(/ of \$1\.00 /g).length + Number(/and (\d+) more/.exec(text)[1])).toBe(200);
    expect(channel.messages[0].blocks).toBeDefined();
  },
);

test.concurrent(
  'members who cross in exports of their own, moments apart, are still one message',
  async ({ expect }) => {
    const { org, channel, budget, texts } = await watched();
    await budget({ scope: 'EACH_MEMBER', limit: '1' });
    await texts();
    const exports = Array.from({ length: 20 }, (_, index) =>
      logs([now(2, { 'user.email': `dev-${index}@example.com` })]),
    );
    await org.send(exports[0]);
    await eventually(async () =>
      expect(
        await service.sql('SELECT FROM alert_rules WHERE org_id = $1 AND gathering', [org.id]),
      ).toHaveLength(1),
    );
    await org.send(...exports.slice(1));
    expect(await texts()).toHaveLength(1);
    expect(channel.messages[0].text.match(/ of \$1\.00 /g)).toHaveLength(20);
  },
);

test('two workers that take $79 past $80 at once raise one alert', async () => {
  const other = await service.sibling({ ROLES: 'ingest,worker' }).start();
  onTestFinished(() => other.stop());
  const { org, budget, texts } = await watched();
  await budget();
  await org.send(logs([now(79)]));
  await texts();
  const viaOther = Object.assign(Object.create(org.ingest), { url: other.url });
  await Promise.all(
    [org.ingest, viaOther, org.ingest, viaOther].map((client) => client.export(logs([now(1)]))),
  );
  expect(await texts()).toEqual([expect.stringContaining('passed 80%')]);
});
