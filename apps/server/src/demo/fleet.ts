import { addDays, dateFromDay, type Day, HOUR_MS } from '@tokentab/platform';
import { importExport } from '@tokentab/telemetry';
import type { DemoApi } from './api';
import { TAGS, TEAMS } from './cast';

/** Names the tags, and puts the workload in a team. A filling that was cut short may have done so already. */
export async function setUpFleet(admin: DemoApi): Promise<void> {
  const { org } = await admin.ask<{ org: { tags: { attribute: string }[]; members: { id: string }[] } }>(
    '{ org { tags { attribute } members(kinds: [WORKLOAD]) { id } } }',
  );
  for (const attribute of Object.values(TAGS).slice(org.tags.length))
    await admin.ask('mutation ($attribute: String!) { addTag(attribute: $attribute) { attribute } }', {
      attribute,
    });
  const rows = org.members.map(({ id }) => ({
    memberId: id,
    team: 'Platform',
    costCenter: TEAMS.Platform.costCenter,
  }));
  await admin.ask('mutation ($input: EditRosterInput!) { editRoster(input: $input) { people } }', {
    input: { rows },
  });
}

/** As `tokentab import` would send a newcomer's session from before their machine had the settings. */
export async function importOldSession(clients: DemoApi, today: Day): Promise<void> {
  const startMs = dateFromDay(addDays(today, -20)).getTime() + 10 * HOUR_MS;
  const sessionId = 'before-the-roll-out';
  // Each is $0.20 of input and $0.04 of output.
  const requests = Array.from({ length: 20 }, (_, turn) => ({
    id: `req_${sessionId}_${turn}`,
    sessionId,
    atMs: startMs + turn * 60_000,
    model: 'claude-opus-5-5',
    fast: false,
    inputTokens: 50_000,
    outputTokens: 2000,
    cacheReadTokens: 0,
    cacheWriteTokens: 0,
    reported1hTokens: null,
    listNanos: 0.24e9,
  }));
  const total = { sessionId, atMs: startMs + HOUR_MS, costNanos: 5.35e9 };
  const sender = { enduserId: 'dev-23@example.com' };
  await clients.post(
    "/v1/uploads?name=Claude Code's transcripts",
    importExport(sender, [...requests, total]),
  );
}
