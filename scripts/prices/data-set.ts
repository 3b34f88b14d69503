// Pydantic's genai-prices (MIT), as lines of our price list. Only its bundled data is used: its own lookup matches by
// prefix and computes in floats.
import {
  type ConditionalPrice,
  findProvider,
  type MatchLogic,
  type ModelInfo,
  type ModelPrice,
} from '@pydantic/genai-prices';
import { type ListEntry, SERVICE_TIERS } from '@tokentab/pricing';

export type Figures = Omit<ListEntry, 'models'>;

export interface KnownModel {
  id: string;
  /** The whole names that the data set gives it. */
  names: string[];
  /** Names that it knows only as the start of longer ones. */
  stems: string[];
  deprecated: boolean;
  /** Oldest first. It throws where our list has no way to say them. */
  prices(): Figures[];
}

const CLASSES = Object.entries({
  input: 'input_mtok',
  output: 'output_mtok',
  cacheRead: 'cache_read_mtok',
  cacheWrite5m: 'cache_write_mtok',
  cacheWrite1h: 'cache_write_1h_mtok',
});

/** Vendors print a tier's rates to the cent, so half of $0.25 appears as $0.13. */
const PRINTED_ROUNDING = 0.00501;

export function modelsOf(providerId: 'anthropic' | 'openai' | 'google'): KnownModel[] {
  return rawModels(providerId).map((model) => ({
    id: model.id,
    names: [...new Set([model.id, ...operands(model.match, 'equals')])],
    stems: operands(model.match, 'starts_with'),
    deprecated: model.deprecated ?? false,
    prices: () => pricesOf(model),
  }));
}

function rawModels(providerId: string): ModelInfo[] {
  const provider = findProvider({ providerId });
  if (!provider) throw new Error(`The data set has no provider ${providerId}.`);
  return provider.models;
}

function operands(match: MatchLogic, operator: 'equals' | 'starts_with'): string[] {
  if ('or' in match) return match.or.flatMap((each) => operands(each, operator));
  return (match as Record<string, string>)[operator] === undefined ? [] : Object.values(match);
}

function pricesOf(model: ModelInfo): Figures[] {
  const factors = { regional: regionalFactor(model), serviceTiers: tierFactors(model) };
  const lines = datedPrices(model).map((dated) => ({
    from: startOf(dated),
    rates: ratesOf(dated.prices),
    ...factors,
    long: longPrompt(dated.prices),
  }));
  // It also dates changes to what we don't price, such as web searches.
  const figures = lines.map((line) => JSON.stringify({ ...line, from: undefined }));
  return lines.filter((_, index) => figures[index] !== figures[index - 1]);
}

const datedPrices = ({ prices }: ModelInfo): ConditionalPrice[] =>
  Array.isArray(prices) ? prices : [{ prices }];

function startOf({ constraint }: ConditionalPrice): string | undefined {
  if (constraint && constraint.type !== 'start_date') throw new Error('its price depends on the time of day');
  return constraint?.start_date;
}

function ratesOn(model: ModelInfo, day = '9999'): Figures['rates'] {
  return ratesOf(datedPrices(model).findLast((dated) => (startOf(dated) ?? '') <= day)?.prices ?? {});
}

function ratesOf(prices: ModelPrice): Figures['rates'] {
  const rates = Object.fromEntries(
    CLASSES.flatMap(([ours, theirs]) => {
      const price = prices[theirs];
      return price === undefined ? [] : [[ours, typeof price === 'number' ? price : price.base]];
    }),
  );
  if (!rates.input || !rates.output) throw new Error('it has no rate for input or output');
  return rates as Figures['rates'];
}

const ratio = (part: number, whole: number): number => Number((part / whole).toFixed(6));

function longPrompt(prices: ModelPrice): Figures['long'] {
  const stepOf = (price: ModelPrice[string]): { above: number; factor: number } | undefined => {
    if (typeof price !== 'object') return undefined;
    const [tier, ...more] = price.tiers;
    if (more.length > 0) throw new Error('it has several tiers by length');
    return tier && { above: tier.start, factor: ratio(tier.price, price.base) };
  };
  const [input, output, ...caches] = CLASSES.flatMap(([, key]) =>
    key in prices ? [stepOf(prices[key])] : [],
  );
  if (input?.above !== output?.above || caches.some((step) => JSON.stringify(step) !== JSON.stringify(input)))
    throw new Error("a long prompt doesn't move its rates together");
  return input && output && { above: input.above, prompt: input.factor, output: output.factor };
}

/**
 * The data set starts every model's tiers on one day, long after the vendor began to sell them. So a factor is taken
 * against that day's rates, and holds for all of the model's days.
 */
function tierFactors(model: ModelInfo): Figures['serviceTiers'] {
  const factors = SERVICE_TIERS.flatMap((tier) => {
    const variants = (model.price_variants ?? []).filter(({ when }) => when.service_tier === tier);
    const [factor, ...others] = new Set(
      variants.map((variant) => factorBetween(ratesOf(variant.prices), ratesOn(model, startOf(variant)))),
    );
    if (others.length > 0) throw new Error(`the factor of its ${tier} tier has changed`);
    return factor === undefined ? [] : [[tier, factor] as const];
  });
  return factors.length > 0 ? Object.fromEntries(factors) : undefined;
}

function regionalFactor(model: ModelInfo): number | undefined {
  const ids = [`regional.openai.${model.id}`, `openai.${model.id}`];
  const inRegion = rawModels('aws').find(({ id }) => ids.includes(id));
  return inRegion && factorBetween(ratesOn(inRegion), ratesOn(model));
}

function factorBetween(scaled: Figures['rates'], standard: Figures['rates']): number {
  const factor = ratio(scaled.output, standard.output);
  for (const [name, rate] of Object.entries(scaled)) {
    const expected = (standard[name as keyof typeof standard] ?? standard.input) * factor;
    if (Math.abs(rate - expected) > PRINTED_ROUNDING)
      throw new Error("a surcharge isn't one factor on all rates");
  }
  return factor;
}
