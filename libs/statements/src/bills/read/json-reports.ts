import { type Day, type DayRange, sumOf } from '@tokentab/platform';
import type { z } from 'zod';
import { AnalyticsReport } from './analytics';
import { analyticsPage, costPage, parsePage, usagePage } from './pages';
import {
  chargeFor,
  DEFAULT_WORKSPACE,
  productKey,
  readyPart,
  refreshedAtOf,
  refuse,
  type Report,
  type ReportLine,
} from './report';

const SEND_INSTEAD = 'Send analytics/cost instead, which has the same cost by day and person.';

/** Takes one page, an array of pages, or pages one after another, as `cat` or a loop around curl leaves them. */
export function readJsonReport(text: string, days: Partial<DayRange>): Report {
  const pages = pagesIn(text) as ({ data?: unknown; error?: { message?: unknown } } | null)[];
  const error = pages.find((page) => typeof page?.error?.message === 'string')?.error?.message as
    string | undefined;
  if (error)
    refuse(`A page holds Anthropic's error in place of a report: ${JSON.stringify(error.slice(0, 200))}.`);
  const first = pages.flatMap((page) => page?.data ?? []).find(Boolean);
  const has = (field: string): boolean => typeof first === 'object' && field in first;
  const isEmptyAnalytics = !first && pages.some((page) => Object.hasOwn(page ?? {}, 'data_refreshed_at'));

  if (has('cost') || isEmptyAnalytics) {
    const report = new AnalyticsReport();
    for (const page of parsed(pages, analyticsPage)) report.add(page);
    return report.whole(days);
  }
  if (has('actor') && has('amount'))
    refuse(`This is analytics/user_cost_report, which Tokentab doesn't read. ${SEND_INSTEAD}`);
  if (/"uncached_input_tokens"/.test(text) && !has('actor'))
    refuse(`This is a report of tokens, with no money in it. ${SEND_INSTEAD}`);
  if (has('starting_at')) {
    const costs = parsed(pages, costPage);
    return readyPart({ source: 'COST_REPORT', lines: costLines(costs) }, refreshedAtOf(costs));
  }
  if (has('actor')) return { source: 'USAGE_REPORT', lines: usageLines(parsed(pages, usagePage)) };
  return refuse(
    'No page has a "data" list with the days of a cost report, or the rows of analytics/cost or of a Claude Code usage report.',
  );
}

function pagesIn(text: string): unknown[] {
  try {
    // Outside a string, JSON never has two objects with nothing between them.
    return (JSON.parse(`[${text.trim().replace(/\}\s*\{/g, '},{')}]`) as unknown[]).flat();
  } catch (error) {
    return refuse(`The report is not JSON: ${(error as Error).message.toWellFormed()}.`);
  }
}

/** A page that was given twice counts once. */
function parsed<Page>(pages: unknown[], schema: z.ZodType<Page>): Page[] {
  const seen = new Set<string>();
  return pages.flatMap((page, index) => {
    const data = parsePage(page, index, schema);
    const rows = JSON.stringify((page as { data: unknown }).data);
    return seen.has(rows) && rows !== '[]' ? [] : (seen.add(rows), [data]);
  });
}

function costLines(pages: z.infer<typeof costPage>[]): ReportLine[] {
  const days = new Map<Day, ReportLine[]>();
  const totalOf = (lines: ReportLine[]): bigint => sumOf(lines, ({ amountNanos }) => amountNanos);
  const buckets = pages.flatMap(({ data }) => data);
  const namesWorkspaces = buckets.some(({ results }) => results.some((result) => result.workspace_id));
  for (const { starting_at: day, results } of buckets) {
    const lines = results.map((result): ReportLine => ({
      utcDay: day,
      model: result.model || undefined,
      workspace: namesWorkspaces ? result.workspace_id || DEFAULT_WORKSPACE : undefined,
      product: result.product ? productKey(result.product) : undefined,
      charge: chargeFor(result.cost_type),
      amountNanos: result.amount,
    }));
    const known = days.get(day);
    if (known && totalOf(known) !== totalOf(lines))
      refuse(`${day} is given twice, with different amounts. Keep the newer page.`);
    days.set(day, lines);
  }
  return [...days].flatMap(([day, lines]) =>
    lines.length > 0 ? lines : { utcDay: day, charge: 'TOKENS', amountNanos: 0n },
  );
}

function usageLines(pages: z.infer<typeof usagePage>[]): ReportLine[] {
  // Here a day runs over several pages, and a part of one would pass for the whole.
  const daysIn = (some: typeof pages): Day[] => some.flatMap(({ data }) => data.map(({ date }) => date));
  const endsADay = (index: number): boolean =>
    !pages[index]?.has_more || (pages[index + 1]?.data.length === 0 && !pages[index + 1]?.has_more);
  const endings = pages.filter((_, index) => endsADay(index)).flatMap((page) => [...new Set(daysIn([page]))]);
  const finished = new Set<Day>();
  for (const day of endings) {
    if (finished.has(day)) refuse(`${day} is given twice, with different rows. Keep the newer pages.`);
    finished.add(day);
  }
  const cut = daysIn(pages).find((day) => !finished.has(day));
  if (cut)
    refuse(
      `The last page of ${cut} is missing: each of its pages says "has_more". Load a day's pages together.`,
    );

  return pages.flatMap(({ data }) =>
    data.flatMap(({ date, actor, customer_type: type, model_breakdown: models }) => {
      const line = {
        utcDay: date,
        email: actor.email_address || undefined,
        charge: type === 'api' ? 'TOKENS' : 'SUBSCRIPTION_VALUE',
      } as const;
      if (models.length === 0) return { ...line, amountNanos: 0n };
      return models.map((use) => ({
        ...line,
        model: use.model || undefined,
        amountNanos: use.estimated_cost.amount,
      }));
    }),
  );
}
