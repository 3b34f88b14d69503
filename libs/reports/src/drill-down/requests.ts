import { columnOf, type Dimension, TEXT_DIMENSIONS, type TextField } from '@tokentab/dimensions';
import { currentPrices } from '@tokentab/ledger';
import { type BillingMode, NONE, type Reader } from '@tokentab/orgs';
import { type Day, jsonRows, raw, type Rows, sql } from '@tokentab/platform';
import { formatRate, type Rates } from '@tokentab/pricing';
import type { Category } from '@tokentab/telemetry';
import { z } from 'zod';
import { AXES } from '../axes';
import { type Named, namer } from '../namer';
import { namesSessions, type SpendFilter } from '../filter';
import { type Form, formOf } from '../narration/summary';
import { type Page, pageOf, type PageRequest, placeAfter } from './page';
import { CONTEXT_TOKENS, purgedRequests, requestSource } from './request-source';

/** What is shown as it is stored. */
interface Plain extends Record<TextField, string | null> {
  id: number;
  day: Day;
  sessionId: number | null;
  agentId: string | null;
  codingAgent: string;
  reportedModel: string;
  status: string | null;
  category: Category;
  durationMs: number | null;
  inputTokens: number;
  outputTokens: number;
  cacheReadTokens: number;
  cacheWrite5mTokens: number;
  cacheWrite1hTokens: number;
  contextTokens: number;
  cacheMissed: boolean;
  priced: boolean;
  billingMode: BillingMode;
  billingRule: Rows.BillingRule;
}

interface Stored extends Plain {
  at: string;
  memberId: number;
  keyId: number;
  teamId: number;
  modelId: number;
  fork: boolean;
  costNanos: string;
  reportedNanos: string | null;
}

export interface PricedRequest extends Plain {
  at: Date;
  member: Named;
  team: Named;
  key: Named;
  model: string;
  form: Form | null;
  cost: bigint;
  reportedCost: bigint | null;
  /** In dollars per million tokens. */
  rates: Record<keyof Rates, string> | null;
  ratesChanged: boolean;
}

/** As the client sent them, but narration has the type of the agent that it narrates. */
const TEXTS = TEXT_DIMENSIONS.map(({ name, field, isTag }) => {
  const expression = isTag || name === 'SUBAGENT_TYPE' ? AXES[name].expression : `p.${columnOf(field)}`;
  return `${expression} AS "${field}"`;
});

const COLUMNS = sql`
  r.id, r.at, r.day, nullif(r.session_id, ${NONE}) AS "sessionId", nullif(r.agent_id, '') AS "agentId",
  r.member_id AS "memberId", r.key_id AS "keyId", r.team_id AS "teamId", r.model_id AS "modelId", p.model AS "reportedModel",
  ${raw(TEXTS.join())}, p.status, r.category, r.fork, r.duration_ms AS "durationMs",
  r.input_tokens AS "inputTokens", r.output_tokens AS "outputTokens", r.cache_read_tokens AS "cacheReadTokens",
  r.cache_write_tokens - r.cache_write_1h_tokens AS "cacheWrite5mTokens", r.cache_write_1h_tokens AS "cacheWrite1hTokens",
  ${CONTEXT_TOKENS} AS "contextTokens", r.missed AS "cacheMissed", r.priced, r.cost_nanos::text AS "costNanos",
  r.reported_nanos::text AS "reportedNanos", r.billing_mode AS "billingMode", r.billing_rule AS "billingRule"`;

/** Oldest first. */
export async function requestPage(
  reader: Reader,
  filter: SpendFilter,
  page: PageRequest,
): Promise<Page<PricedRequest> & { purgedRequests: bigint }> {
  const after = placeAfter(page, z.tuple([z.literal('REQUEST'), z.iso.datetime().regex(/^2/), z.int()]));
  // The index has them in order. A sort, which Postgres may think as cheap, would read all the rest for each page.
  const walksIndex = !namesSessions(filter);
  if (walksIndex) await reader.tx.$executeRaw`SET LOCAL enable_sort = off`;
  const found = await jsonRows<Stored>(
    reader.tx,
    sql`
      SELECT ${COLUMNS} ${await requestSource(reader, filter, after && walksIndex ? new Date(after[1]) : undefined)}
        AND ${after ? sql`(r.at, r.id) > (${after[1]}::timestamptz, ${after[2]}::bigint)` : sql`true`}
      ORDER BY r.at, r.id LIMIT ${page.first + 1}`,
  );
  if (walksIndex) await reader.tx.$executeRaw`SET LOCAL enable_sort = on`;
  const { rows, nextCursor } = pageOf(found, page, ({ at, id }) => ['REQUEST', new Date(at), id]);
  return {
    rows: await explained(reader, rows),
    nextCursor,
    purgedRequests: await purgedRequests(reader, filter),
  };
}

async function explained(reader: Reader, stored: Stored[]): Promise<PricedRequest[]> {
  const requests = stored.map((request) => ({ ...request, at: new Date(request.at) }));
  const prices = await currentPrices(reader, requests);
  const namerOf = (dimension: Dimension, field: 'memberId' | 'teamId' | 'modelId' | 'keyId') =>
    namer(
      reader,
      dimension,
      stored.map((request) => request[field]),
    );
  const member = await namerOf('MEMBER', 'memberId');
  const team = await namerOf('TEAM', 'teamId');
  const model = await namerOf('MODEL', 'modelId');
  const key = await namerOf('KEY', 'keyId');
  return requests.map((request) => {
    const cost = BigInt(request.costNanos);
    const price = prices.get(request.id);
    // Rates that don't give the booked cost are not the ones that priced it.
    const ratesChanged = request.priced && (price?.costNanos !== cost || !price.rates);
    return {
      ...request,
      member: member(request.memberId),
      team: team(request.teamId),
      key: key(request.keyId),
      model: model(request.modelId).label,
      form: request.category === 'NARRATION' ? formOf(request.fork) : null,
      cost,
      reportedCost: request.reportedNanos === null ? null : BigInt(request.reportedNanos),
      rates: request.priced && !ratesChanged && price?.rates ? inDollars(price.rates) : null,
      ratesChanged,
    };
  });
}

function inDollars(rates: Rates): PricedRequest['rates'] {
  return {
    input: formatRate(rates.input),
    output: formatRate(rates.output),
    cacheRead: formatRate(rates.cacheRead),
    cacheWrite5m: formatRate(rates.cacheWrite5m),
    cacheWrite1h: formatRate(rates.cacheWrite1h),
  };
}
