import { sampleLogs, sampleMetrics, type SampleSession } from '@tokentab/telemetry';
import { dev, emailOf, logs, NOON, spending } from '@tokentab/testing';
import { expect, test } from 'vitest';
import { useDashboard } from './visiting';

const { adminAt, service, visit } = useDashboard();

const AGGREGATE_ONLY =
  'mutation { updatePrivacy(input: { privacyMode: AGGREGATE_ONLY, minGroupSize: 2 }) { privacyMode } }';

/** One request on Opus 5.5, which takes $4 for a million input tokens. With no `commits`, it sends no metrics. */
function session(person: number, team: string, dollars: number, commits?: number): SampleSession {
  const tokens = { inputTokens: dollars * 250_000, outputTokens: 0, cacheReadTokens: 0, cacheWriteTokens: 0 };
  const call = { source: 'repl_main_thread', model: 'claude-opus-5-5', costUsd: dollars, durationMs: 1 };
  const edits = { linesAdded: 100, linesRemoved: 10, editsAccepted: 3, editsRejected: 1 };
  return {
    id: `session-${person}`,
    installationId: `installation-${person}`,
    email: emailOf(person),
    team,
    clientVersion: '2.1.358',
    provider: 'firstParty',
    plan: undefined,
    effort: 'high',
    tags: {},
    repository: ['example', team.toLowerCase()],
    events: [{ kind: 'request', atMs: Date.parse(NOON), ...call, ...tokens }],
    outcomes: commits === undefined ? undefined : { commits, pullRequests: 1, activeMs: 600_000, ...edits },
  };
}

async function adminWith(...sessions: SampleSession[]) {
  const at = await adminAt('/');
  await at.org.send(sampleLogs(sessions), sampleMetrics(sessions));
  await at.org.settled();
  await at.admin.open('/');
  return at;
}

test('a cost per commit divides only the cost whose metrics arrived, and a gap is never 0', async () => {
  const { org, admin, page } = await adminWith(
    session(1, 'Web', 9, 3),
    session(2, 'Web', 3, 1),
    session(3, 'Data', 20),
  );
  // $9 + $3 over 3 + 1 commits. The $20 came with no metrics.
  expect(await admin.figure('Cost per commit')).toBe('$3.00');
  expect(await admin.figure('Edits accepted')).toBe('75.0%');
  expect(await admin.figure('Active time')).toBe('20 min');
  expect(await admin.card('What we got').innerText()).toMatch(/not what was merged[^]*leaves out \$20.00/);

  await admin.goTo('Outcomes');
  expect(await admin.rows('By team')).toEqual([
    ['Data', '–', '–', '–', '–', '$0.00', '–', '$20.00'],
    ['Web', '4', '2', '200', '75.0%', '$12.00', '$3.00', '$0.00'],
  ]);
  await admin.card('By repository').getByRole('link', { name: 'example/data' }).click();
  await page.getByText('No outcome arrived').waitFor();
  await admin.open('/outcomes?model=claude-opus-5-5');
  await page.getByText('Not known under this filter').waitFor();

  await org.send(logs([spending(2, dev(3), '2026-12-11T12:00:00Z')]));
  await org.settled();
  await admin.open('/outcomes');
  await page.getByText('Not known for 1 day with cost').waitFor();

  await admin.open(`/members/${await org.memberId(emailOf(1))}`);
  expect(await admin.figure('Commits')).toBe('3');
  await admin.open('/sessions/session-2');
  expect(await admin.figure('Commits')).toBe('1');
});

test("aggregate-only mode withholds a cost that would tell one person's, and shows each their own", async () => {
  const { org, admin } = await adminWith(
    session(1, 'Web', 9, 3),
    session(2, 'Web', 4, 1),
    session(3, 'Web', 20),
  );
  const { key } = await org.newKey('MEMBER', { memberEmail: emailOf(2) });
  await org.data(AGGREGATE_ONLY);
  await admin.open('/outcomes');
  expect(await admin.figure('Commits')).toBe('4');
  expect(await admin.figure('Cost per commit')).toBe('–');
  expect(await admin.rows('By team')).toEqual([['Web', '4', '2', '200', '75.0%', '–', '–', '–']]);

  const member = await (await visit(service.url)).signIn(key);
  await member.open('/sessions/session-2');
  expect(await member.figure('Cost per commit')).toBe('$4.00');
});

test('adoption holds people against seats, and names nobody in aggregate-only mode', async () => {
  const on = (day) => `2026-${day}T12:00:00Z`;
  const { org, admin, page } = await adminAt('/');
  const seats = [1, 2, 3, 4].map((person) => `${emailOf(person)},Web,Team Standard,25,2026-10-01`);
  await org.postFile('/v1/roster', ['email,team,plan,monthly_fee,start', ...seats].join('\n'));
  await org.send(
    logs([spending(1, dev(1), on('10-05')), spending(1, dev(1), on('12-20'))]),
    logs([spending(1, dev(2), on('12-20'))]),
    logs([spending(1, dev(3), on('11-10'))], { 'service.version': '2.1.300' }),
  );
  await org.settled();

  for (const [who, row] of Object.entries({
    new: [emailOf(2), '20 Dec 2026'],
    lapsed: [emailOf(3), '10 Nov 2026'],
    never_used: [emailOf(4), '–'],
  })) {
    await admin.open(`/adoption?who=${who}&step=month`);
    expect(await admin.rows('Who')).toEqual([row]);
  }
  expect(await admin.rows('By team')).toEqual([['Web', '2', '2 of 4', '1', '1', '1']]);
  expect(await admin.rows('Client versions')).toEqual([['claude-code 2.1.358', '2']]);
  await page.getByText('$25.00 a month').waitFor();

  await org.data(AGGREGATE_ONLY);
  await admin.open('/adoption');
  expect(await admin.figure('Active people')).toBe('2');
  // The fee would be one person's.
  expect(await page.locator('[data-figure="Seats never used"]').innerText()).toContain('Too few people');
  expect(await page.locator('main').innerText()).not.toContain('@example.com');
});
