import { countOf, Refusal, type Warning } from '@tokentab/platform';
import { bare } from '../csv';
import type { RosterRow } from './rows';

/** What claude.ai's list of members leaves unsaid about their seats. Fees are in nano-dollars. */
export interface SeatTerms {
  seatPlan?: 'TEAM' | 'ENTERPRISE';
  standardFee?: bigint;
  premiumFee?: bigint;
}

export const MEMBER_LIST_HEADINGS = { seat_tier: ['seattier', 'seattype'], status: ['status'] };

const NO_SEAT = /^(?:unassigned|none|noseat)$/;
const HAS_LEFT = /^(?:removed|deactivated|disabled|deleted|inactive)$/i;

export const PLAN_NOT_GIVEN: Warning = {
  code: 'SIDE_EFFECT',
  field: 'seatPlan',
  message:
    "This is claude.ai's list of members, which doesn't say what plan its seats are of, so no seat was taken from it. Load it again with the seat plan, Team or Enterprise.",
};

/** The list doesn't say whether a seat is paid for before its invitation is accepted. */
export function ifSeatsArePending(rows: { seat_tier?: string; status?: string }[]): Warning[] {
  const pending = rows.filter(
    ({ seat_tier: tier, status = 'active' }) =>
      tier !== undefined && !NO_SEAT.test(bare(tier)) && !HAS_LEFT.test(status) && bare(status) !== 'active',
  );
  if (pending.length === 0) return [];
  const message = `The list gives a seat to ${countOf(pending.length, 'member')} whose status is not Active, such as Pending, and its fee is charged. If Anthropic doesn't bill such a seat, set it to Unassigned and load the list again.`;
  return [{ code: 'SIDE_EFFECT', message }];
}

export function seatInList(
  cell: string,
  status = '',
  { seatPlan, standardFee, premiumFee }: SeatTerms,
): RosterRow['facts'] {
  if (NO_SEAT.test(bare(cell)) || HAS_LEFT.test(status)) return { PLAN: null };
  const tier = bare(cell).replace(/seat$/, '');
  if (tier !== 'standard' && tier !== 'premium')
    throw new Refusal('BAD_USER_INPUT', 'is not one of Standard, Premium or Unassigned.');
  const [teamPlan, fee] = tier === 'standard' ? ['TEAM_STANDARD', standardFee] : ['TEAM_PREMIUM', premiumFee];
  return { PLAN: seatPlan === 'TEAM' ? teamPlan : 'ENTERPRISE', MONTHLY_FEE: fee?.toString() };
}
