import { keyValues, nanosAt, type PlainAttributes } from '../otlp/write-json';
import type { Sender } from '../records';
import { IMPORT_EVENTS, IMPORTED_SOURCES } from './names';
import type { SessionTotal, TranscribedRequest } from './read';

/** A transcript has no cost for a request, so it is given at list price, as the client would work it out. */
type Priced = TranscribedRequest & { listNanos: number | null };

/** Usage from transcripts, as an OTLP/JSON export. */
export function importExport(sender: Sender, usage: (Priced | SessionTotal)[]): object {
  const attributes = keyValues({
    'user.email': sender.email,
    'enduser.id': sender.enduserId,
    'user.id': sender.installationId,
  });
  const logRecords = usage.map((item) => ({
    timeUnixNano: nanosAt(item.atMs),
    attributes: keyValues({
      'session.id': item.sessionId,
      ...('model' in item
        ? attributesOf(item)
        : { 'event.name': IMPORT_EVENTS.total, cost_usd: item.costNanos / 1e9 }),
    }),
  }));
  return { resourceLogs: [{ resource: { attributes }, scopeLogs: [{ logRecords }] }] };
}

function attributesOf(request: Priced): PlainAttributes {
  const { agentId, cacheWriteTokens, reported1hTokens, listNanos } = request;
  return {
    'event.name': IMPORT_EVENTS.request,
    request_id: request.id,
    query_source: agentId === undefined ? IMPORTED_SOURCES.main : IMPORTED_SOURCES.subagent,
    agent_id: agentId,
    model: request.model,
    'app.version': request.clientVersion,
    'anthropic.provider': request.provider,
    effort: request.effort,
    speed: request.fast ? 'fast' : undefined,
    input_tokens: request.inputTokens,
    output_tokens: request.outputTokens,
    cache_read_tokens: request.cacheReadTokens,
    cache_creation_tokens: cacheWriteTokens,
    ...(reported1hTokens !== null && {
      cache_creation_5m_tokens: Math.max(0, cacheWriteTokens - reported1hTokens),
      cache_creation_1h_tokens: reported1hTokens,
    }),
    cost_usd: listNanos === null ? undefined : listNanos / 1e9,
  };
}
