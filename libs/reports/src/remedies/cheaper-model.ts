import { loadPriceBooks } from '@tokentab/ledger';
import { type BillingMode, firstOpenDay, labelNames, orgOf, type Reader } from '@tokentab/orgs';
import {
  arrayOf,
  type Day,
  groupedBy,
  hourOn,
  jsonRows,
  mapInSlices,
  raw,
  Refusal,
  sql,
  sumOf,
} from '@tokentab/platform';
import {
  ANTHROPIC,
  costNanosAt,
  longPromptLimits,
  PRICE_LIST,
  type PriceBook,
  type Usage,
} from '@tokentab/pricing';
import { CONTEXT_TOKENS, requestSource } from '../drill-down/request-source';
import type { SpendFilter } from '../filter';
import { nearNames } from '../names/known-names';
import { admit, type Admitted, areFew } from '../privacy';
import { spendSource } from '../sums';
import { type Avoidable, type Premium, premiumOf } from './premiums';

export interface CheaperModel extends Premium {
  /** Set where the sealed days before it had to be left out. */
  since?: Day;
}

/** Requests that another model would price alike. */
interface Alike {
  day: Day;
  vendor: string;
  spelling: string;
  serviceTier: string | null;
  modelId: number;
  billingMode: BillingMode;
  memberIds: number[];
  /** A length on the same side of the other model's surcharges as theirs. */
  promptTokens: number;
  tokens: Parameters<typeof costNanosAt>[1];
  costNanos: string;
}

const NOON = 12;

/** Such as `claude` or `gpt`. An agent can't move from one maker's models to another's. */
const familyOf = (modelId: string): string | undefined => modelId.split('-', 1)[0];

/** What the filter's requests on dearer models of the same maker would have saved on this one, with the same tokens. */
export async function cheaperModel(
  caller: Reader,
  filter: SpendFilter,
  model: string,
): Promise<CheaperModel> {
  const reader = await admit(caller, filter);
  const org = await orgOf(reader);
  const pricesAt = await loadPriceBooks(reader);
  const usageOn = (day: Day, name: string, inputTokens = 0): Usage => ({
    model: name,
    atMs: hourOn(day, NOON, org.timeZone).getTime(),
    fast: false,
    inputTokens,
    outputTokens: 0,
    cacheReadTokens: 0,
    cacheWriteTokens: 0,
    reported1hTokens: null,
    reportedNanos: null,
  });
  const modelId = pricedId(pricesAt(ANTHROPIC), usageOn(filter.to, model));
  const limits = longPromptLimits(modelId);
  const names = await labelNames(reader, 'MODEL');

  const rows = await mapInSlices(
    await groupsOf(reader, filter, limits),
    (alike): (Avoidable & { vendor: string }) | [] => {
      const { day, vendor, spelling, serviceTier, billingMode, memberIds, promptTokens, tokens } = alike;
      const name = names.get(alike.modelId) as string;
      if (name === modelId || familyOf(name) !== familyOf(modelId)) return [];
      const usage = { ...usageOn(day, spelling, promptTokens), serviceTier: serviceTier ?? undefined };
      const rates = pricesAt(vendor).ratesOn(model, usage);
      return rates
        ? {
            model: name,
            vendor,
            billingMode,
            memberIds,
            nanos: BigInt(alike.costNanos) - costNanosAt(rates, tokens),
          }
        : [];
    },
  );
  // Each vendor's model is moved or left as a whole, for cash and for quota apart. One that few people use is left,
  // or two answers would tell what it cost.
  const moved = [
    ...groupedBy(rows.flat(), (row) => `${row.model} ${row.vendor} ${row.billingMode}`).values(),
  ].filter((own) => sumOf(own, ({ nanos }) => nanos) > 0n && !areFew(reader.minimum, own));
  const open = limits.length > 0 ? firstOpenDay(org) : undefined;
  return { ...premiumOf(reader.minimum, moved.flat()), since: open && open > filter.from ? open : undefined };
}

function pricedId(prices: PriceBook, usage: Usage): string {
  const { modelId, rates } = prices.price(usage);
  if (rates) return modelId;
  const [near] = nearNames(
    usage.model,
    PRICE_LIST.flatMap(({ models }) => models),
    1,
  );
  const advice = near ? `Did you mean ${near}?` : 'Check its name, or give it rates.';
  const message = `"${usage.model}" has no price, so nothing can be priced on it. ${advice}`;
  throw new Refusal('BAD_USER_INPUT', message, 'model');
}

/** A surcharge goes by each request's own length, which no rollup has. Fast mode is a saving of its own. */
async function groupsOf(reader: Admitted, filter: SpendFilter, limits: number[]): Promise<Alike[]> {
  const byRequest = limits.length > 0;
  const source = byRequest
    ? sql`${await requestSource(reader, filter)} AND r.priced`
    : sql`${await spendSource(reader, filter, ['VENDOR', 'MODEL'], [])} AND r.unpriced_requests = 0`;
  const steps = arrayOf('bigint', [0, ...limits.map((limit) => limit + 1).sort((a, b) => a - b)]);
  const promptTokens = byRequest ? sql`(${steps})[width_bucket(${CONTEXT_TOKENS}, ${steps})]` : sql`0`;
  return jsonRows(
    reader.tx,
    sql`
      SELECT r.day, p.vendor, p.model AS spelling, p.service_tier AS "serviceTier", r.model_id AS "modelId",
        r.billing_mode AS "billingMode", ${promptTokens} AS "promptTokens",
        ${raw(reader.minimum ? 'array_agg(DISTINCT r.member_id)' : `'{}'::int[]`)} AS "memberIds",
        sum(r.cost_nanos)::text AS "costNanos",
        json_build_object('input', sum(r.input_tokens), 'output', sum(r.output_tokens), 'cacheRead', sum(r.cache_read_tokens),
          'cacheWrite5m', sum(r.cache_write_tokens - r.cache_write_1h_tokens), 'cacheWrite1h', sum(r.cache_write_1h_tokens)) AS tokens
      ${source} AND p.speed IS DISTINCT FROM 'fast' GROUP BY 1, 2, 3, 4, 5, 6, 7`,
  );
}
