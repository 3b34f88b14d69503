import type { Census } from '@tokentab/orgs';
import { formatUsd, parseUsd } from '@tokentab/pricing';
import { fewestBehindSplit, type Spend } from '@tokentab/reports';
import { z } from 'zod';

/** Nano-dollars in the code, and exact dollars where it is stored, as in the API. */
export const usd = z.codec(z.string(), z.bigint(), {
  decode: (dollars) => parseUsd(dollars) as bigint,
  encode: formatUsd,
});

export const moment = z.codec(z.string(), z.date(), {
  decode: (text) => new Date(text),
  encode: (date) => date.toISOString(),
});

export const days = z.object({ from: z.string(), to: z.string() });

export const measure = z.enum([
  'TOKEN_BILLED_COST',
  'SUBSCRIPTION_VALUE',
  'TOTAL_COST',
  'NARRATION_COST',
  'OVERHEAD_COST',
  'CASH',
]);

const subject = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('org') }),
  z.object({ kind: z.enum(['member', 'team', 'costCenter', 'model', 'source']), id: z.number() }),
  z.object({ kind: z.literal('session'), id: z.number(), memberId: z.number() }),
]);

/** What every kind's lines have. `people` is as in `Footprint`. */
export const line = z.object({ subject, people: z.number().optional() });

export const contributors = z.array(z.object({ subject, cost: usd }));
export type Contributor = z.output<typeof contributors>[number];

/** Some spend, frozen. */
export const costs = z.object({
  requests: z.number(),
  unpricedRequests: z.number(),
  cost: usd,
  tokenBilledCost: usd,
  subscriptionValue: usd,
  unknownBillingCost: usd,
  narrationCost: usd,
  /** Of the requests that name a source, over which a share is taken. */
  sourcedCost: usd,
  /** The fewest people behind each way of splitting it, as in `Footprint`. */
  people: z.object({ billing: z.number(), narration: z.number(), unpriced: z.number() }).optional(),
});
export type Costs = z.output<typeof costs>;

/** The spend must have been read by member. */
export function costsOf(spend: Spend, census: Census): Costs {
  const { narration, portions } = spend;
  return {
    requests: Number(spend.requests),
    unpricedRequests: Number(spend.unpricedRequests),
    cost: spend.cost,
    tokenBilledCost: spend.tokenBilledCost,
    subscriptionValue: spend.subscriptionValue,
    unknownBillingCost: spend.unknownBillingCost,
    narrationCost: narration.cost,
    sourcedCost: narration.wholeCost,
    people: {
      billing: fewestBehindSplit(census, 'unknownBilling', portions),
      narration: fewestBehindSplit(census, 'ratios', portions),
      unpriced: fewestBehindSplit(census, 'unpriced', portions),
    },
  };
}
