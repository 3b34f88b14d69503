import { displayPercent, displayUsd } from '@tokentab/pricing';
import { startOfDay } from 'date-fns/startOfDay';
import { subDays } from 'date-fns/subDays';
import { aligned } from '../columns';
import { countOf, thousands } from '../wording';
import type { Usage } from './transcripts';

const DAYS = 30;

interface Session {
  transcribedNanos: number;
  total?: { atMs: number; costNanos: number };
  isRecent?: boolean;
}

/** What `--dry-run` prints. A hidden cost is dated to its session's end, as the service does. */
export async function preview(usage: AsyncIterable<Usage[]>, now: Date): Promise<string[]> {
  const sinceMs = startOfDay(subDays(now, DAYS - 1)).getTime();
  const models = new Map<string, { requests: number; nanos: number | null }>();
  const sessions = new Map<string, Session>();
  let older = 0;
  for await (const items of usage) {
    for (const item of items) {
      const session = sessions.get(item.sessionId) ?? { transcribedNanos: 0 };
      sessions.set(item.sessionId, session);
      session.isRecent ||= item.atMs >= sinceMs;
      if (!('model' in item)) {
        if (item.costNanos >= (session.total?.costNanos ?? 0)) session.total = item;
        continue;
      }
      session.transcribedNanos += item.listNanos ?? 0;
      if (item.atMs < sinceMs) older++;
      else {
        const { requests = 0, nanos = null } = models.get(item.modelId) ?? {};
        const sum = item.listNanos === null ? nanos : (nanos ?? 0) + item.listNanos;
        models.set(item.modelId, { requests: requests + 1, nanos: sum });
      }
    }
  }
  const recent = [...sessions.values()].filter(({ isRecent }) => isRecent);
  return [
    ...(recent.length > 0 ? table(models, recent) : [`There is no request from the last ${DAYS} days.`]),
    ...(older > 0 ? [`An import would also send ${countOf(older, 'older request')}.`] : []),
  ];
}

function table(
  models: Map<string, { requests: number; nanos: number | null }>,
  sessions: Session[],
): string[] {
  const usd = (nanos: number): string => displayUsd(BigInt(nanos));
  const rows = [...models].sort(([, a], [, b]) => (b.nanos ?? 0) - (a.nanos ?? 0));
  const shown = rows.reduce((sum, [, { nanos }]) => sum + (nanos ?? 0), 0);
  const totalled = sessions.filter(({ total }) => total);
  const hidden = totalled.reduce(
    (sum, { total, transcribedNanos }) => sum + Math.max(0, (total?.costNanos ?? 0) - transcribedNanos),
    0,
  );
  const lacking = sessions.length - totalled.length;
  return [
    `Claude Code in the last ${DAYS} days, at list prices`,
    '',
    ...aligned([
      ['Model', 'Requests', 'Cost'],
      ...rows.map(([model, { requests, nanos }]) => [
        model,
        thousands(requests),
        nanos === null ? 'no price' : usd(nanos),
      ]),
      ['Hidden calls', '', totalled.length > 0 ? usd(hidden) : 'unknown'],
      [lacking > 0 ? 'Total, at least' : 'Total', '', usd(shown + hidden)],
    ]),
    '',
    ...(hidden > 0
      ? [
          `${displayPercent(hidden / (shown + hidden))} of the cost is in no line of a transcript: narration, titles and other hidden calls${rows.some(([, { nanos }]) => nanos === null) ? ', and here the models with no price' : ''}.`,
          'Telemetry shows each of those. Turn it on with "tokentab setup".',
        ]
      : []),
    ...(lacking > 0
      ? [
          `The hidden cost of ${countOf(lacking, 'session')} is unknown: an older client, or one that is still running, has written no total, or a line was skipped.`,
        ]
      : []),
  ];
}
