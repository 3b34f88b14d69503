import { listContractTerms, RULES } from '@tokentab/ledger';
import { asPeople, orgOf, type Reader } from '@tokentab/orgs';
import { fingerprint, selectFrom, type Tenant } from '@tokentab/platform';
import { PLANS } from '@tokentab/pricing';
import { LRUCache } from 'lru-cache';
import { daysOf, type Month } from '../months';
import type { Accruals } from './accruals';
import { withCauses } from './adjustment-causes';
import { adjustedIn, type ClosedMonth, closedMonths, frozenLines } from './frozen';
import { combine, FIGURES, type Line } from './lines';
import { workOut } from './month';

/** A release can change what a month costs without touching its rows. */
const RELEASE = fingerprint([RULES.version, ...Object.values(PLANS).map((plan) => plan.listFeeNanos)].join());

const stampOf = ({ revision }: ClosedMonth): string => `${revision} ${RELEASE}`;

/** A change stays an adjustment until the next month is closed, and is worked out once meanwhile. */
const worked = new LRUCache<string, Line[]>({
  maxSize: 100_000,
  sizeCalculation: ({ length }) => length + 1,
});

/** What has changed in the closed months that this is the next open one for. */
export async function adjustmentsIn(reader: Reader, month: Month, accruals: Accruals): Promise<Line[]> {
  const byMonth: Line[][] = [];
  const months = adjustedIn(month, await closedMonths(reader));
  const isUtc = (await orgOf(reader)).timeZone === 'UTC';
  for (const [index, closed] of months.entries()) {
    // Outside UTC, a month's bills can hold the last hours of the month before it, or the first of the next.
    const bearing = isUtc ? [closed] : months.slice(Math.max(0, index - 1), index + 2);
    const unsettled = bearing.filter((each) => each.settledStamp !== stampOf(each));
    if (unsettled.length === 0) continue;
    const stamps = bearing.flatMap((each) => [each.settledStamp, stampOf(each)]);
    const key = [reader.orgId, closed.closedAt.getTime(), closed.month, ...stamps].join();
    const causes = unsettled.includes(closed) ? closed.causes : unsettled.flatMap((each) => each.causes);
    const lines = worked.get(key) ?? (await changesTo(reader, { ...closed, causes }, accruals));
    worked.set(key, lines);
    byMonth.push(lines);
  }
  return byMonth.flat();
}

async function changesTo(
  reader: Reader,
  { month, causes }: ClosedMonth,
  accruals: Accruals,
): Promise<Line[]> {
  // A merge since then moves no money, so what was booked follows it.
  const booked = await asPeople(reader, await frozenLines(reader, 'for_month', month));
  const due = combine((await workOut(accruals, month, booked)).lines, booked, -1n);
  const changed = due.filter(({ cents }) => FIGURES.some((figure) => cents[figure] !== 0n));
  const days = daysOf(month);
  const terms = causes.includes('PRICE') ? await listContractTerms(reader) : [];
  const repriced = terms
    .filter(({ from, to }) => from <= days.to && to >= days.from)
    .map(({ vendor }) => vendor);
  return withCauses(changed, causes, repriced);
}

/** Call it once the month is frozen. It and those that it corrects then owe nothing, until they change again. */
export async function markSettled(tenant: Tenant, month: Month): Promise<void> {
  const closed = await closedMonths(tenant);
  const settled = [...closed.filter((each) => each.month === month), ...adjustedIn(month, closed)];
  await tenant.tx.$executeRaw`
    UPDATE closed_months c SET settled_stamp = stamp, causes = '{}'
    FROM (${selectFrom(settled, { month: ['text', (each) => each.month], stamp: ['text', stampOf] })}) settled
    WHERE org_id = ${tenant.orgId} AND c.month = settled.month`;
}
