import { RULES } from '@tokentab/ledger';
import { asPeople, type Reader } from '@tokentab/orgs';
import { fingerprint, groupedBy, type Rows, selectFrom, sumOf, type Tenant } from '@tokentab/platform';
import { PLANS } from '@tokentab/pricing';
import { LRUCache } from 'lru-cache';
import type { Month } from '../months';
import type { Accruals } from './accruals';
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
  for (const closed of adjustedIn(month, await closedMonths(reader))) {
    const stamp = stampOf(closed);
    if (closed.settledStamp === stamp) continue;
    const key = [reader.orgId, closed.closedAt.getTime(), closed.month, closed.settledStamp, stamp].join();
    const lines = worked.get(key) ?? (await changesTo(reader, closed, accruals));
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
  return [...groupedBy(changed, ({ vendor }) => vendor).values()].flatMap((own) => {
    // Shares of a bill also move when someone's use does, but then they add up to nothing.
    const isReshared =
      own.some(movesUse) &&
      sumOf(own, ({ cents }) => cents.tokenBilled + cents.tokenBillDifference + cents.seatBillDifference) ===
        0n;
    const noted = causes.filter((cause) => cause !== 'BILL' || !isReshared);
    return own.map((line) => ({ ...line, causes: causesOf(line, noted) }));
  });
}

const movesUse = ({ cents }: Line): boolean =>
  Boolean(cents.tokenBilled || cents.subscriptionValue || cents.unknownBilling);

/** Of all that has happened to a month, what can have moved this line's figures. */
function causesOf(line: Line, noted: Rows.AdjustmentCause[]): Rows.AdjustmentCause[] {
  const { cents } = line;
  const onUse = noted.filter((cause) => cause !== 'BILL' && cause !== 'CHARGE');
  const firstOf = (...likely: Rows.AdjustmentCause[]): Rows.AdjustmentCause[] =>
    likely.filter((cause) => noted.includes(cause)).slice(0, 1);
  const own = [
    ...(movesUse(line) ? onUse : []),
    ...(cents.seatFee ? firstOf('ROSTER', 'RELEASE') : []),
    ...(cents.otherCharges ? firstOf('CHARGE', 'ROSTER') : []),
    ...(cents.tokenBillDifference || cents.seatBillDifference ? firstOf('BILL') : []),
  ];
  const causes = own.length > 0 ? own : onUse;
  return causes.length > 0 ? [...new Set(causes)].sort() : ['CORRECTION'];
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
