import type { Agreed, Contract } from './contract';
import { type ModelName, readModelName } from './model-name';
import { divideRounded } from './money';
import { type ListPrice, listPriceAt } from './price-list';
import { ATTOS_PER_NANO, type BilledTokens, costNanosAt, type Rates, scaleRates } from './rates';
import { tierFactor } from './service-tiers';

/** Over the list price, for every model, and in place of the regional surcharge. */
const GOVCLOUD_FACTOR = 1.2;

/** What the client said about one request. */
export interface Usage {
  model: string;
  atMs: number;
  fast: boolean;
  /** As the client names it, such as `priority` or `flex`. */
  serviceTier?: string;
  inputTokens: number;
  outputTokens: number;
  cacheReadTokens: number;
  cacheWriteTokens: number;
  /** The one-hour part of the cache write; null where the client gave no split. */
  reported1hTokens: number | null;
  reportedNanos: number | null;
}

export interface Price {
  modelId: string;
  costNanos: bigint;
  tokens: BilledTokens;
  /** Null where we have no price, and the cost is the client's own figure. */
  rates: Rates | null;
}

/** Prices requests. It remembers the names that it has read, so make one for each batch. */
export class PriceBook {
  private readonly names = new Map<string, ModelName>();

  constructor(private readonly contract?: Contract) {}

  price(usage: Usage): Price {
    const sent = this.nameOf(usage.model);
    const listed = listPriceAt(sent.id, usage.atMs);
    const clientRates = listed && ratesForRequest(listed.rates, listed, usage);
    const tokens = splitCacheWrite(
      usage,
      usage.reported1hTokens ?? (clientRates ? infer1hTokens(usage, clientRates) : 0),
    );
    const agreed = this.contract?.agreedFor(usage.model, usage.atMs);
    const rates = agreed
      ? agreedRates(agreed, usage)
      : listed && clientRates && inRegion(clientRates, listed, sent);
    const modelId = (agreed?.model ?? sent).id;
    return rates
      ? { modelId, costNanos: costNanosAt(rates, tokens), tokens, rates }
      : { modelId, costNanos: BigInt(usage.reportedNanos ?? 0), tokens, rates: null };
  }

  /** The rates of another model for the same request, in the same region. Undefined where that has no price. */
  ratesOn(model: string, usage: Usage): Rates | undefined {
    const agreedFor = (name: string): Agreed =>
      this.contract?.agreedFor(name, usage.atMs) ?? { model: this.nameOf(name), listFactor: 1 };
    const other = agreedFor(model);
    return agreedRates({ ...other, model: { ...agreedFor(usage.model).model, id: other.model.id } }, usage);
  }

  /** What a priced request cost over its tokens at the rates for a short prompt. Null where that is nothing. */
  longPremiumNanos(usage: Usage, price: Price): bigint | null {
    const long = listPriceAt(price.modelId, usage.atMs)?.long;
    if (!long || promptTokensOf(usage) <= long.above) return null;
    return this.premiumOver({ ...usage, inputTokens: 0, cacheReadTokens: 0, cacheWriteTokens: 0 }, price);
  }

  /** The same, over its tokens at the rates of another request. */
  premiumOver(other: Usage, { costNanos, tokens }: Price): bigint | null {
    const { rates } = this.price(other);
    return (rates && costNanos - costNanosAt(rates, tokens)) || null;
  }

  private nameOf(model: string): ModelName {
    let name = this.names.get(model);
    if (!name) this.names.set(model, (name = readModelName(model)));
    return name;
  }
}

/** What a request cost over one that had read its cache writes from the cache. 0 where it has no price. */
export function missPremiumNanos({ rates, tokens, costNanos }: Price): bigint {
  if (!rates) return 0n;
  const cacheRead = tokens.cacheRead + tokens.cacheWrite5m + tokens.cacheWrite1h;
  return costNanos - costNanosAt(rates, { ...tokens, cacheRead, cacheWrite5m: 0, cacheWrite1h: 0 });
}

/** Own rates take the place of the discounted list rates. The list's surcharges apply to both. */
function agreedRates({ model, ownRates, listFactor }: Agreed, usage: Usage): Rates | undefined {
  const listed = listPriceAt(model.id, usage.atMs);
  if (!listed) return ownRates;
  return inRegion(
    ratesForRequest(ownRates ?? scaleRates(listed.rates, listFactor), listed, usage),
    listed,
    model,
  );
}

function inRegion(rates: Rates, { regionalFactor }: ListPrice, { regional, govCloud }: ModelName): Rates {
  if (govCloud) return scaleRates(rates, GOVCLOUD_FACTOR);
  return regional ? scaleRates(rates, regionalFactor) : rates;
}

const promptTokensOf = (usage: Usage): number =>
  usage.inputTokens + usage.cacheReadTokens + usage.cacheWriteTokens;

function ratesForRequest(rates: Rates, { long, fastFactor, tierFactors }: ListPrice, usage: Usage): Rates {
  const tiered =
    long && promptTokensOf(usage) > long.above ? scaleRates(rates, long.prompt, long.output) : rates;
  const served = scaleRates(tiered, tierFactor(tierFactors, usage.serviceTier));
  return usage.fast ? scaleRates(served, fastFactor) : served;
}

function splitCacheWrite(usage: Usage, oneHourTokens: number): BilledTokens {
  const cacheWrite1h = Math.min(oneHourTokens, usage.cacheWriteTokens);
  return {
    input: usage.inputTokens,
    output: usage.outputTokens,
    cacheRead: usage.cacheReadTokens,
    cacheWrite5m: usage.cacheWriteTokens - cacheWrite1h,
    cacheWrite1h,
  };
}

/**
 * The client knows the split even where it doesn't send it, so a reported cost between the all-5-minute
 * and the all-1-hour price gives it away. The client prices at list, with no regional surcharge.
 */
function infer1hTokens(usage: Usage, clientRates: Rates): number {
  const premiumAttos = clientRates.cacheWrite1h - clientRates.cacheWrite5m;
  if (usage.reportedNanos === null || usage.cacheWriteTokens === 0 || premiumAttos <= 0n) return 0;
  const surplusNanos = BigInt(usage.reportedNanos) - costNanosAt(clientRates, splitCacheWrite(usage, 0));
  const tokens = Number(divideRounded(surplusNanos * ATTOS_PER_NANO, premiumAttos));
  return tokens > 0 && tokens <= usage.cacheWriteTokens ? tokens : 0;
}
