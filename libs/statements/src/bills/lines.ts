import { asPeople } from '@tokentab/orgs';
import {
  type Day,
  type DayRange,
  jsonRows,
  mapInSlices,
  type Rows,
  sql,
  sumOf,
  type Tenant,
} from '@tokentab/platform';

export type InvoiceSource = Rows.InvoiceSource;

export interface BilledLine {
  accountId: number;
  source: InvoiceSource;
  utcDay: Day;
  lastDay: Day;
  modelId: number;
  memberId: number;
  /** Empty where the report names none, as for the product. */
  workspace: string;
  product: string;
  /** Whether its account counts that workspace and product. */
  counts: boolean;
  charge: Rows.InvoiceCharge;
  amountNanos: bigint;
}

/** Each line as `l`, with its account as `a`. */
export const LINES = sql`invoice_lines l JOIN vendor_accounts a ON a.org_id = l.org_id AND a.id = l.account_id`;

/** A list that is empty takes all, and a report that isn't split by workspace or product can't be narrowed by it. */
export const COUNTS = sql`(
  (l.workspace = '' OR cardinality(a.workspaces) = 0 OR lower(l.workspace) IN (SELECT lower(unnest(a.workspaces))))
  AND (l.product = '' OR cardinality(a.products) = 0 OR l.product = ANY(a.products)))`;

export const amountBilled = (lines: Pick<BilledLine, 'charge' | 'amountNanos'>[]): bigint =>
  sumOf(lines, ({ charge, amountNanos }) => (charge === 'SUBSCRIPTION_VALUE' ? 0n : amountNanos));

/** With each member as it counts today. */
export async function billedLines(
  tenant: Tenant,
  { from, to }: DayRange,
  source?: InvoiceSource,
): Promise<BilledLine[]> {
  const lines = await jsonRows<BilledLine>(
    tenant.tx,
    sql`
      SELECT account_id AS "accountId", source, utc_day AS "utcDay", last_day AS "lastDay", model_id AS "modelId",
        member_id AS "memberId", workspace, product, ${COUNTS} AS counts, charge, amount_nanos::text AS "amountNanos"
      FROM ${LINES} WHERE l.org_id = ${tenant.orgId} AND utc_day BETWEEN ${from}::date AND ${to}::date
        AND ${source ? sql`source = ${source}::"InvoiceSource"` : sql`true`}`,
  );
  return mapInSlices(await asPeople(tenant, lines), (line) =>
    Object.assign(line, { amountNanos: BigInt(line.amountNanos) }),
  );
}

/** The workspaces and products that an account's reports have named. */
export async function partsSeen(
  { orgId, tx }: Tenant,
  accountId: number,
): Promise<{ workspaces: string[]; products: string[] }> {
  const parts = await jsonRows<{ workspace: string; product: string }>(
    tx,
    sql`SELECT DISTINCT workspace, product FROM invoice_lines WHERE org_id = ${orgId} AND account_id = ${accountId}`,
  );
  const namesOf = (part: 'workspace' | 'product'): string[] =>
    [...new Set(parts.map((each) => each[part]))].filter(Boolean).sort();
  return { workspaces: namesOf('workspace'), products: namesOf('product') };
}
