import { dev, logs, spending } from '@tokentab/testing';
import { expect, test } from 'vitest';
import { useDashboard } from './visiting';

const { adminAt } = useDashboard();

const AGGREGATE_ONLY =
  'mutation { updatePrivacy(input: { privacyMode: AGGREGATE_ONLY, minGroupSize: 2 }) { privacyMode } }';

/** Each entry's title, cash and quota. */
const listed = (page) =>
  page
    .locator('.opportunity')
    .evaluateAll((all) =>
      all.map((one) => [...one.querySelectorAll('h3, dd')].slice(0, 3).map((part) => part.textContent)),
    );

test('savings are ranked by cash, apart from quota, on the model and the work that the reader chooses', async () => {
  const { org, admin, page } = await adminAt(
    '/savings',
    spending(40),
    spending(20, { query_source: 'agent:builtin:Explore' }),
    spending(3, { query_source: 'prompt_suggestion' }),
    spending(50, { ...dev(2), query_source: 'prompt_suggestion', 'anthropic.plan': 'max' }),
  );
  const suggestions = ['Switch suggested prompts off measured', '$3.00', '$50.00'];
  // Input costs $4 a million on Opus 5.5, $2 on Sonnet 5.6 and $1 on Haiku 4.5.
  expect(await listed(page)).toEqual([
    ['Run subagents on claude-sonnet-5-6 estimated', '$10.00', '$0.00'],
    suggestions,
  ]);
  await page.getByRole('group', { name: 'CLAUDE_CODE_SUBAGENT_MODEL=claude-sonnet-5-6' }).waitFor();

  await admin.submit('Try another model', { 'Cheaper model': 'no-such-model' });
  expect(await page.getByRole('alert').innerText()).toContain('has no price');
  await admin.submit('Try another model', {
    'Work to move': 'The main thread',
    'Cheaper model': 'claude-haiku-4-5',
  });
  await expect
    .poll(() => listed(page))
    .toEqual([['Run this work on claude-haiku-4-5 estimated', '$30.00', '$0.00'], suggestions]);

  await org.data(AGGREGATE_ONLY);
  await admin.open('/savings');
  expect(await listed(page)).toContainEqual(['Switch suggested prompts off measured', '–', '–']);
});

test('before and after leaves out the day of the change', async () => {
  const on = (day) => `2026-12-${day}T12:00:00Z`;
  const { admin, page } = await adminAt(
    '/savings?from=2026-12-03&to=2026-12-17',
    spending(30, {}, on('03')),
    spending(100, {}, on('10')),
    spending(18, {}, on('17')),
  );
  await admin.fill(page.locator('main'), { 'We changed something on': '2026-12-10' });
  expect(await admin.figure('Change in cost')).toBe('−$12.00');
  expect((await admin.rows('Before and after'))[0]).toEqual(['Cost at token prices', '$30.00', '$18.00']);
  expect(await admin.figure('Narration saved at equal hours')).toBe('–');
});

test("a new hidden call is a share of its own version's cost, and a rule alerts on it", async () => {
  const { org, admin, page } = await adminAt(
    '/budgets/rules',
    spending(95, dev(2)),
    spending(5, { ...dev(2), query_source: 'compact' }),
  );
  await org.send(
    logs([spending(24), spending(8, { query_source: 'new_thing' }, '2026-12-20T12:00:00Z')], {
      'service.version': '2.1.400',
    }),
  );
  await org.settled();
  await admin.submit('New rule', { 'Watch for': 'New source with no category' });
  await page.getByText('once for each source, from $5.00 of spend').waitFor();
  await admin.open('/budgets/alerts');
  await page.getByText('came with claude-code 2.1.400').waitFor();

  await admin.open('/savings/overhead');
  expect(await admin.rows('Unclassified sources')).toEqual([['2.1.400', 'new_thing', '$8.00', '25.0%']]);
  expect(await admin.rows('Known overhead')).toEqual([['2.1.358', 'compact', '$5.00', '5.0%']]);
  await page.getByRole('link', { name: 'Give a source a category' }).click();
  await page.getByRole('button', { name: 'Categorise' }).waitFor();

  await org.data(AGGREGATE_ONLY);
  await admin.open('/savings/overhead');
  await admin.card('Unclassified sources').getByText('Too few people to show').waitFor();
  expect(await page.locator('main').innerText()).not.toContain('$8.00');
});
