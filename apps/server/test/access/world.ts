import { Client, costMetric, event, logs, type OrgClient, spending } from '@tokentab/testing';
import { jsonLines } from '@tokentab/testing/export-files';
import type { TestService } from '@tokentab/testing/service';
import { vi } from 'vitest';

/** The first of each kind of thing is the other organisation's, and that with this id is about the outsider. */
export const FOREIGN_ID = '1';
export const OUTSIDER_ID = '1000';

/** What gives each away in an answer. The outsider is alone in their team, and spends an amount that nobody else does. */
export const TRACES = {
  foreign: /foreign|987\.65/i,
  outsiderFigures: /outsider-(session|repo|agent)|765\.43/i,
  outsiderName: /outsider/i,
};

const alertsRaised = (org: OrgClient, count: number): Promise<unknown> =>
  vi.waitUntil(async () => (await org.org('alerts { id }')).alerts.length >= count, 20_000);

/** One of everything, all about one person. */
async function furnish(org: OrgClient, at: number, name: string, dollars: number): Promise<void> {
  const email = `${name}@example.com`;
  const own = {
    'user.email': email,
    'user.id': name,
    'session.id': `${name}-session`,
    agent_id: `${name}-agent`,
  };
  const narration = { ...own, query_source: 'agent_summary', 'vcs.repository.name': `${name}-repo` };
  await org.data(
    `mutation { editRoster(input: { rows: [{ email: "${email}", team: "${name} team", costCenter: "${name} centre", plan: API }] }) { people } }`,
  );
  await org.ingest.upload(
    jsonLines([
      logs([
        spending(dollars, narration, at),
        event('subagent_completed', { ...own, duration_ms: 60_000 }, at),
      ]),
      costMetric([{ dollars: dollars * 2, at, attributes: own }]),
    ]),
  );
  await org.settled();
  const { id: destinationId } = await org.mutate('createSlackDestination', {
    name: 'alerts',
    webhookUrl: 'http://127.0.0.1:1/',
  });
  const [{ id: memberId }] = (await org.org('members { id }')).members;
  const budget = { name: 'Agents', measure: 'TOTAL_COST', limit: '1' };
  await org.mutate('createBudget', { ...budget, scope: 'MEMBER', memberId, destinationIds: [destinationId] });
  await org.mutate('createAlertRule', { kind: 'RUNAWAY_SESSION', settings: { hourlyLimit: '1' } });
  await org.mutate('setModelAlias', { name: 'gateway', model: 'claude-opus-5-5' });
  await org.data(`mutation { createSignInLink(email: "${email}") { url } }`);
  const key = await org.newKey('MEMBER', { memberEmail: email });
  await key.mutate(
    'reportQuota',
    { weekly: { usedPercent: 50, resetsAt: new Date(at + 3_600_000) } },
    'kind',
  );
  await alertsRaised(org, 2);
}

/** Two organisations, and a caller of each kind in the second. */
export async function makeWorld(
  service: TestService,
): Promise<{ foreign: OrgClient; org: OrgClient; callers: Record<string, Client> }> {
  const at = service.now.getTime() - 60_000;
  const foreign = await service.org({ name: 'Foreign' });
  await furnish(foreign, at, 'foreign', 987.65);
  await service.sql(`
    SELECT setval(oid, ${OUTSIDER_ID}, false) FROM pg_class WHERE relkind = 'S' AND relnamespace = 'public'::regnamespace`);

  const org = await service.org();
  await furnish(org, at, 'outsider', 765.43);
  await org.send(
    logs(
      [1, 2, 3, 4, 5, 6].flatMap((n) =>
        ['repl_main_thread', 'agent_summary'].map((query_source) =>
          spending(
            n,
            {
              query_source,
              'user.email': `dev-0${n}@example.com`,
              'user.id': `installation-${n}`,
              'session.id': `session-${n}`,
              'team.id': n <= 3 ? 'Platform' : 'Product',
              'anthropic.provider': 'vertex',
            },
            at,
          ),
        ),
      ),
    ),
  );
  await org.settled();
  for (const scope of ['ORG', 'EACH_MEMBER', 'EACH_TEAM'])
    await org.mutate('createBudget', { name: scope, scope, measure: 'TOTAL_COST', limit: '1' });
  await org.mutate('setInvoiceTotal', { month: '2026-12', amount: '10' }, 'month');
  await alertsRaised(org, 5);

  const { teams } = await org.org('teams { id name }');
  const callers = {
    A: org,
    V: await org.newKey('VIEWER'),
    T: await org.newKey('TEAM_LEAD', {
      teamId: teams.find(({ name }: { name: string }) => name === 'Platform').id,
    }),
    M: await org.newKey('MEMBER', { memberEmail: 'dev-01@example.com' }),
    I: org.ingest,
    O: service.operator,
    '-': new Client(service.url, ''),
  };
  return { foreign, org, callers };
}
