import type { Rows, Tenant } from '@tokentab/platform';
import type { RequestRecord } from '@tokentab/telemetry';
import type { Decided, Observed } from '../decide';

export type HoldCause = Rows.HoldCause;

const DOLLAR = 1e9;
const DOUBTED_TOKENS = 10_000_000;
const DOUBTED_TOKENS_WITHOUT_COST = 100_000_000;
/** Up to this, any reported cost is believed. Past it, no more than the highest rate that a contract can have. */
const BELIEVED = { nanos: 1000 * DOLLAR, nanosPerToken: DOLLAR / 100 };
/** A sum holds 9.2 billion dollars. Past the first of these, only requests up to the second are counted. */
const FULL = { totalNanos: 4e9 * DOLLAR, requestNanos: 10 * DOLLAR };

type Counts = Pick<Observed, 'inputTokens' | 'outputTokens' | 'cacheReadTokens' | 'cacheWriteTokens'>;
type Priced = { observed: Observed; decided: Decided };

const tokensOf = (counts: Counts): number =>
  counts.inputTokens + counts.outputTokens + counts.cacheReadTokens + counts.cacheWriteTokens;

/** The client's own cost, unless it can only be in another unit, such as micro-dollars. */
export function believedCost(record: RequestRecord): number | null {
  const { reportedNanos = null } = record;
  const most = Math.max(BELIEVED.nanos, tokensOf(record) * BELIEVED.nanosPerToken);
  return reportedNanos !== null && reportedNanos <= most ? reportedNanos : null;
}

export function whyImpossible({ observed, decided }: Priced): HoldCause | undefined {
  const { reportedNanos } = observed;
  if (reportedNanos === null)
    return tokensOf(observed) > DOUBTED_TOKENS_WITHOUT_COST ? 'NO_REPORTED_COST' : undefined;
  const disagrees =
    tokensOf(observed) > DOUBTED_TOKENS && BigInt(reportedNanos) * 10n < decided.price.costNanos;
  return disagrees ? 'REPORTED_COST_TOO_LOW' : undefined;
}

/** Those of some new requests that must wait for an admin. */
export async function holdCauses<Row extends Priced>(
  tenant: Tenant,
  rows: Row[],
): Promise<Map<Row, HoldCause>> {
  const held = new Map<Row, HoldCause>();
  const dear: Row[] = [];
  let dearNanos = 0;
  for (const row of rows) {
    const cause = whyImpossible(row);
    const nanos = Math.max(Number(row.decided.price.costNanos), row.observed.reportedNanos ?? 0);
    if (cause) held.set(row, cause);
    else if (nanos > FULL.requestNanos) {
      dear.push(row);
      dearNanos += nanos;
    }
  }
  if (dear.length > 0 && dearNanos + (await storedNanos(tenant)) > FULL.totalNanos)
    for (const row of dear) held.set(row, 'TOTAL_TOO_HIGH');
  return held;
}

/** Reported costs are added up without a limit, so only a single row of theirs can be full, and that has a year at most. */
async function storedNanos({ orgId, tx }: Tenant): Promise<number> {
  const [stored] = await tx.$queryRaw<{ nanos: number | null }[]>`
    SELECT greatest(sum(cost), max(reported))::float8 AS nanos FROM (
      SELECT sum(cost_nanos) AS cost, sum(reported_nanos) AS reported FROM org_days
      WHERE org_id = ${orgId} GROUP BY extract(year FROM day)) years`;
  return stored?.nanos ?? 0;
}
