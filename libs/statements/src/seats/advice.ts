import {
  memberLabels,
  minimumOf,
  orgOf,
  type Reader,
  readerOfEveryone,
  visibleMemberIds,
} from '@tokentab/orgs';
import {
  addDays,
  type Day,
  dayAt,
  type DayRange,
  daysIn,
  groupedBy,
  mapInSlices,
  Refusal,
  sortInSlices,
  sumOf,
} from '@tokentab/platform';
import { divideRounded, type Plan, PLANS } from '@tokentab/pricing';
import { areFew, groupTooSmall } from '@tokentab/reports';
import { checkSeesWholeOrg } from '../groups';
import { takeTurn } from '../turn';
import { gatherEvidence, type MemberEvidence } from './evidence';
import { MemberAdvice, type SeatOnOffer } from './member-advice';
import { reportedQuota } from './reported-quota';
import { type Savings, totalSavings } from './savings';
import { adviceByTeam, type TeamAdvice } from './teams';
import { isSeatPlan, MIN_DAYS, type Verdict } from './verdict';

export interface SeatQuestion extends Partial<DayRange> {
  /** The seat that a token user would get. */
  seatPlan?: Plan;
  seatFee?: bigint;
}

export interface SeatAdvice extends DayRange, Savings, SeatOnOffer {
  members: MemberAdvice[];
  teams: TeamAdvice[];
  /** What some verdicts would have saved in so many days, but in no more than each member has evidence for. Judge it as the yearly savings are. */
  savedIn(days: number, verdicts: Verdict[]): bigint;
}

export const USUAL_DAYS = 56;
export const MAX_DAYS = 366;

export async function seatAdvice(reader: Reader, question: SeatQuestion, now: Date): Promise<SeatAdvice> {
  checkSeesWholeOrg(reader);
  const period = periodOf(question, addDays(dayAt(now, (await orgOf(reader)).timeZone), -1));
  await takeTurn(reader);
  const evidence = await gatherEvidence(readerOfEveryone(reader), period);
  if (areFew(minimumOf(reader), [{ memberIds: evidence.map(({ memberId }) => memberId) }]))
    throw groupTooSmall(minimumOf(reader));
  const seat = seatOnOffer(question, evidence);
  const labels = await memberLabels(
    reader,
    evidence.map(({ memberId }) => memberId),
  );
  const quota = new Map(
    (await reportedQuota(reader, period)).map((reported) => [reported.memberId, reported]),
  );

  const members = await mapInSlices(evidence, (own) => {
    const { memberId: id } = own;
    return new MemberAdvice({ id, label: labels.get(id) as string }, own, seat, quota.get(id));
  });
  await sortInSlices(members, (a, b) => (a.member.label < b.member.label ? -1 : 1));
  const visible = visibleMemberIds(reader);
  const named = members.filter(({ member }) => visible?.includes(member.id) ?? true);
  await sortInSlices(named, (a, b) => Number(b.yearlySaving - a.yearlySaving));
  return {
    ...period,
    ...seat,
    ...totalSavings(reader, members),
    members: named,
    teams: await adviceByTeam(reader, period, members),
    savedIn: (days, verdicts) =>
      divideRounded(
        sumOf(members, (one) =>
          verdicts.includes(one.verdict) ? one.yearlySaving * BigInt(Math.min(days, one.days)) : 0n,
        ),
        365n,
      ),
  };
}

/** Days that are not over would count as days without use. */
function periodOf(question: SeatQuestion, yesterday: Day): DayRange {
  const to = question.to && question.to < yesterday ? question.to : yesterday;
  const period = { from: question.from ?? addDays(to, 1 - USUAL_DAYS), to };
  if (daysIn(period) < MIN_DAYS) {
    throw new Refusal(
      'BAD_USER_INPUT',
      `Seat advice needs ${MIN_DAYS} whole days at least, and ${period.from} to ${to} has fewer.`,
    );
  }
  if (daysIn(period) > MAX_DAYS)
    throw new Refusal('LIMIT_EXCEEDED', `Seat advice can span ${MAX_DAYS} days at most.`);
  return period;
}

/** Unless the question names one: the plan and fee that most seats have, or else Team Premium. */
function seatOnOffer({ seatPlan, seatFee }: SeatQuestion, members: MemberEvidence[]): SeatOnOffer {
  if (seatPlan && !isSeatPlan(seatPlan))
    throw new Refusal('BAD_USER_INPUT', 'seatPlan must be a plan with an allowance.');
  if (seatFee !== undefined && seatFee < 0n)
    throw new Refusal('BAD_USER_INPUT', "seatFee can't be negative.");
  const held = members.filter(({ plan, fee }) => isSeatPlan(plan) && fee > 0n && plan === (seatPlan ?? plan));
  const usual = [...groupedBy(held, ({ plan, fee }) => `${plan} ${fee}`).values()]
    .map((alike) => ({ ...(alike[0] as MemberEvidence), count: alike.length }))
    .sort((a, b) => b.count - a.count || Number(b.fee - a.fee))[0];
  const plan = seatPlan ?? usual?.plan ?? 'TEAM_PREMIUM';
  return { seatPlan: plan, seatFee: seatFee ?? usual?.fee ?? (PLANS[plan].listFeeNanos as bigint) };
}
