import { costMetric, dev, logs, spending } from '@tokentab/testing';
import { tokentab } from '@tokentab/testing/command';
import { useService } from '@tokentab/testing/service';
import { beforeAll, expect, test } from 'vitest';
import { agent, missedFork, times } from './narrating';

const service = useService();
let org;

beforeAll(async () => {
  // There, the service's clock says 26 December.
  org = await service.org({ timeZone: 'Asia/Tokyo' });
  const BEDROCK = { 'anthropic.provider': 'bedrock' };
  await org.send(
    logs([spending(4, BEDROCK), ...times(4, () => missedFork(BEDROCK))], { 'service.version': '2.1.321' }),
    logs([
      spending(1, { ...dev(2), ...agent('a'), 'anthropic.plan': 'max' }, '2026-11-27T00:00:00+09:00'),
      spending(1, { ...dev(3), model: 'claude-opus-9' }, '2026-12-26T00:00:00+09:00'),
      spending(64, dev(4), '2026-11-26T23:59:59+09:00'),
    ]),
    costMetric([{ dollars: 3, attributes: dev(5) }]),
  );
  await org.settled();
});

async function report(...args) {
  const { code, stdout, stderr } = await tokentab(['report', ...args], {
    TOKENTAB_URL: service.url,
    TOKENTAB_KEY: org.key,
  });
  return { code, out: stdout, error: stderr };
}

test('with no arguments: the last 30 days, the narration share, the advice and what is missing', async () => {
  const { code, out } = await report();
  expect(code).toBe(0);
  expect(out).toContain('Example, 2026-11-27 to 2026-12-26 (Asia/Tokyo)');
  expect(out).toContain(
    [
      'Category    Cost  Requests',
      'Main       $5.00         2  ████████████████████████',
      'Narration  $2.00         4  █████████▋',
      'Subagent   $1.00         1  ████▊',
    ].join('\n'),
  );
  const prose = out.replace(/\s+/g, ' ');
  expect(prose).toContain(
    '7 requests cost $6.00 of token-billed cost, $1.00 of subscription value and $1.00 of unknown billing.',
  );
  expect(prose).toContain('Narration: $2.00, or 25.0% of cost, 57.1% of requests');
  expect(prose).toMatch(
    /1\. dev-01@example.com Upgrade.* \$1\.97 of token-billed cost \(an estimate\)\. claude update Or: .*_SUMMARIES=1/,
  );
  expect(prose).toMatch(/1 member sent \$3\.00 in metrics and no events.*no price for 1 request/);
});

test('as JSON and as CSV, with days as people type them', async () => {
  const [json, csv] = await Promise.all([
    report('--json', '--by', 'Billing mode', '--from', '26 nov 2026', '--to', '2026/12/9'),
    report('--csv', '--by', 'month', '--from', '1.11.2026'),
  ]);
  expect(JSON.parse(json.out)).toMatchObject({
    from: '2026-11-26',
    to: '2026-12-09',
    total: { cost: '65.00' },
    rows: [{ key: 'UNKNOWN', spend: { cost: '64.00' } }, { key: 'SUBSCRIPTION' }],
  });
  expect(csv.out).toMatch(/^start,requests,.*\n2026-11-01,2,16250000,0,0,0,65\.00,.*\n2026-12-01,6,.*\n$/);
});

test('a month is compared with the month before', async () => {
  const { out } = await report('--from', '2026-12-01', '--to', '2026-12-31');
  expect(out.replace(/\s+/g, ' ')).toContain(
    'Against 2026-11-01 to 2026-11-30, token-billed cost is up from nothing, subscription value is down 100% from $1.00 and unknown billing is down 98% from $64.00.',
  );
});

test('filters take names and "(none)", and warn on standard error of what matches nothing', async () => {
  const [narration, csv, json] = await Promise.all([
    report('--category', 'narration', '--member', 'DEV-01@example.com', '--team', '(none)', '--by', 'model'),
    report('--bom', '--by', 'member', '--subagent-type', '(none)', '--subagent-type', 'Explorer'),
    report('--json', '--subagent-type', 'Explore', '--model', 'claude-opus-*', '--model', 'gtp'),
  ]);
  expect(narration.out).toContain('4 requests cost $2.00 of token-billed cost.');
  expect(narration.out).not.toMatch(/100\.0%/);
  expect(csv.out).toMatch(/^\uFEFFkey,.*\n.*dev-01@.*\n.*dev-03@.*\n$/);
  expect(csv.error).toMatch(/warning: "Explorer" matches no subagent type.*Did you mean Explore\?\n$/);
  expect(JSON.parse(json.out)).toMatchObject({
    total: { cost: '1.00' },
    before: { total: { cost: '0.00' } },
  });
  expect(json.error).toMatch(/^tokentab: warning: "gtp" matches no model.*\n$/);
});

test.concurrent.for([
  [['--team', 'Nobody'], 'No team called "Nobody"'],
  [['--category', 'foo'], 'Choose one of main'],
  [['--from', '03/04/2026'], 'either order'],
  [['--by', 'colour'], 'Choose one of category'],
  [['--csv', '--from', '2027-01-01'], 'before it starts'],
])('%j is refused with its cause', async ([args, cause], { expect }) => {
  expect(await report(...args)).toEqual({ code: 1, out: '', error: expect.stringContaining(cause) });
});

test('in aggregate-only mode it says what is withheld', async () => {
  await org.mutate('updatePrivacy', { privacyMode: 'AGGREGATE_ONLY', minGroupSize: 2 });
  const { out } = await report('--by', 'month');
  // November is one person's, and December would give it away.
  expect(out).toMatch(/2026-11-01 +withheld\n2026-12-01 +withheld\n/);
  expect(out).toContain('7 requests cost $8.00 at token prices.\nHow it was paid is withheld');
  expect(out).toContain('Narration is withheld');
  expect(out).toContain('Too few people spent from 2026-10-28 to 2026-11-26');
  expect(out).not.toContain('dev-01');
});
