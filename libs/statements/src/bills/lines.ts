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

const IN_WORKSPACES = sql`(cardinality(a.workspaces) = 0 OR lower(l.workspace) IN (SELECT lower(unnest(a.workspaces))))`;
const IN_PRODUCTS = sql`(cardinality(a.products) = 0 OR l.product = ANY(a.products))`;

/** A list that is empty takes all, and a report that isn't split by workspace or product can't be narrowed by it. */
export const COUNTS = sql`((l.workspace = '' OR ${IN_WORKSPACES}) AND (l.product = '' OR ${IN_PRODUCTS}))`;

export const CLAUDE_CODE_PRODUCT = 'claude_code';

/**
 * Of a group of lines: whether they name workspaces or products, and the account lists none of those. That is more
 * likely a wrong name than a bill of 0. Claude Code's own name can't be wrong.
 */
export const MATCHES_NOTHING = sql`(
  bool_or(${IN_WORKSPACES}) FILTER (WHERE l.workspace <> '') IS FALSE
  OR bool_or(${IN_PRODUCTS} OR ${CLAUDE_CODE_PRODUCT} = ANY(a.products)) FILTER (WHERE l.product <> '') IS FALSE)`;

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
