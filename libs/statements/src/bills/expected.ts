import { groupedBy, jsonRows, type Rows, sql, type Tenant } from '@tokentab/platform';
import type { Month } from '../months';
import type { VendorAccount } from './accounts';

/** What an account should have a bill for in a month. */
export type Expected = Record<'TOKENS' | 'SEATS', boolean>;

interface PastBill {
  accountId: number;
  month: Month;
  covers: Rows.BillPart;
  /** A typed total of 0, which is how an admin says that an account has ended, or had not begun. */
  isNil: boolean;
}

/** An account has no dates, so its other months' bills tell. In doubt a bill is expected, since its lack then shows. */
export async function expectedIn(
  { orgId, tx }: Tenant,
  month: Month,
): Promise<(account: VendorAccount) => Expected> {
  // The reports' months are found by skipping along the key, since a large company has millions of lines.
  const bills = await jsonRows<PastBill>(
    tx,
    sql`
      WITH RECURSIVE seen AS (
        (SELECT utc_day, account_id FROM invoice_lines
          WHERE org_id = ${orgId} AND source <> 'USAGE_REPORT' ORDER BY 1, 2 LIMIT 1)
        UNION ALL SELECT later.* FROM seen, LATERAL (
          SELECT utc_day, account_id FROM invoice_lines l
          WHERE org_id = ${orgId} AND (l.utc_day, l.account_id) > (seen.utc_day, seen.account_id)
            AND source <> 'USAGE_REPORT'
          ORDER BY 1, 2 LIMIT 1) later)
      SELECT DISTINCT account_id AS "accountId", to_char(utc_day, 'YYYY-MM') AS month, 'TOKENS' AS covers, false AS "isNil"
      FROM seen
      UNION ALL SELECT account_id, month, covers::text, amount_nanos = 0 FROM invoice_totals WHERE org_id = ${orgId}
      ORDER BY 2, 4`,
  );
  const byAccount = groupedBy(bills, ({ accountId }) => accountId);
  const closed = await tx.closedMonth.findFirst({ where: { orgId, month }, select: { caveats: true } });
  const missedAtClosing = (closed?.caveats as { accountId?: number }[] | undefined)?.map(
    ({ accountId }) => accountId,
  );

  return ({ id, sealedKey, isDefault }) => {
    const own = byAccount.get(id) ?? [];
    const latest = (but: Rows.BillPart): PastBill | undefined =>
      own.findLast((bill) => bill.covers !== but && bill.month <= month);
    const SEATS = latest('TOKENS')?.isNil === false;
    const last = latest('SEATS');
    if (last) return { SEATS, TOKENS: !last.isNil || sealedKey !== null };
    // An account that was added since a month was closed says nothing about it.
    if (missedAtClosing) return { SEATS, TOKENS: missedAtClosing.includes(id) };
    const first = own.find(({ covers }) => covers !== 'SEATS');
    if (first) return { SEATS, TOKENS: !first.isNil };
    return { SEATS, TOKENS: sealedKey !== null || (own.length === 0 && !isDefault) };
  };
}
