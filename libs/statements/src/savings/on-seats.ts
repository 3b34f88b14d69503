import { orgOf, type Reader, seesWholeOrg } from '@tokentab/orgs';
import { countOf, dayAt, daysIn, sumOf } from '@tokentab/platform';
import { divideRounded } from '@tokentab/pricing';
import {
  type Figure,
  narrowingsOf,
  orNull,
  type SpendFilter,
  unlessTooFew,
  WITHHELD,
} from '@tokentab/reports';
import { seatAdvice } from '../seats/advice';
import type { Opportunity } from './opportunity';

/** The seat advice's yearly savings, for as many days as the range has had. It is about the whole organisation alone. */
export async function onSeats(reader: Reader, filter: SpendFilter, now: Date): Promise<Opportunity[]> {
  if (!seesWholeOrg(reader.visibility) || narrowingsOf(filter).length > 0) return [];
  const today = dayAt(now, (await orgOf(reader)).timeZone);
  const days = daysIn({ from: filter.from, to: filter.to < today ? filter.to : today });
  const advice = days > 0 && (await unlessTooFew(seatAdvice(reader, { to: filter.to }, now)));
  if (!advice) return [];

  const count = (verdict: 'idleSeats' | 'movesToTokens' | 'movesToSeat'): number =>
    Number(sumOf(advice.teams, (team) => BigInt(team[verdict])));
  const [all, bySeats] = [orNull(() => advice.yearlySaving), orNull(() => advice.yearlySavingIfSeatsHold)];
  const saving = (yearly: bigint | null): Opportunity['saving'] => {
    const cash: Figure = yearly === null ? WITHHELD : divideRounded(yearly * BigInt(days), 365n);
    return { cash, subscriptionValue: 0n, unknownBilling: 0n };
  };
  const steadyUse = `Use goes on as it did from ${advice.from} to ${advice.to}.`;
  const step = 'The seat advice says whose. A contract may hold seats until it is renewed.';
  return [
    {
      kind: 'FEWER_SEATS',
      title: 'Give up seats that cost more than their use',
      step,
      setting: null,
      saving: saving(all === null || bySeats === null ? null : all - bySeats),
      evidence: `${countOf(count('idleSeats'), 'idle seat')}, and ${count('movesToTokens')} whose use would cost less by the token.`,
      assumptions: [steadyUse],
    },
    {
      kind: 'MORE_SEATS',
      title: 'Give heavy token users a seat',
      step,
      setting: null,
      saving: saving(bySeats),
      evidence: `A seat would cost less than the tokens of ${countOf(count('movesToSeat'), 'member')}.`,
      assumptions: [steadyUse, "A seat's quota is enough for that use."],
    },
  ];
}
