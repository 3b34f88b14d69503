import { labelNames, loadRoster, NONE, type Reader, readerOfEveryone } from '@tokentab/orgs';
import { type DayRange, periodStartsIn, rankedBy, sumOf } from '@tokentab/platform';
import { PLANS } from '@tokentab/pricing';
import { coverage, isMissingCost, orNull, spendBy } from '@tokentab/reports';
import { daysOf } from '../months';
import { type Cause, causeFrom, type CauseFigures } from './cause';
import type { Comparison } from './compare';
import { totalGap } from './gaps';
import { amountBilled } from './store';

/** Largest first. They can overlap, and need not add up to the gap. */
export async function likelyCauses(reader: Reader, comparison: Comparison, now: Date): Promise<Cause[]> {
  const { source, measured, month } = comparison;
  const billed = comparison.billed.filter(
    (line) => line.charge !== 'SUBSCRIPTION_VALUE' && line.amountNanos !== 0n,
  );
  const names = await labelNames(reader, 'MODEL');
  const fromBill = (
    kind: Cause['kind'],
    concerns: (line: (typeof billed)[number]) => boolean,
  ): CauseFigures[] => {
    const lines = billed.filter(concerns);
    const memberIds = lines.map(({ memberId }) => memberId).filter((id) => id !== NONE);
    const models = lines.flatMap(({ modelId }) => names.get(modelId) ?? []);
    return lines.length > 0 ? [{ kind, amount: amountBilled(lines), memberIds, models }] : [];
  };
  const fromSpend = (
    kind: Cause['kind'],
    concerns: (spend: (typeof measured)[number]) => boolean,
  ): CauseFigures[] => {
    const spend = measured.filter(concerns);
    const about = {
      memberIds: spend.map(({ memberId }) => memberId),
      models: spend.flatMap(({ modelId }) => names.get(modelId) ?? []),
    };
    return spend.length > 0 ? [{ kind, amount: sumOf(spend, ({ costNanos }) => costNanos), ...about }] : [];
  };
  const seenModels = new Set(measured.map(({ modelId }) => modelId));
  const heard = new Set(measured.map(({ memberId }) => memberId));
  const paying = new Set(
    measured.filter((spend) => spend.billingMode !== 'SUBSCRIPTION').map(({ memberId }) => memberId),
  );

  const causes = [
    ...(source === 'USAGE_REPORT'
      ? [
          ...fromBill('NO_TELEMETRY', ({ memberId }) => memberId !== NONE && !heard.has(memberId)),
          ...fromBill(
            'MEASURED_AS_SUBSCRIPTION',
            ({ memberId }) => heard.has(memberId) && !paying.has(memberId),
          ),
          ...fromBill('API_KEYS', ({ memberId }) => memberId === NONE),
        ]
      : await silentTokenUsers(readerOfEveryone(reader), daysOf(month))),
    ...(await missingEvents(readerOfEveryone(reader), comparison, now)),
    ...fromSpend('UNPRICED_MODELS', ({ priced, billingMode }) => !priced && billingMode !== 'SUBSCRIPTION'),
    ...fromSpend(
      'UNKNOWN_BILLING',
      ({ billingMode, costNanos }) => billingMode === 'UNKNOWN' && costNanos > 0n,
    ).map((figures) => ({
      ...figures,
      amount: orNull(() => totalGap(reader, { ...comparison, seatFees: null }).unknownBilling),
    })),
    ...fromBill('MODELS_NOT_SEEN', ({ modelId }) => modelId !== NONE && !seenModels.has(modelId)),
    ...fromBill('OTHER_CHARGES', ({ charge }) => charge === 'OTHER'),
  ];
  return rankedBy(
    causes.map((figures) => causeFrom(reader, figures)),
    ({ amount }) => amount ?? 0n,
  );
}

/** Without figures by person, the roster still says who ought to have been heard from. */
async function silentTokenUsers(reader: Reader, range: DayRange): Promise<CauseFigures[]> {
  const roster = await loadRoster(reader);
  const heard = new Set((await spendBy(reader, range, ['MEMBER'])).map(({ keys }) => keys[0]));
  const days = periodStartsIn(range, 'DAY');
  const paysByToken = (memberId: number, day: string): boolean => {
    const { PLAN: plan, BILLING_OVERRIDE: override } = roster.on(memberId, day);
    return override ? override === 'TOKEN' : plan !== undefined && PLANS[plan].tokenBilled;
  };
  const memberIds = roster.memberIds.filter(
    (id) => !heard.has(id) && days.some((day) => paysByToken(id, day)),
  );
  return memberIds.length > 0 ? [{ kind: 'NO_TELEMETRY', amount: null, memberIds }] : [];
}

/** The metric is compared by whole sessions and local days, so this is only near the days that the source covers. */
async function missingEvents(
  reader: Reader,
  { month, missingDays }: Comparison,
  now: Date,
): Promise<CauseFigures[]> {
  const covered = periodStartsIn(daysOf(month), 'DAY').filter((day) => !missingDays.includes(day));
  const { findings } = await coverage(
    reader,
    { from: covered[0] as string, to: covered.at(-1) as string },
    now,
  );
  const gaps = findings.filter(isMissingCost);
  const memberIds = gaps.flatMap((gap) => gap.memberIds);
  return gaps.length > 0
    ? [{ kind: 'MISSING_EVENTS', amount: sumOf(gaps, ({ cost }) => cost ?? 0n), memberIds }]
    : [];
}
