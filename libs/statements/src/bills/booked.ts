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
import { daysOf, type Month } from '../months';
import { listAccounts, type VendorAccount } from './accounts';
import { type Expected, expectedIn } from './expected';
import { COUNTS, type InvoiceSource, LINES, MATCHES_NOTHING } from './lines';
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
  /** The part of that which is by the day, apart for the days on which another account's bill is awaited. */
  byDay: Record<'settled' | 'awaited', Map<number, bigint>>;
  /** Whether a report is passed over, since it has none of the account's workspaces or products. */
  matchesNothing: boolean;
  expects: Expected;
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
  // A report's spans never overlap, so their first and last days sort alike.
  const spans = await jsonRows<Span & { matchesNothing: boolean }>(
    tx,
    sql`
      SELECT account_id AS "accountId", source, unnest(firsts) AS "from", unnest(lasts) AS "to", "matchesNothing"
      FROM (
        SELECT account_id, source, array_agg(DISTINCT utc_day) AS firsts, array_agg(DISTINCT last_day) AS lasts,
          ${MATCHES_NOTHING} AS "matchesNothing"
        FROM ${LINES}
        WHERE l.org_id = ${orgId} AND utc_day BETWEEN ${from}::date AND ${to}::date AND source <> 'USAGE_REPORT'
        GROUP BY 1, 2) reports`,
  );
  const usable = spans.filter(({ matchesNothing }) => !matchesNothing);
  const chosen = [...groupedBy(usable, ({ accountId }) => accountId).values()].flatMap(oneForEachDay);
  const [totals, expected] = [await listTotals(tenant, month), await expectedIn(tenant, month)];
  const bills = (await listAccounts(tenant)).map((account): AccountBill => {
    const isOwn = ({ accountId }: { accountId: number }): boolean => accountId === account.id;
    const reportedDays = new Set(chosen.filter(isOwn).flatMap((span) => periodStartsIn(span, 'DAY')));
    return {
      account,
      reportedDays,
      isReportedWhole: reportedDays.size === daysIn({ from, to }),
      sources: new Set(chosen.filter(isOwn).map(({ source }) => source)),
      reported: new Map(),
      byDay: { settled: new Map(), awaited: new Map() },
      matchesNothing: spans.some((span) => isOwn(span) && span.matchesNothing),
      totals: Object.fromEntries(
        totals.filter(isOwn).map(({ covers, amountNanos }) => [covers, amountNanos]),
      ),
      expects: expected(account),
    };
  });
  await addReported(tenant, bills, chosen);
  return bills;
}

async function addReported(tenant: Tenant, bills: AccountBill[], chosen: Span[]): Promise<void> {
  type Part = keyof AccountBill['byDay'] | 'lump';
  const byId = new Map(bills.map((bill) => [bill.account.id, bill]));
  const partOf = (span: Span): Part => {
    const vendor = byId.get(span.accountId)?.account.vendor;
    const lacking = periodStartsIn(span, 'DAY').map((day) =>
      bills.some((bill) => bill.account.vendor === vendor && lacksDay(bill, day)),
    );
    return lacking.every(Boolean) ? 'awaited' : lacking.some(Boolean) ? 'lump' : 'settled';
  };
  const sums = await jsonRows<{ accountId: number; memberId: number; part: Part; nanos: string }>(
    tenant.tx,
    sql`
      SELECT account_id AS "accountId", member_id AS "memberId", part, sum(amount_nanos)::text AS nanos
      FROM ${LINES} JOIN (${selectFrom(chosen, {
        account_id: ['int', ({ accountId }) => accountId],
        source: ['"InvoiceSource"', ({ source }) => source],
        utc_day: ['date', (span) => span.from],
        part: ['text', partOf],
      })}) chosen USING (account_id, source, utc_day)
      WHERE l.org_id = ${tenant.orgId} AND ${COUNTS} GROUP BY 1, 2, 3 ORDER BY 1, 2`,
  );
  for (const { accountId, memberId, part, nanos } of await asPeople(tenant, sums)) {
    const { reported, byDay } = byId.get(accountId) as AccountBill;
    for (const sum of part === 'lump' ? [reported] : [reported, byDay[part]])
      sum.set(memberId, (sum.get(memberId) ?? 0n) + BigInt(nanos));
  }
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

export const lacksDay = (bill: AccountBill, day: Day): boolean =>
  bill.expects.TOKENS && !coversDay(bill, day);
