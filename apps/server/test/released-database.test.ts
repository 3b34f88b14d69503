import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { packagePath } from '@tokentab/platform';
import { answersTo, holdsWithin, OrgClient, plainLogin, query, StandInSlack } from '@tokentab/testing';
import { TestService } from '@tokentab/testing/service';
import { afterAll, beforeAll, expect, inject, test } from 'vitest';

// Commit 494d864 wrote this database and gave these answers on it: see scripts/release.
const released = (file) => gunzipSync(readFileSync(packagePath('testing/released/1', file))).toString();
const recording = JSON.parse(released('recording.json.gz'));

/** Each value that was wrong in the release, by its path, with what it is today. Nothing else may differ. */
const CORRECTIONS = {
  // An alert's link opened whichever budget came first.
  'alerts.alerts.0.path': '/budgets?budget=3&day=2026-12-01',
  'alerts.alerts.1.path': '/budgets?budget=2',
  'alerts.alerts.2.path': '/budgets?budget=1',
  // The deleted budget's alert was posted.
  'alerts.alerts.1.deliveries.0.state': 'FAILED',
  'alerts.alerts.1.deliveryCounts.delivered': 0,
  'alerts.alerts.1.deliveryCounts.failed': 1,
  // Token-billed cost is no longer labelled cash.
  'alerts.alerts.0.facts.0.label': 'Billing',
  'alerts.alerts.0.facts.0.text': '$41.40 token-billed',
  // Two members are in no cost centre, which is now a caveat.
  'statement(month: "2026-12").statement.caveats': [
    ...recording.answers['statement(month: "2026-12")'].statement.caveats,
    expect.objectContaining({ kind: 'NO_COST_CENTER', memberIds: ['5', '6'] }),
  ],
};

const service = new TestService({
  SECRET_KEY: recording.secretKey,
  PUBLIC_URL: 'https://tokentab.example.com',
});
let slack, channel, org;

beforeAll(async () => {
  slack = await new StandInSlack(0).start();
  channel = slack.channel();
  slack.workspace();
  service.databaseUrl = await plainLogin(inject('postgres').url, inject('postgres').template);
  await query(service.databaseUrl, released('database.sql.gz'));
  service.now = new Date(recording.now);
  await service.start({ SLACK_API_URL: slack.apiUrl });
  org = new OrgClient(service.url, recording.orgId, recording.adminKey, recording.ingestKey);
  await org.settled();
  await holdsWithin(20_000, async () => {
    const { alerts } = await org.org('alerts { deliveryCounts { pending } }');
    return alerts.length === 3 && alerts.every(({ deliveryCounts }) => deliveryCounts.pending === 0);
  });
});
afterAll(async () => {
  await service.stop();
  slack.stop();
});

/** Today's value wherever it differs from the release's. A field or a CSV column that was added since is no difference. */
function differences(before, today, path) {
  const isComparable =
    before &&
    today &&
    typeof before === 'object' &&
    (!Array.isArray(before) || before.length === today.length);
  if (!isComparable) return before === today ? [] : [[path.join('.'), today]];
  return Object.keys(before).flatMap((key) => differences(before[key], today[key], [...path, key]));
}

test('a released database gives the same figures, apart from the corrections', async () => {
  const answers = await answersTo(org, recording.questions);
  expect(Object.fromEntries(differences(recording.answers, answers, []))).toEqual(CORRECTIONS);
  for (const name of Object.keys(answers).filter((name) => name.endsWith('.csv'))) {
    const columns = Object.keys(recording.answers[name][0]);
    expect(Object.keys(answers[name][0]).slice(0, columns.length), name).toEqual(columns);
  }
});

test('the batch in its inbox counts once, also when it is sent again', async () => {
  await org.send(recording.lastExport);
  // November has $144. December has $144 at 10% off, $7 unpriced, and the batch's $20 at 10% off.
  expect(await org.total('cost', { from: '2026-11-01', to: '2026-12-31' })).toEqual({ cost: '298.60' });
});

test("its waiting alert is posted with its Slack secret, as is the repository's, and the deleted budget's is not", () => {
  expect(channel.messages.map(({ text }) => text)).toEqual([
    expect.stringContaining('Everything'),
    expect.stringContaining('Billing'),
  ]);
});

test('its audit log reads as sentences', async () => {
  const summaries = (await org.org('auditLog { summary }')).auditLog.map(({ summary }) => summary);
  expect(summaries.join('\n')).not.toMatch(/undefined|NaN|not logged/);
  expect(summaries).toEqual(
    expect.arrayContaining([
      'Deleted budget no. 2.',
      'Closed the month 2026-11.',
      'Gave finance@example.com the role viewer.',
      'Merged laptop-3 into dev-03@example.com.',
      'Made "gateway" stand for claude-opus-5-5.',
    ]),
  );
});
