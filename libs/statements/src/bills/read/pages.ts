import { dayFromDate, DAY_MS, isDay } from '@tokentab/platform';
import { divideRounded, parseUsd } from '@tokentab/pricing';
import { z } from 'zod';
import { refuse } from './report';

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
const name = z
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

const moment = z
  .string()
  .refine(
    (text) => /^2\d{3}-/.test(text) && !Number.isNaN(Date.parse(text)),
    'expected a moment, such as "2026-11-01T00:00:00Z"',
  );
const email = z.string().trim().toLowerCase().nullish();

const pageOf = <Item extends z.ZodType>(item: Item) =>
  z.object({ data: z.array(item), has_more: z.boolean().nullish(), data_refreshed_at: moment.nullish() });

export const costPage = pageOf(
  z
    .object({
      starting_at: utcDay,
      ending_at: utcDay.optional(),
      results: z.array(
        z.object({
          amount: cents,
          currency,
          model: name,
          cost_type: name,
          workspace_id: name,
          product: name,
        }),
      ),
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
    actor: z.object({ email_address: email }),
    customer_type: z
      .string()
      .toLowerCase()
      .pipe(z.enum(['api', 'subscription'])),
    model_breakdown: z.array(
      z.object({ model: name, estimated_cost: z.object({ amount: cents, currency }) }),
    ),
  }),
);

export const analyticsPage = pageOf(
  z
    .object({
      starting_at: moment,
      ending_at: moment.optional(),
      group: z
        .looseObject({
          actor: z.looseObject({ email_address: email, user_id: name }).nullish(),
          model: name,
          product: name,
          workspace_id: name,
          cost_type: name,
          rbac_group_id: z.null('rows by rbac_group_id overlap, so ask without that grouping').optional(),
        })
        .nullish(),
      cost: z.object({ amount: cents, currency }),
    })
    .refine(
      ({ starting_at, ending_at = starting_at }) =>
        Date.parse(ending_at) <= (Math.floor(Date.parse(starting_at) / DAY_MS) + 1) * DAY_MS,
      'expected a bucket of one UTC day or hour',
    ),
).extend({ next_page: z.string().nullish() });
export type AnalyticsPage = z.infer<typeof analyticsPage>;

export function parsePage<Page>(page: unknown, index: number, schema: z.ZodType<Page>): Page {
  const { data, error } = schema.safeParse(page);
  const issue = error?.issues[0];
  if (issue) refuse(`Page ${index + 1}, at ${z.core.toDotPath(issue.path) || 'the top'}: ${issue.message}.`);
  return data as Page;
}
