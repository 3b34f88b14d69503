import { lockLedger } from '@tokentab/ledger';
import { asPeople, isEmail, NONE, provideLabels, provideMembers } from '@tokentab/orgs';
import {
  arrayOf,
  dateFromDay,
  type Day,
  type DayRange,
  jsonRows,
  Refusal,
  type Rows,
  selectFrom,
  sql,
  sumOf,
  type Tenant,
} from '@tokentab/platform';
import { readModelName } from '@tokentab/pricing';
import { daysOf, type Month } from '../months';
import type { Report, ReportSource } from './read-report';

export type InvoiceSource = Rows.InvoiceSource;

export interface BilledLine {
  utcDay: Day;
  modelId: number;
  memberId: number;
  charge: Rows.InvoiceCharge;
  amountNanos: bigint;
}

export interface LoadedReport extends DayRange {
  source: ReportSource;
  days: number;
  billed: bigint;
  subscriptionValue: bigint;
}

export const amountBilled = (lines: Pick<BilledLine, 'charge' | 'amountNanos'>[]): bigint =>
  sumOf(lines, ({ charge, amountNanos }) => (charge === 'SUBSCRIPTION_VALUE' ? 0n : amountNanos));

/** The report replaces what an earlier one of its kind said about its days, since Anthropic revises figures. */
export async function storeReport(tenant: Tenant, { source, lines }: Report): Promise<LoadedReport> {
  const { orgId, tx } = tenant;
  const emails = [...new Set(lines.flatMap(({ email }) => email ?? []))];
  const odd = emails.find((email) => !isEmail(email) || !email.isWellFormed());
  if (odd !== undefined) {
    throw new Refusal(
      'BAD_USER_INPUT',
      `${JSON.stringify(odd.slice(0, 60))} is not an email address. Nothing was loaded.`,
    );
  }
  // The ledger's writer adds members and models too.
  await lockLedger(tenant);
  const ids = await provideMembers(
    tenant,
    emails.map((handle) => ({ kind: 'EMAIL', handle })),
  );
  const memberIds = new Map<string | undefined, number | undefined>(
    emails.map((email, index) => [email, ids[index]]),
  );
  const models = new Map(
    [...new Set(lines.map(({ model }) => model))].map((model) => [model, model && readModelName(model).id]),
  );
  const modelIdOf = await provideLabels(tenant, 'MODEL', [...models.values()]);

  const days = [...new Set(lines.map(({ utcDay }) => utcDay))].sort();
  await tx.$executeRaw`
    DELETE FROM invoice_lines
    WHERE org_id = ${orgId} AND source = ${source}::"InvoiceSource" AND utc_day = ANY(${arrayOf('date', days)})`;
  await tx.$executeRaw`
    INSERT INTO invoice_lines (org_id, source, utc_day, model_id, member_id, charge, amount_nanos)
    SELECT ${orgId}::int, ${source}::"InvoiceSource", utc_day, model_id, member_id, charge, sum(amount_nanos)
    FROM (${selectFrom(lines, {
      utc_day: ['date', ({ utcDay }) => utcDay],
      model_id: ['int', ({ model }) => modelIdOf(models.get(model))],
      member_id: ['int', ({ email }) => memberIds.get(email) ?? NONE],
      charge: ['"InvoiceCharge"', ({ charge }) => charge],
      amount_nanos: ['bigint', ({ amountNanos }) => amountNanos],
    })}) fresh
    GROUP BY utc_day, model_id, member_id, charge`;

  const billed = amountBilled(lines);
  return {
    source,
    from: days[0] as Day,
    to: days.at(-1) as Day,
    days: days.length,
    billed,
    subscriptionValue: sumOf(lines, ({ amountNanos }) => amountNanos) - billed,
  };
}

/** With each member as it counts today. */
export async function billedLines(
  tenant: Tenant,
  source: ReportSource,
  { from, to }: DayRange,
): Promise<BilledLine[]> {
  const lines = await jsonRows<BilledLine>(
    tenant.tx,
    sql`
      SELECT utc_day AS "utcDay", model_id AS "modelId", member_id AS "memberId", charge,
        amount_nanos::text AS "amountNanos"
      FROM invoice_lines
      WHERE org_id = ${tenant.orgId} AND source = ${source}::"InvoiceSource"
        AND utc_day BETWEEN ${from}::date AND ${to}::date`,
  );
  return (await asPeople(tenant, lines)).map((line) => ({ ...line, amountNanos: BigInt(line.amountNanos) }));
}

export async function setInvoiceTotal(
  { orgId, tx }: Tenant,
  month: Month,
  total: { amountNanos: bigint; includesSeats: boolean },
): Promise<void> {
  if (total.amountNanos < 0n) throw new Refusal('BAD_USER_INPUT', "An invoice's total can't be negative.");
  await tx.invoiceTotal.upsert({
    where: { orgId_month: { orgId, month } },
    create: { orgId, month, ...total },
    update: total,
  });
}

/** Whether there was anything to remove. */
export async function removeInvoice(
  { orgId, tx }: Tenant,
  month: Month,
  source: InvoiceSource,
): Promise<boolean> {
  const { from, to } = daysOf(month);
  const { count } = await (source === 'TOTAL'
    ? tx.invoiceTotal.deleteMany({ where: { orgId, month } })
    : tx.invoiceLine.deleteMany({
        where: { orgId, source, utcDay: { gte: dateFromDay(from), lte: dateFromDay(to) } },
      }));
  return count > 0;
}
