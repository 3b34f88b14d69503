import { loadRoster, type Reader, rosteredMode, type Standing } from '@tokentab/orgs';
import type { Day } from '@tokentab/platform';
import { ANTHROPIC } from '@tokentab/pricing';
import { fastBesideSeat, type SpendFilter } from '@tokentab/reports';

/** What speaks against taking a last request for the next. Someone who is stopped can make no request to set that right. */
export interface Doubts {
  /** Since that day, the roster has changed something that the budget goes by. */
  hasMoved(memberId: number, day: Day): boolean;
  /** On that day they paid for fast mode beside a seat, on which a new session would run. */
  wasFast(memberId: number, day: Day): boolean;
}

export async function doubtsAbout(
  reader: Reader,
  counted: SpendFilter,
  memberIds: number[],
  today: Day,
): Promise<Doubts> {
  const { teamIds, costCenterIds, billingModes } = counted;
  const roster = await loadRoster(reader, teamIds || costCenterIds || billingModes ? memberIds : []);
  const counting = (standing: Standing): string =>
    JSON.stringify([
      teamIds && standing.TEAM,
      costCenterIds && standing.COST_CENTER,
      billingModes && (standing.BILLING_OVERRIDE ?? rosteredMode(standing, ANTHROPIC)),
    ]);
  const fast = billingModes?.includes('TOKEN') ? await fastBesideSeat(reader, { ...counted, memberIds }) : [];
  const lastFastDay = new Map(fast.map(({ memberId, day }) => [memberId, day]));
  return {
    hasMoved: (memberId, day) =>
      day < today && counting(roster.on(memberId, day)) !== counting(roster.on(memberId, today)),
    wasFast: (memberId, day) => lastFastDay.get(memberId) === day,
  };
}
