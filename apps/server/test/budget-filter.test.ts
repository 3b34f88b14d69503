import { logs } from '@tokentab/testing';
import { expect, test } from 'vitest';
import { now, useRacingAlerts } from './alerting';

const { watched } = useRacingAlerts();

const only = (dimension, ...names) => ({ dimension, names });
const REVIEW = { 'skill.name': 'review' };

test.concurrent('a budget counts only the requests that meet each of its conditions', async () => {
  const { org, budget } = await watched();
  await org.send(
    logs([
      now(1, REVIEW),
      now(2, { ...REVIEW, 'vcs.repository.name': 'api' }),
      now(4, { query_source: 'compact', 'app.version': '2.1.1' }),
      now(8, { query_source: 'agent:builtin:Explore', 'agent.name': 'Explore' }),
    ]),
  );
  await org.settled();
  const spent = async (input) => {
    const id = await budget({ ...input, destinationIds: [] });
    return (await org.org(`budget(id: ${id}) { status { standings { spent } } }`)).budget.status.standings[0]
      .spent;
  };
  expect(await spent({ filter: [only('SKILL', 'review')] })).toBe('3.00');
  expect(await spent({ filter: [only('SKILL', 'review')], repositories: ['api'] })).toBe('2.00');
  expect(await spent({ filter: [only('SKILL', '(none)')] })).toBe('12.00');
  expect(await spent({ filter: [only('SOURCE', 'compact', 'agent:builtin:Explore')] })).toBe('12.00');
  expect(await spent({ filter: [only('CLIENT_VERSION', '2.1.1')] })).toBe('4.00');
  expect(await spent({ filter: [only('SUBAGENT_TYPE', 'Explore')] })).toBe('8.00');
  expect(await spent({ filter: [only('CODING_AGENT', 'codex')] })).toBe('0.00');
  expect(await spent({ filter: [only('SKILL')] })).toBe('15.00');
});

test.concurrent(
  '`models` and `repositories` change their own list alone, and `filter` all of them',
  async () => {
    const { org, budget, update } = await watched();
    const id = await budget({ models: ['claude-opus-*'], filter: [only('SKILL', 'review')] });
    const after = async (change) => {
      await update('Budget', id, change);
      return (await org.org(`budget(id: ${id}) { models repositories filter { dimension names } }`)).budget;
    };
    expect(await after({ repositories: ['api'] })).toEqual({
      models: ['claude-opus-*'],
      repositories: ['api'],
      filter: [only('MODEL', 'claude-opus-*'), only('REPOSITORY', 'api'), only('SKILL', 'review')],
    });
    expect((await after({ models: [] })).filter).toEqual([
      only('REPOSITORY', 'api'),
      only('SKILL', 'review'),
    ]);
    expect(await after({ filter: [only('MODEL', 'claude-*')] })).toEqual({
      models: ['claude-*'],
      repositories: [],
      filter: [only('MODEL', 'claude-*')],
    });
  },
);

test.concurrent('an alert says what its budget counts, and is raised again once that changes', async () => {
  const { org, budget, update, texts } = await watched();
  const id = await budget({ filter: [only('SKILL', 'review')], thresholdPercents: [100] });
  await org.send(logs([now(110, REVIEW), now(500)]));
  expect(await texts()).toEqual([expect.stringMatching(/\$110\.00 of \$100\.00[^]*the skill review/)]);
  await update('Budget', id, { models: ['claude-*'] });
  expect((await texts()).slice(1)).toEqual([expect.stringContaining('claude-*, with the skill review')]);
});

test.concurrent('a name that matches nothing gets a warning, and a filter by member is refused', async () => {
  const { org, budget } = await watched();
  await org.send(logs([now(1, REVIEW)]));
  await org.settled();
  const { extensions } = await org.ask(
    `mutation { updateBudget(id: ${await budget()}, input: { filter: { dimension: SKILL, names: "reviews" } }) { id } }`,
  );
  expect(extensions.warnings).toEqual([
    { code: 'UNKNOWN_NAME', field: 'skills', message: expect.stringContaining('Did you mean review?') },
  ]);
  await expect(budget({ filter: [only('MEMBER', '1')] })).rejects.toThrow("can't be narrowed by MEMBER");
  const many = Array.from({ length: 101 }, (_, index) => `2.1.${index}`);
  await expect(budget({ filter: [only('CLIENT_VERSION', ...many)] })).rejects.toThrow('100 client versions');
});
