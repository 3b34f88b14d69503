import { dayFromDate, DAY_MS, isDay } from '@tokentab/platform';
import { divideRounded, parseUsd } from '@tokentab/pricing';
import { z } from 'zod';

export const MAX_CENTS = 1e11;
const CENTS_IN_A_DOLLAR = 100n;

/** Both reports count in cents: one as a decimal string, the other as a number. */
const cents = z.union([z.string(), z.number()], 'expected a number of cents').transform((amount, context) => {
  const text = typeof amount === 'number' ? amount.toFixed(9) : amount.trim().replace(/(?<=\.\d{9})\d+$/, '');
  const nanoCents = Math.abs(Number(text)) < MAX_CENTS ? parseUsd(text) : undefined;
  if (nanoCents !== undefined) return divideRounded(nanoCents, CENTS_IN_A_DOLLAR);
  context.addIssue('expected a number of cents, such as "41280.00"');
  return z.NEVER;
});
const currency = z.string().regex(/^usd$/i, 'only USD can be compared').nullish();
const model = z
  .string()
  .trim()
  .max(200)
  .regex(/^[^\p{Cc}\p{Cs}]*$/u)
  .nullish();
const utcDay = z.string().transform((text, context) => {
  const [, day = ''] = /^(.{10})(?:[T ]00:00(?::00(?:\.0+)?)?(?:Z|\+00:?00)?)?$/.exec(text) ?? [];
  // A tool that rewrites the file may keep the moment and change its offset.
  const atMs = isDay(day) ? Date.parse(day) : /^2\d{3}-.+[+-]\d\d:\d\d$/.test(text) ? Date.parse(text) : NaN;
  if (atMs % DAY_MS === 0) return dayFromDate(new Date(atMs));
  context.addIssue('expected the start of a UTC day, such as "2026-11-01T00:00:00Z"');
  return z.NEVER;
});

const pageOf = <Item extends z.ZodType>(item: Item) =>
  z.object({ data: z.array(item), has_more: z.boolean().nullish() });

export const costPage = pageOf(
  z
    .object({
      starting_at: utcDay,
      ending_at: utcDay.optional(),
      results: z.array(z.object({ amount: cents, currency, model, cost_type: z.string().nullish() })),
    })
    .refine(
      ({ starting_at, ending_at }) =>
        !ending_at || Date.parse(ending_at) - Date.parse(starting_at) === DAY_MS,
      'expected a bucket of one day',
    ),
);

export const usagePage = pageOf(
  z.object({
    date: utcDay,
    actor: z.object({ email_address: z.string().trim().toLowerCase().nullish() }),
    customer_type: z
      .string()
      .toLowerCase()
      .pipe(z.enum(['api', 'subscription'])),
    model_breakdown: z.array(z.object({ model, estimated_cost: z.object({ amount: cents, currency }) })),
  }),
);
