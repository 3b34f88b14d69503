import { lockLedger } from '@tokentab/ledger';
import { Refusal, type Rows, type Tenant, type Warning } from '@tokentab/platform';
import { displayUsd } from '@tokentab/pricing';
import { daysOf, type Month } from '../months';
import type { VendorAccount } from './accounts';
import { noteBillChange } from './note-change';

export type InvoiceTotal = Rows.InvoiceTotal;

const OF: Record<Rows.BillPart, string> = { TOKENS: 'tokens', SEATS: 'seats', BOTH: 'tokens and seats' };

export function listTotals({ orgId, tx }: Tenant, month: Month): Promise<InvoiceTotal[]> {
  return tx.invoiceTotal.findMany({
    where: { orgId, month },
    orderBy: [{ accountId: 'asc' }, { covers: 'asc' }],
  });
}

/** An account can have one total for its tokens and one for its seats, or one for both. */
export async function setInvoiceTotal(
  tenant: Tenant,
  account: VendorAccount,
  total: Pick<InvoiceTotal, 'month' | 'covers' | 'amountNanos'>,
): Promise<Warning[]> {
  const { orgId, tx } = tenant;
  const { month, covers, amountNanos } = total;
  if (amountNanos < 0n)
    throw new Refusal(
      'BAD_USER_INPUT',
      "An invoice's total can't be negative. Enter a credit as a charge.",
      'amount',
    );
  await lockLedger(tenant);
  const own = { orgId, accountId: account.id, month };
  const where = covers === 'BOTH' ? own : { ...own, covers: { in: [covers, 'BOTH' as const] } };
  const replaced = await tx.invoiceTotal.findMany({ where });
  if (replaced.some((old) => old.covers === covers && old.amountNanos === amountNanos)) return [];
  await tx.invoiceTotal.deleteMany({ where });
  await tx.invoiceTotal.create({ data: { ...own, ...total } });
  await noteBillChange(tenant, [daysOf(month)]);
  return replaced.map((old) => ({
    code: 'REPLACED',
    message: `This replaced ${displayUsd(old.amountNanos)}, the total of "${account.name}" for ${OF[old.covers]} in ${month}. If it is another account's bill, type each under its own account.`,
  }));
}
