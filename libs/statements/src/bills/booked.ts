import { asPeople } from '@tokentab/orgs';
import {
  type Day,
  type DayRange,
  daysIn,
  groupedBy,
  jsonRows,
  periodStartsIn,
  type Rows,
  selectFrom,
  sql,
  type Tenant,
} from '@tokentab/platform';
import { daysOf, type Month, monthBefore } from '../months';
import { listAccounts, type VendorAccount } from './accounts';
import { COUNTS, type InvoiceSource, LINES } from './lines';
import { listTotals } from './totals';

/** What one account was billed in a month, with no day from more than one source. */
export interface AccountBill {
  account: VendorAccount;
  /** The days that reports cover. A typed total covers all, and stands in the reports' place. */
  reportedDays: Set<Day>;
  isReportedWhole: boolean;
  sources: Set<InvoiceSource>;
  /** What the reports billed on them, by member. 0 is nobody. */
  reported: Map<number, bigint>;
  totals: Partial<Record<Rows.BillPart, bigint>>;
  /** What it can be expected to have a bill for, by last month's. */
  expects: { TOKENS: boolean; SEATS: boolean };
}

interface Span extends DayRange {
  accountId: number;
  source: InvoiceSource;
}

/** The best first. The usage report's costs are estimates, so it is never booked. */
const DAILY_SOURCES: InvoiceSource[] = ['ANALYTICS_COST', 'CONSOLE_CSV', 'COST_REPORT'];

export async function billsIn(tenant: Tenant, month: Month): Promise<AccountBill[]> {
  const { orgId, tx } = tenant;
  const { from, to } = daysOf(month);
  const earlier = monthBefore(month);
  const spans = await jsonRows<Span>(
    tx,
    sql`
      SELECT DISTINCT account_id AS "accountId", source, utc_day AS "from", last_day AS "to" FROM invoice_lines
      WHERE org_id = ${orgId} AND utc_day BETWEEN ${daysOf(earlier).from}::date AND ${to}::date AND source <> 'USAGE_REPORT'`,
  );
  const chosen = [
    ...groupedBy(
      spans.filter((span) => span.from >= from),
      ({ accountId }) => accountId,
    ).values(),
  ].flatMap(oneForEachDay);
  const sums = await jsonRows<{ accountId: number; memberId: number; nanos: string }>(
    tx,
    sql`
      SELECT account_id AS "accountId", member_id AS "memberId", sum(amount_nanos)::text AS nanos
      FROM ${LINES} JOIN (${selectFrom(chosen, {
        account_id: ['int', ({ accountId }) => accountId],
        source: ['"InvoiceSource"', ({ source }) => source],
        utc_day: ['date', (span) => span.from],
      })}) chosen USING (account_id, source, utc_day)
      WHERE l.org_id = ${orgId} AND ${COUNTS} GROUP BY 1, 2 ORDER BY 1, 2`,
  );
  const byAccount = groupedBy(await asPeople(tenant, sums), ({ accountId }) => accountId);
  const [totals, earlierTotals] = [await listTotals(tenant, month), await listTotals(tenant, earlier)];

  return (await listAccounts(tenant)).map((account) => {
    const isOwn = ({ accountId }: { accountId: number }): boolean => accountId === account.id;
    const reported = new Map<number, bigint>();
    for (const { memberId, nanos } of byAccount.get(account.id) ?? [])
      reported.set(memberId, (reported.get(memberId) ?? 0n) + BigInt(nanos));
    const had = earlierTotals
      .filter((total) => isOwn(total) && total.amountNanos > 0n)
      .map(({ covers }) => covers);
    const reportedDays = new Set(chosen.filter(isOwn).flatMap((span) => periodStartsIn(span, 'DAY')));
    return {
      account,
      reportedDays,
      isReportedWhole: reportedDays.size === daysIn({ from, to }),
      sources: new Set(chosen.filter(isOwn).map(({ source }) => source)),
      reported,
      totals: Object.fromEntries(
        totals.filter(isOwn).map(({ covers, amountNanos }) => [covers, amountNanos]),
      ),
      expects: {
        TOKENS: account.sealedKey !== null || spans.some(isOwn) || had.some((part) => part !== 'SEATS'),
        SEATS: had.some((part) => part !== 'TOKENS'),
      },
    };
  });
}

/** A spend report can't be split by day, so it gives way only where the best source has all of its days. */
function oneForEachDay(spans: Span[]): Span[] {
  const of = (source: InvoiceSource): Span[] => spans.filter((span) => span.source === source);
  const best = new Set(of('ANALYTICS_COST').map(({ from }) => from));
  const wholes = of('SPEND_CSV').filter((span) => !periodStartsIn(span, 'DAY').every((day) => best.has(day)));
  const taken = new Set(wholes.flatMap((span) => periodStartsIn(span, 'DAY')));
  return [...wholes, ...DAILY_SOURCES.flatMap(of).filter(({ from }) => !taken.has(from) && taken.add(from))];
}

export const hasTokenTotal = ({ totals }: AccountBill): boolean =>
  (totals.TOKENS ?? totals.BOTH) !== undefined;

export const coversDay = (bill: AccountBill, day: Day): boolean =>
  hasTokenTotal(bill) || bill.reportedDays.has(day);
