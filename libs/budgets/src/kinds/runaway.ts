import { loadCensus, NONE } from '@tokentab/orgs';
import { dayAt, type DayRange, groupedBy, HOUR_MS, rankedBy } from '@tokentab/platform';
import { type Spend, spendBy, spendSince, workSince } from '@tokentab/reports';
import { type Check, movedIn } from '../alerts/check-scope';
import { type Explained, spendOf, topContributors } from '../alerts/contributors';
import { raise } from '../alerts/raise';
import { type Trigger, unraised, unraisedUnderAnyLimit } from '../alerts/raised';
import { stopSessions } from '../guard/stops';
import { costsOf } from '../payload/parts';
import type { PayloadOf } from '../payload/payload';
import { personIn, type Subject, subjectKey } from '../subjects';
import { usualRates } from './usual-rates';

type RunawayCheck = Check<'minimumSpend'>;
type Burn = Trigger & Explained & { spend: Spend };
type Line = PayloadOf<'RUNAWAY_MEMBER'>['lines'][number];

/** Stands in for the usual hour of someone who has none yet, such as a new CI job. */
const NEWCOMER = { rate: 'NEWCOMER', hourlyCost: 5_000_000_000n } as const;

/** Compares the last hour's cost with a fixed rate, or with the usual one. A subject raises one alert a day. */
export async function checkRunaways(check: RunawayCheck): Promise<undefined> {
  const { rule, org, now, today } = check;
  const since = new Date(now.getTime() - HOUR_MS);
  const days = { from: dayAt(since, org.timeZone), to: today };
  const burns = await lastHourOf(check, await suspects(check, days), days, since);

  const comparable =
    rule.timesUsual === null ? [] : burns.filter(({ spend }) => spend.cost >= rule.minimumSpend);
  const rates = await usualRates(check, membersOf(comparable), since);
  const runaways = burns.flatMap((burn) => {
    const rate = rates.get(personIn(burn.subject) ?? NONE);
    const passed = ratePassed(
      check,
      burn.spend.cost,
      burn.subject.kind === 'session' ? rate?.sessionNanos : rate?.memberNanos,
    );
    return passed ? { ...burn, passed } : [];
  });

  const fresh = await unraisedUnderAnyLimit(check, runaways);
  if (rule.stops && !check.collect)
    await stopSessions(
      check.reader,
      rule.id,
      fresh.map(({ subject }) => subject),
      now,
    );
  const workOf = await costliestWork(check, fresh, days, since);
  await raise(check, fresh, (some, census) => ({
    kind: rule.kind === 'RUNAWAY_SESSION' ? 'RUNAWAY_SESSION' : 'RUNAWAY_MEMBER',
    hourEndsAt: now,
    ...(rule.stops && { stops: true }),
    lines: rankedBy(some, ({ spend }) => spend.cost).map(({ subject, spend, passed }) => ({
      subject,
      cost: spend.cost,
      passed,
      ...workOf(subject),
    })),
    totals: { counted: costsOf(spendOf(some), census) },
    contributors: topContributors(some),
  }));
}

/** A person knows what they are running. Whoever reads of a workload or an installation must be told. */
async function costliestWork(
  { reader }: RunawayCheck,
  triggers: Trigger[],
  days: DayRange,
  since: Date,
): Promise<(subject: Subject) => Pick<Line, 'mostlyIn' | 'tagSetId'>> {
  const census = triggers.length > 0 ? await loadCensus(reader) : undefined;
  const memberIds = membersOf(triggers).filter((id) => !census?.isPerson(id));
  const all = memberIds.length > 0 ? await workSince(reader, { ...days, memberIds }, since) : [];
  return (subject) => {
    const work = all.find(
      ({ memberId, sessionId }) =>
        memberId === personIn(subject) && (subject.kind !== 'session' || sessionId === subject.id),
    );
    if (!work) return {};
    return { mostlyIn: { repository: work.repository, sessionId: work.sessionId }, tagSetId: work.tagSetId };
  };
}

function ratePassed(
  { rule }: RunawayCheck,
  cost: bigint,
  usual: bigint | undefined,
): Line['passed'] | undefined {
  if (rule.hourlyLimit !== null && cost >= rule.hourlyLimit)
    return { rate: 'LIMIT', hourlyCost: rule.hourlyLimit };
  if (rule.timesUsual === null || cost < rule.minimumSpend) return undefined;
  const passed = usual ? ({ rate: 'USUAL', hourlyCost: usual } as const) : NEWCOMER;
  return Number(cost) / Number(passed.hourlyCost) >= rule.timesUsual ? passed : undefined;
}

/** Those who moved and spent enough in the whole day, which the rollups know. Only their requests are read. */
async function suspects(check: RunawayCheck, days: DayRange): Promise<Trigger[]> {
  const { reader, rule } = check;
  const memberIds = movedIn(check, days);
  if (memberIds?.length === 0) return [];
  const enough = (cost: bigint): boolean =>
    (rule.hourlyLimit !== null && cost >= rule.hourlyLimit) ||
    (rule.timesUsual !== null && cost >= rule.minimumSpend);
  let groups = (await spendBy(reader, { ...days, memberIds }, ['MEMBER'])).filter(({ spend }) =>
    enough(spend.cost),
  );
  if (rule.kind === 'RUNAWAY_SESSION' && groups.length > 0) {
    const filter = { ...days, memberIds: groups.map(({ keys }) => keys[0] as number) };
    groups = (await spendBy(reader, filter, ['MEMBER', 'SESSION'])).filter(
      ({ keys, spend }) => keys[1] !== NONE && enough(spend.cost),
    );
  }
  const on = (period: string, subjects: Subject[]): Trigger[] =>
    subjects.map((subject) => ({
      subject,
      period,
      threshold: 0,
      limit: rule.hourlyLimit ?? 0n,
      filter: days,
    }));
  let subjects = groups.map(({ keys }) => subjectOf(keys[0], keys[1]));
  // Just after midnight, the hour still holds what yesterday's alert was about.
  if (days.from < days.to)
    subjects = (await unraised(check, on(days.from, subjects))).map(({ subject }) => subject);
  return unraised(check, on(days.to, subjects));
}

async function lastHourOf(
  check: RunawayCheck,
  triggers: Trigger[],
  days: DayRange,
  since: Date,
): Promise<Burn[]> {
  if (triggers.length === 0) return [];
  const bySession = check.rule.kind === 'RUNAWAY_SESSION';
  const sessionIds = bySession
    ? triggers.flatMap(({ subject }) => (subject.kind === 'session' ? subject.id : []))
    : undefined;
  const groups = await spendSince(
    check.reader,
    { ...days, memberIds: membersOf(triggers), sessionIds },
    since,
    bySession ? ['MODEL', 'MEMBER', 'SESSION'] : ['MODEL', 'MEMBER'],
  );
  const keyOf = (subject: Subject): string => `${subjectKey(subject)} of ${personIn(subject)}`;
  const bySubject = groupedBy(groups, ({ keys }) => keyOf(subjectOf(keys[1], keys[2])));
  return triggers.map((trigger) => {
    const shares = (bySubject.get(keyOf(trigger.subject)) ?? []).map(({ keys, spend }) => ({
      subject: { kind: 'model' as const, id: keys[0] as number },
      spend,
    }));
    return { ...trigger, shares, spend: spendOf(shares) };
  });
}

function subjectOf(memberId: unknown, sessionId: unknown): Subject {
  return sessionId === undefined
    ? { kind: 'member', id: memberId as number }
    : { kind: 'session', id: sessionId as number, memberId: memberId as number };
}

const membersOf = (triggers: Trigger[]): number[] => [
  ...new Set(triggers.flatMap(({ subject }) => personIn(subject) ?? [])),
];
