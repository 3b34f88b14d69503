import { dev, event, logs, spending } from '@tokentab/testing';
import { NOW } from '@tokentab/testing/service';
import { expect, test } from 'vitest';
import { eventually, now, OUTAGE, useAlerting } from './alerting';

const { service, watched } = useAlerting();

const WEEK = '2026-12-19 to 2026-12-25';
const request = (model, dollars, attributes = {}) => now(dollars, { model, ...attributes });
const fromCodex = (model) =>
  event('codex.sse_event', { 'event.kind': 'response.completed', model, input_token_count: '1000' }, NOW);
const inGroups = (org) => org.mutate('updatePrivacy', { privacyMode: 'AGGREGATE_ONLY', minGroupSize: 3 });

test.concurrent('a model with no price alerts once, also at no cost, and links to the prices', async () => {
  const { org, rule, texts } = await watched();
  await rule('UNPRICED_MODEL');
  await org.send(logs([now(5), fromCodex('gpt-6.3-astra')]));
  expect(await texts()).toEqual([]);

  await org.send(logs([fromCodex('codex-auto-review')]));
  expect(await texts()).toEqual([
    [
      'Spend on a model with no price',
      `codex-auto-review: 1 request with no price, ${WEEK}, counted as $0.00 since the client reported no cost`,
      'Time zone: UTC',
      'Give the model its own rates, or an alias to a model that has a price. Its requests are then priced again.',
      `${service.url}/settings/prices`,
    ].join('\n'),
  ]);

  await org.send(logs([request('codex-auto-review', 1), request('acme-smart', 2), request('acme-smart', 3)]));
  const [, second, ...more] = await texts();
  expect(second).toContain(
    `acme-smart: 2 requests with no price, ${WEEK}, counted at the client's own $5.00\n`,
  );
  expect(second).not.toContain('codex-auto-review');
  expect(more).toEqual([]);
});

test.concurrent(
  'a new rule tells of the last seven days, but not of a model that has a price by now',
  async () => {
    const { org, rule, texts } = await watched();
    const on = (model, day) => spending(1, { model }, `2026-12-${day}T12:00:00Z`);
    await org.send(logs([on('too-old', 18), on('recent', 19), on('aliased', 20)]));
    await org.mutate('setModelAlias', { name: 'aliased', model: 'claude-opus-5', from: '2026-12-24' });
    await org.settled();
    await rule('UNPRICED_MODEL');
    await texts();
    expect(await org.org('alerts { kind path lines { label } }')).toEqual({
      alerts: [{ kind: 'UNPRICED_MODEL', path: '/settings/prices', lines: [{ label: 'recent' }] }],
    });
  },
);

test.concurrent.for([
  ['one person', [1, 1, 1], 'has no price. Its amounts are withheld: too few people'],
  ['three people', [1, 2, 3], `3 requests with no price, ${WEEK}, counted at the client's own $21.00`],
])('in aggregate-only mode, a model of %s is named', async ([, people, text]) => {
  const { org, rule, texts } = await watched();
  await inGroups(org);
  await org.send(
    logs([1, 2, 3].flatMap((n) => [now(1, dev(n)), request('acme-smart', 7, dev(people[n - 1]))])),
  );
  await org.settled();
  await rule('UNPRICED_MODEL');
  expect((await texts())[0].split('\n')[1]).toBe(`acme-smart: ${text}`);
  expect((await org.org('alerts { lines { label text } }')).alerts).toEqual([
    { lines: [{ label: 'acme-smart', text }] },
  ]);
  const member = await org.newKey('MEMBER', { memberEmail: 'dev-02@example.com' });
  expect((await member.org('alerts { id }')).alerts).toEqual([]);
});

test.concurrent("a group's amounts are withheld where the total less them is one person's", async () => {
  const { org, rule, texts } = await watched();
  await org.send(logs([...[1, 2, 3].map((n) => request('shared', 7, dev(n))), request('own', 2, dev(4))]));
  await org.settled();
  await rule('UNPRICED_MODEL');
  expect((await texts())[0]).toContain('$21.00');
  await inGroups(org);
  const [{ lines }] = (await org.org('alerts { lines { label text } }')).alerts;
  expect(lines.map(({ label }) => label).sort()).toEqual(['own', 'shared']);
  expect(JSON.stringify(lines)).not.toMatch(/\d/);
});

test.concurrent(
  'a message that waits is withdrawn once one of its models has a price, and the other is told anew',
  async () => {
    const { org, rule, recovered } = await watched({}, OUTAGE);
    await org.send(logs([request('acme-smart', 1), request('acme-quick', 1)]));
    await org.settled();
    await rule('UNPRICED_MODEL');
    const oldest = async () =>
      (await org.org('alerts { deliveries { lastError withdrawnReason } }')).alerts.at(-1);
    await eventually(async () => expect((await oldest()).deliveries[0].lastError).not.toBeNull());
    await org.mutate('setModelAlias', { name: 'acme-smart', model: 'claude-opus-5' });
    const [text, ...more] = await recovered();
    expect([text.includes('acme-quick'), text.includes('acme-smart'), more]).toEqual([true, false, []]);
    expect((await oldest()).deliveries[0].withdrawnReason).toBe('The model was given a price.');
  },
);

test.concurrent('the rule takes no settings', async () => {
  const { rule } = await watched();
  await expect(rule('UNPRICED_MODEL', { minimumSpend: '1' })).rejects.toThrow('It takes no settings.');
});
