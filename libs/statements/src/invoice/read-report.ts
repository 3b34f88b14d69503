import { type Day, Refusal, type Rows, sumOf } from '@tokentab/platform';
import { NANOS_PER_CENT } from '@tokentab/pricing';
import { z } from 'zod';
import { costPage, MAX_CENTS, usagePage } from './pages';

export type ReportSource = Exclude<Rows.InvoiceSource, 'TOTAL'>;

export interface ReportLine {
  utcDay: Day;
  model?: string;
  email?: string;
  charge: Rows.InvoiceCharge;
  amountNanos: bigint;
}

export interface Report {
  source: ReportSource;
  lines: ReportLine[];
}

function refuse(why: string): never {
  throw new Refusal('BAD_USER_INPUT', `${why} Nothing was loaded.`);
}

/** Takes one page, an array of pages, or pages one after another, as `cat` or a loop around curl leaves them. */
export function readReport(text: string): Report {
  const report = reportIn(pagesIn(text));
  const size = sumOf(report.lines, ({ amountNanos }) => (amountNanos < 0n ? -amountNanos : amountNanos));
  if (size >= BigInt(MAX_CENTS) * NANOS_PER_CENT)
    refuse('The amounts add up to a billion dollars or more. Are they in cents?');
  return report;
}

function reportIn(pages: unknown[]): Report {
  const first = pages.flatMap((page) => (page as { data?: unknown } | null)?.data ?? []).find(Boolean);
  const has = (field: string): boolean => typeof first === 'object' && field in first;
  if (has('starting_at')) return { source: 'COST_REPORT', lines: costLines(parsed(pages, costPage)) };
  if (has('actor')) return { source: 'USAGE_REPORT', lines: usageLines(parsed(pages, usagePage)) };
  return refuse(
    'No page has a "data" list with the days of a cost report, or the rows of a Claude Code usage report.',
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
    const { data, error } = schema.safeParse(page);
    const issue = error?.issues[0];
    if (issue)
      refuse(`Page ${index + 1}, at ${z.core.toDotPath(issue.path) || 'the top'}: ${issue.message}.`);
    const rows = JSON.stringify((page as { data: unknown }).data);
    return seen.has(rows) && rows !== '[]' ? [] : (seen.add(rows), [data as Page]);
  });
}

function costLines(pages: z.infer<typeof costPage>[]): ReportLine[] {
  const days = new Map<Day, ReportLine[]>();
  const totalOf = (lines: ReportLine[]): bigint => sumOf(lines, ({ amountNanos }) => amountNanos);
  for (const { starting_at: day, results } of pages.flatMap(({ data }) => data)) {
    const lines = results.map((result): ReportLine => ({
      utcDay: day,
      model: result.model || undefined,
      // The type is null in a report that is not grouped by description.
      charge: (result.cost_type ?? 'tokens').toLowerCase() === 'tokens' ? 'TOKENS' : 'OTHER',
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
