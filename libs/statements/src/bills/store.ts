import { lockLedger } from '@tokentab/ledger';
import { orgOf, provideLabels } from '@tokentab/orgs';
import {
  arrayOf,
  countOf,
  dateFromDay,
  type Day,
  dayFromDate,
  type DayRange,
  jsonRows,
  periodStartsIn,
  selectFrom,
  slicesOf,
  sql,
  type Sql,
  sumOf,
  type Tenant,
  type Warning,
} from '@tokentab/platform';
import { ANTHROPIC, displayUsd, readModelName } from '@tokentab/pricing';
import { daysOf, type Month } from '../months';
import { accountById, listAccounts, type VendorAccount } from './accounts';
import { finishedPart } from './finished-days';
import { amountBilled, COUNTS, type InvoiceSource, LINES } from './lines';
import { membersNamed } from './named';
import { noteBillChange } from './note-change';
import { refuse, type Report, type ReportLine, type ReportSource, SOURCE_NAMES } from './read/report';
import { ifLongAgo, ifNothingCounts } from './warnings';

export interface LoadedReport extends DayRange {
  source: ReportSource;
  account: { id: number; name: string };
  days: number;
  billed: bigint;
  /** In workspaces and products that the account doesn't count. */
  leftOut: bigint;
  subscriptionValue: bigint;
  warnings: Warning[];
}

/** What one account's report of one kind says about some days. */
interface Said extends DayRange {
  accountId: number;
  billed: bigint;
  /** How many it names. */
  people: number;
  mark: string;
}

const LINES_AT_ONCE = 20_000;

/** The report replaces what an earlier one of its kind and account said about its days, since Anthropic revises figures. */
export async function storeReport(
  tenant: Tenant,
  account: VendorAccount,
  given: Report,
  now: Date,
): Promise<LoadedReport> {
  const report = finishedPart(given, now);
  const { source, lines } = report;
  if (account.vendor !== ANTHROPIC)
    refuse(
      `This is Anthropic's ${SOURCE_NAMES[source]}, and "${account.name}" is an account with ${account.vendor}.`,
    );
  const isUnsplit = account.products.length > 0 && lines.every((line) => !line.product);
  if (isUnsplit && source === 'SPEND_CSV')
    refuse(
      `This spend report names no product, so it may include chat, and "${account.name}" counts only some products. Keep its Product column, or let the account count all.`,
    );
  // The ledger's writer adds members and models too.
  await lockLedger(tenant);
  const spans = new Map(lines.map(({ utcDay, lastDay = utcDay }) => [utcDay, lastDay]));
  const days = [...spans].flatMap(([from, to]) => periodStartsIn({ from, to }, 'DAY')).sort();
  const range = { from: days[0] as Day, to: days.at(-1) as Day };
  const onItsDays = sql`l.org_id = ${tenant.orgId} AND source = ${source}::"InvoiceSource"
    AND utc_day BETWEEN ${range.from}::date - 31 AND ${range.to}::date
    AND CASE WHEN utc_day = last_day THEN utc_day = ANY(${arrayOf('date', days)}) ELSE last_day >= ${range.from}::date END`;
  const isOwn = ({ accountId }: Said): boolean => accountId === account.id;

  const before = (await saidOn(tenant, onItsDays)).find(isOwn);
  await replaceLines(tenant, account, report, onItsDays);
  const all = await saidOn(tenant, onItsDays);
  const after = all.find(isOwn) as Said;
  const isChanged = before?.mark !== after.mark;
  if (isChanged) await noteBillChange(tenant, before ? [before, range] : [range]);

  const { billed } = after;
  const leftOut = amountBilled(lines) - billed;
  // Whoever loads a file picks its days, and a dry run leaves no trace, so a stored amount could be one person's.
  const { privacyMode, minGroupSize } = await orgOf(tenant);
  const isNamed = privacyMode !== 'AGGREGATE_ONLY';
  const twin = all
    .filter(({ people }) => isNamed || people === 0 || people >= minGroupSize)
    .find((other) => !isOwn(other) && other.billed === billed && billed !== 0n);
  const twinName = twin && (await listAccounts(tenant)).find(({ id }) => id === twin.accountId)?.name;
  const unready = report.unreadyDays ?? [];
  const asides = [
    leftOut !== 0n &&
      `${displayUsd(leftOut)} is left out, since "${account.name}" doesn't count its workspace or product.`,
    account.workspaces.length > 0 &&
      !lines.some(({ workspace }) => workspace) &&
      'The report is not split by workspace, so all of it counts.',
    isUnsplit &&
      source === 'ANALYTICS_COST' &&
      billed !== 0n &&
      'The report is not split by product, so all of it counts, chat too.',
    twinName &&
      `"${twinName}" has the same amount for these days. If it is the same bill, remove one, or it is booked twice.`,
    source === 'COST_REPORT' &&
      range.to >= dayFromDate(now) &&
      `${range.to} is not over in UTC. Load the report again once it is, or the rest of that day's use is not booked.`,
    unready.length > 0 &&
      `Anthropic's figures were not ready for ${countOf(unready.length, 'day')} from ${unready[0]} on, which were not loaded.`,
  ];
  return {
    source,
    account: { id: account.id, name: account.name },
    ...range,
    days: days.length,
    billed,
    leftOut,
    subscriptionValue: sumOf(lines, ({ amountNanos }) => amountNanos) - amountBilled(lines),
    warnings: [
      ...(before && isChanged ? [replacementOf(before, source, account, isNamed)] : []),
      ...(leftOut !== 0n ? await ifNothingCounts(tenant, account, `${range.from.slice(0, 7)}-01`) : []),
      ...ifLongAgo(range.from, now),
      ...asides.flatMap((message): Warning[] => (message ? [{ code: 'SIDE_EFFECT', message }] : [])),
    ],
  };
}

function replacementOf(
  { from, to, billed }: Said,
  source: ReportSource,
  { name }: VendorAccount,
  showsAmount: boolean,
): Warning {
  return {
    code: 'REPLACED',
    message: `This replaced ${showsAmount ? displayUsd(billed) : 'the figures'} from the ${SOURCE_NAMES[source]} of "${name}", for ${from} to ${to}. If it is another account's bill, load each under its own account.`,
  };
}

async function saidOn({ tx }: Tenant, which: Sql): Promise<Said[]> {
  const rows = await jsonRows<Said>(
    tx,
    sql`
      SELECT account_id AS "accountId", min(utc_day) AS "from", max(last_day) AS "to",
        coalesce(sum(amount_nanos) FILTER (WHERE charge <> 'SUBSCRIPTION_VALUE' AND ${COUNTS}), 0)::text AS billed,
        count(DISTINCT nullif(member_id, 0))::int AS people,
        sum(hashtextextended(l::text, 0))::text AS mark
      FROM ${LINES} WHERE ${which} GROUP BY account_id`,
  );
  return rows.map((row) => ({ ...row, billed: BigInt(row.billed) }));
}

async function replaceLines(
  tenant: Tenant,
  account: VendorAccount,
  { source, lines }: Report,
  older: Sql,
): Promise<void> {
  const { orgId, tx } = tenant;
  const counts = ({ product }: ReportLine): boolean =>
    !product || account.products.length === 0 || account.products.includes(product);
  const memberIdOf = await membersNamed(tenant, account.id, lines, counts);
  const models = new Map(
    [...new Set(lines.map(({ model }) => model))].map((model) => [model, model && readModelName(model).id]),
  );
  const modelIdOf = await provideLabels(tenant, 'MODEL', [...models.values()]);

  await tx.$executeRaw`DELETE FROM invoice_lines l WHERE account_id = ${account.id} AND ${older}`;
  for (const some of slicesOf(lines, LINES_AT_ONCE)) {
    await tx.$executeRaw`
      INSERT INTO invoice_lines AS l
        (org_id, account_id, source, utc_day, last_day, model_id, member_id, workspace, product, charge, amount_nanos)
      SELECT ${orgId}::int, ${account.id}::int, ${source}::"InvoiceSource", utc_day, last_day, model_id, member_id,
        workspace, product, charge, sum(amount_nanos)
      FROM (${selectFrom(some, {
        utc_day: ['date', ({ utcDay }) => utcDay],
        last_day: ['date', ({ utcDay, lastDay }) => lastDay ?? utcDay],
        model_id: ['int', ({ model }) => modelIdOf(models.get(model))],
        member_id: ['int', memberIdOf],
        workspace: ['text', ({ workspace }) => workspace ?? ''],
        product: ['text', ({ product }) => product ?? ''],
        charge: ['"InvoiceCharge"', ({ charge }) => charge],
        amount_nanos: ['bigint', ({ amountNanos }) => amountNanos],
      })}) fresh
      GROUP BY utc_day, last_day, model_id, member_id, workspace, product, charge
      ON CONFLICT ON CONSTRAINT invoice_lines_pkey DO UPDATE SET amount_nanos = l.amount_nanos + excluded.amount_nanos`;
  }
}

/** Whether there was anything to remove. */
export async function removeInvoice(
  tenant: Tenant,
  month: Month,
  source: InvoiceSource,
  accountId?: number,
): Promise<boolean> {
  const { orgId, tx } = tenant;
  const { from, to } = daysOf(month);
  const account = accountId === undefined ? { isDefault: true } : { id: accountId };
  await lockLedger(tenant);
  if (accountId !== undefined) await accountById(tenant, accountId);
  const { count } = await (source === 'TOTAL'
    ? tx.invoiceTotal.deleteMany({ where: { orgId, account, month } })
    : tx.invoiceLine.deleteMany({
        where: { orgId, account, source, utcDay: { gte: dateFromDay(from), lte: dateFromDay(to) } },
      }));
  if (count > 0) await noteBillChange(tenant, [{ from, to }]);
  return count > 0;
}
