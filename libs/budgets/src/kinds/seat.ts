import type { Reader } from '@tokentab/orgs';
import { addDays, type DayRange, groupedBy, rankedBy, type Rows } from '@tokentab/platform';
import { doubtedSpend, type Spend, spendBy, spendByBillingRule } from '@tokentab/reports';
import { billingEvidenceOf, type Profile } from '@tokentab/telemetry';
import { type Check, periodsToCheck } from '../alerts/check-scope';
import { type Explained, spendOf, topContributors } from '../alerts/contributors';
import { raise } from '../alerts/raise';
import { type Trigger, periodKey, periodsOf, unraised } from '../alerts/raised';
import { costsOf } from '../payload/parts';
import type { PayloadOf } from '../payload/payload';

type SeatCheck = Check<'minimumSpend' | 'period'>;
type CostOfCause = PayloadOf<'SEAT_BILLED_BY_TOKEN'>['lines'][number]['causes'][number];
type Stray = Trigger & Explained & { days: DayRange; spend: Spend; causes: CostOfCause[] };

/** Use of a seat this long before a period still makes a seat holder. */
const SEAT_MEMORY_DAYS = 14;

/** The other rules bill by the token because an admin or the seat itself says so, which is no surprise. */
const CAUSES: Partial<Record<Rows.BillingRule, CostOfCause['cause']>> = {
  FAST_MODE: 'FAST_MODE',
  PROVIDER: 'PROVIDER',
  API_KEY: 'NO_SEAT',
  KEY_DEFAULT: 'NO_SEAT',
  VENDOR_DEFAULT: 'NO_SEAT',
  ORG_DEFAULT: 'NO_SEAT',
};

export async function checkSeats(check: SeatCheck): Promise<undefined> {
  let strays: Stray[] = [];
  for (const { days, movedIds } of periodsToCheck(check, check.rule.period))
    strays = strays.concat(await straysIn(check, days, movedIds));

  await raise(check, strays, (some, census) => ({
    kind: 'SEAT_BILLED_BY_TOKEN',
    periods: periodsOf(some),
    lines: rankedBy(some, ({ spend }) => spend.cost).map(({ subject, days, spend, causes }) => ({
      subject,
      days,
      cost: spend.cost,
      causes,
    })),
    totals: { counted: costsOf(spendOf(some), census) },
    contributors: topContributors(some),
  }));
}

async function straysIn(check: SeatCheck, days: DayRange, movedIds?: number[]): Promise<Stray[]> {
  const { reader, rule } = check;
  const enough = ({ cost }: Spend): boolean => cost > 0n && cost >= rule.minimumSpend;
  const billed = await spendBy(reader, { ...days, memberIds: movedIds, billingModes: ['TOKEN'] }, ['MEMBER']);
  const doubted = await doubtedSpend(reader, { ...days, memberIds: movedIds });
  const suspects = [...billed.map(({ keys, spend }) => ({ memberId: keys[0] as number, spend })), ...doubted];
  const open = await unraised(
    check,
    [...groupedBy(suspects, ({ memberId }) => memberId)]
      .filter(([, own]) => enough(spendOf(own)))
      .map(([id]) => ({
        subject: { kind: 'member' as const, id },
        period: periodKey(days),
        threshold: 0,
        limit: 0n,
        filter: days,
      })),
  );
  const seats = await seatsOf(
    reader,
    open.map(({ subject }) => subject.id),
    days,
  );
  if (seats.size === 0) return [];

  const rows = await spendByBillingRule(reader, {
    ...days,
    memberIds: [...seats.keys()],
    billingModes: ['TOKEN'],
  });
  const byMember = groupedBy(
    [
      ...rows.flatMap((row) => {
        const cause = CAUSES[row.rule];
        return cause && seats.get(row.memberId)?.includes(row.codingAgent) ? { ...row, cause } : [];
      }),
      ...doubted.map((row) => ({ ...row, cause: 'DOUBTED' as const })),
    ],
    ({ memberId }) => memberId,
  );
  return open.flatMap((trigger) => {
    const own = byMember.get(trigger.subject.id) ?? [];
    const causes = [...groupedBy(own, ({ cause }) => cause)].map(([cause, ofCause]) => ({
      cause,
      cost: spendOf(ofCause).cost,
    }));
    const stray: Stray = {
      ...trigger,
      spend: spendOf(own),
      shares: own.map(({ modelId, spend }) => ({ subject: { kind: 'model', id: modelId }, spend })),
      days,
      causes: rankedBy(causes, ({ cost }) => cost),
    };
    return enough(stray.spend) ? stray : [];
  });
}

/** The coding agents that each member has a seat for. A seat for one says nothing about a key for another. */
async function seatsOf(reader: Reader, memberIds: number[], days: DayRange): Promise<Map<number, string[]>> {
  if (memberIds.length === 0) return new Map();
  const lately = { from: addDays(days.from, -SEAT_MEMORY_DAYS), to: days.to, memberIds };
  const uses = (await spendBy(reader, lately, ['MEMBER', 'CODING_AGENT', 'PLAN'])).filter(
    ({ keys, spend }) =>
      spend.cells.some(({ billingMode }) => billingMode === 'SUBSCRIPTION') ||
      // Someone who only ever uses fast mode spends no quota, but names the plan.
      billingEvidenceOf({ plan: keys[2] ?? undefined } as Profile)?.mode === 'SUBSCRIPTION',
  );
  return new Map(
    [...groupedBy(uses, ({ keys }) => keys[0] as number)].map(([id, own]) => [
      id,
      own.map(({ keys }) => keys[1] as string),
    ]),
  );
}
