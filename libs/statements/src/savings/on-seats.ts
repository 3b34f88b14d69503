import { orgOf, type Reader, seesWholeOrg } from '@tokentab/orgs';
import { addDays, countOf, dayAt, daysIn, sumOf } from '@tokentab/platform';
import { narrowingsOf, orNull, type SpendFilter, unlessTooFew, WITHHELD } from '@tokentab/reports';
import { MAX_DAYS, seatAdvice, USUAL_DAYS } from '../seats/advice';
import type { Verdict } from '../seats/verdict';
import type { Opportunity } from './opportunity';

/** The seat advice's yearly savings, for the range's days that each member has evidence for. It is about the whole organisation alone. */
export async function onSeats(reader: Reader, filter: SpendFilter, now: Date): Promise<Opportunity[]> {
  if (!seesWholeOrg(reader.visibility) || narrowingsOf(filter).length > 0) return [];
  const today = dayAt(now, (await orgOf(reader)).timeZone);
  const days = daysIn({ from: filter.from, to: filter.to < today ? filter.to : today });
  const to = filter.to < today ? filter.to : addDays(today, -1);
  const from = addDays(to, 1 - Math.min(Math.max(days, USUAL_DAYS), MAX_DAYS));
  const advice = days > 0 && (await unlessTooFew(seatAdvice(reader, { from, to }, now)));
  if (!advice) return [];

  const count = (verdict: 'idleSeats' | 'movesToTokens' | 'movesToSeat'): number =>
    Number(sumOf(advice.teams, (team) => BigInt(team[verdict])));
  const [all, bySeats] = [orNull(() => advice.yearlySaving), orNull(() => advice.yearlySavingIfSeatsHold)];
  const saving = (isShown: boolean, verdicts: Verdict[]): Opportunity['saving'] => ({
    cash: isShown ? advice.savedIn(days, verdicts) : WITHHELD,
    subscriptionValue: 0n,
    unknownBilling: 0n,
  });
  const steadyUse = `Each day's use is the mean from ${advice.from} to ${advice.to}.`;
  return [
    {
      kind: 'FEWER_SEATS',
      title: 'Give up seats that cost more than their use',
      step: 'The seat advice says whose. A contract may hold seats until it is renewed.',
      setting: null,
      saving: saving(all !== null && bySeats !== null, ['IDLE_SEAT', 'MOVE_TO_TOKENS']),
      evidence: `${countOf(count('idleSeats'), 'idle seat')}, and ${count('movesToTokens')} whose use would cost less by the token. A seat with no telemetry is not counted: adoption lists those.`,
      assumptions: [steadyUse],
    },
    {
      kind: 'MORE_SEATS',
      title: 'Give heavy token users a seat',
      step: 'The seat advice says who, and which seat.',
      setting: null,
      saving: saving(bySeats !== null, ['MOVE_TO_SEAT']),
      evidence: `A seat would cost less than the tokens of ${countOf(count('movesToSeat'), 'member')}.`,
      assumptions: [steadyUse, "A seat's quota is enough for that use."],
    },
  ];
}
