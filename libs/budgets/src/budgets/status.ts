import { memberById, minimumOf, orgOf, type Reader, readerOfEveryone, selfOf, teamOf } from '@tokentab/orgs';
import { type Day, dayAt, type DayRange, fiscalPeriodAround } from '@tokentab/platform';
import { areFew, type Figure, isTooFew, partsFor, unless } from '@tokentab/reports';
import { footprintsOf, maySee } from '../privacy';
import { checkScope, SUBJECT_AXES } from '../scope';
import { personIn, subjectNamer } from '../subjects';
import { inGroups } from './burn-privacy';
import type { Budget } from './load';
import type { Outlook } from './forecast';
import { MEASURES } from './measures';
import { filterOf, type Standing, standingsIn, withOutlook } from './standings';

export interface BudgetStatus extends DayRange {
  subjectCount: number;
  overCount: number;
  withheldCount: number;
  standings: (Standing & Outlook & { label: string; uncountedUnknownBilling: Figure<bigint | null> })[];
}

export interface StatusQuery {
  now: Date;
  day?: Day;
  top: number;
  /** Narrows an each-member budget. */
  memberId?: number;
  /** Narrows an each-team budget. */
  teamId?: number;
  costCenterId?: number;
}

/**
 * The period around a day, or today, for the `top` subjects that are nearest to their limits. A limit applies to
 * all of a subject's spend, so a standing is worked out whole, and then shown whole or not at all.
 */
export async function budgetStatus(
  reader: Reader,
  budget: Budget,
  { now, day, top, ...asked }: StatusQuery,
): Promise<BudgetStatus> {
  const { visibility } = reader;
  const everyone = readerOfEveryone(reader);
  const org = await orgOf(reader);
  const { timeZone } = org;
  const days = fiscalPeriodAround(day ?? dayAt(now, timeZone), budget.period, org);
  const filter = filterOf(budget, days);

  const { split, byBilling } = MEASURES[budget.measure];
  const parts = partsFor(['unknownBillingCost', split ?? 'cost']);
  const all = await standingsIn(everyone, await narrowed(reader, budget, asked), days, now, undefined, parts);
  const figures =
    visibility.kind === 'everyone' ? [] : all.map(({ subject }) => ({ subject, filter, split }));
  const footprint = await footprintsOf(everyone, figures);
  const visible = all.filter(({ subject }) => maySee(reader, subject, footprint(subject)));
  const overseesGroups = visibility.kind === 'groups' && visibility.teamId === undefined;
  const nameless = overseesGroups
    ? all.filter(({ subject, ownLimit }) => subject.kind === 'member' && !ownLimit)
    : [];
  const memberIds = nameless.flatMap(({ subject }) => personIn(subject) ?? []);
  const counted = new Set(areFew(minimumOf(reader), [{ memberIds }]) ? visible : [...visible, ...nameless]);

  const shown = await withOutlook(everyone, budget, visible.slice(0, top), { days, now, timeZone });
  const name = await subjectNamer(
    reader,
    shown.map(({ subject }) => subject),
  );
  const groups =
    visibility.kind === 'groups' && byBilling ? shown.filter(({ subject }) => subject.kind !== 'member') : [];
  const ofUnknown = await footprintsOf(
    everyone,
    groups.map(({ subject }) => ({ subject, filter, split: 'unknownBilling' })),
  );
  const standings: BudgetStatus['standings'] = [];
  for (const standing of shown) {
    const { subject, spend } = standing;
    const ofGroup =
      subject.kind === 'team' || subject.kind === 'costCenter'
        ? { ...filter, [SUBJECT_AXES[subject.kind].list]: [subject.id] }
        : filter;
    standings.push({
      ...standing,
      label: name(subject),
      uncountedUnknownBilling: byBilling
        ? unless(isTooFew(ofUnknown(subject).people, minimumOf(reader)), spend.unknownBillingCost)
        : null,
      days:
        visibility.kind === 'groups' && subject.kind !== 'member'
          ? await inGroups(reader, visibility.minimum, ofGroup, split, standing.days)
          : standing.days,
    });
  }
  return {
    ...days,
    subjectCount: counted.size,
    overCount: [...counted].filter(({ spent, limit }) => spent >= limit).length,
    // A team lead is not told how many there are in other teams.
    withheldCount: overseesGroups || all.length === 1 ? all.length - visible.length : 0,
    standings,
  };
}

/** One subject of a budget on each, who then has a standing though they have spent nothing. */
async function narrowed(
  reader: Reader,
  budget: Budget,
  asked: Pick<StatusQuery, 'memberId' | 'teamId' | 'costCenterId'>,
): Promise<Budget> {
  const { visibility } = reader;
  const teamId = asked.teamId ?? teamOf(visibility);
  if (budget.scope === 'EACH_TEAM' && teamId !== undefined) {
    const ofTeam = { ...budget, scope: 'TEAM', teamId } as const;
    await checkScope(reader, ofTeam);
    return ofTeam;
  }
  if (budget.scope === 'EACH_COST_CENTER' && asked.costCenterId !== undefined) {
    const ofCostCenter = { ...budget, scope: 'COST_CENTER', costCenterId: asked.costCenterId } as const;
    await checkScope(reader, ofCostCenter);
    return ofCostCenter;
  }
  const memberId = asked.memberId ?? (visibility.kind === 'self' ? selfOf(reader) : undefined);
  if (budget.scope !== 'EACH_MEMBER' || memberId === undefined) return budget;
  await memberById(reader, memberId);
  return { ...budget, scope: 'MEMBER', memberId };
}
