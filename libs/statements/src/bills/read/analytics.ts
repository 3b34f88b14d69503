import { dayFromDate, type DayRange, fingerprint } from '@tokentab/platform';
import type { AnalyticsPage } from './pages';
import {
  chargeFor,
  DEFAULT_WORKSPACE,
  productKey,
  readyPart,
  refreshedAtOf,
  refuse,
  type Report,
  type ReportLine,
  withEmptyDays,
} from './report';

/** Gathers the pages of Anthropic's `analytics/cost`. Its rows come by amount, so no day is whole before the last page. */
export class AnalyticsReport {
  private readonly lines: ReportLine[] = [];
  private readonly seen = new Set<string>();
  private readonly pages: Omit<AnalyticsPage, 'data'>[] = [];
  private namesWorkspaces = false;

  add({ data, ...page }: AnalyticsPage): void {
    this.pages.push(page);
    for (const { starting_at: start, group, cost } of data) {
      const utcDay = dayFromDate(new Date(start));
      const key = fingerprint(JSON.stringify([Date.parse(start), group]));
      if (this.seen.has(key)) refuse(`A row of ${utcDay} is given twice. Keep the pages of one pull.`);
      this.seen.add(key);
      this.namesWorkspaces ||= Boolean(group?.workspace_id);
      this.lines.push({
        utcDay,
        model: group?.model || undefined,
        email: group?.actor?.email_address || undefined,
        accountId: group?.actor?.user_id || undefined,
        workspace: group?.workspace_id || undefined,
        product: group?.product ? productKey(group.product) : undefined,
        charge: chargeFor(group?.cost_type),
        amountNanos: cost.amount,
      });
    }
  }

  whole(days: Partial<DayRange>): Report {
    if (this.pages.every((page) => page.has_more))
      refuse('The last page is missing: each page says "has_more". Load all the pages of a pull together.');
    if (this.namesWorkspaces) for (const line of this.lines) line.workspace ??= DEFAULT_WORKSPACE;
    const refreshedAt = refreshedAtOf(this.pages);
    if (refreshedAt === null && this.lines.length === 0) return { source: 'ANALYTICS_COST', lines: [] };
    return readyPart({ source: 'ANALYTICS_COST', lines: withEmptyDays(this.lines, days) }, refreshedAt);
  }
}
